import pytest

from holotable_core import SetupError
from holotable_saves.preferences.settings import Settings, change_settings, load_settings, settings_path
from tests.games import file_with

MINE = Settings('Zoé "Z"', "light-side", "fast", True, {"hint": "f1"})
TYPED = """Name = 'Zoé "Z"'
THEME = "Light Side"
speed = "Fast "
reduced-motion = true
[Keys]
hint = 'f1'""".replace("\n", "\r\n")


def test_with_no_file_the_defaults_apply_and_nothing_is_written(home):
    assert load_settings() == (Settings(), "")
    assert not home.exists()


def test_saved_settings_come_back():
    change_settings(MINE)
    assert load_settings() == (MINE, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_settings_as_a_person_types_and_saves_them(encoding):
    file_with(settings_path(), TYPED.encode(encoding))
    assert load_settings() == (MINE, "")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("speed = fast", "line 1"),
        ("name = “Ana”", "straight quotes"),
        ("name = Zoé", "Text goes in quotes"),
        ("name = 'Ana'\nreduced_motion = True", "lower case"),
        ("speed = 3,0", "no comma"),
        ("reduced motion = true", "key with a space"),
        ("Nom;Famille", "If this is a sheet"),
        ('name = "a = True" and more', "Fix that line"),
        ('sped = "fast"', 'Did you mean "speed"?'),
        ('speed = "warp"', '"fast", "instant", "normal" or "slow"'),
        ("speed = 0x" + "f" * 5000, "such a large number"),
        ('name = ""', "1 to 40 characters"),
        ('name = "\\u001b[2J"', "\\x1b"),
        ('[keys]\n"\\u001b" = "a"', "\\x1b"),
        ("keys = 3", "a table"),
        ("\0\1\2", "not text"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_broken_settings_give_the_defaults_and_a_notice_and_are_kept(text, words):
    path = file_with(settings_path(), text)
    settings, notice = load_settings()
    assert settings == Settings()
    assert words in notice
    assert str(path) in notice
    assert notice.isprintable()
    change_settings(MINE)
    assert load_settings() == (MINE, "")
    assert path.with_name("settings.broken.toml").read_text("utf-8") == text


def test_settings_that_could_not_be_read_again_are_not_saved():
    with pytest.raises(SetupError, match="empty"):
        change_settings(name=" ")
