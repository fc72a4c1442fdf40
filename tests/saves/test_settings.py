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
    change_settings(name=MINE.name, language="fr")
    change_settings(tutor=True, language=None)
    assert load_settings() == (Settings(MINE.name, tutor=True), "")


def test_a_change_keeps_every_other_line_as_it_was_typed():
    text = f"# Mine\nspeeed = 'warp'\n{TYPED}".replace("\r", "")
    path = file_with(settings_path(), text)
    change_settings(speed="slow", tutor=True)
    expected = text.replace('speed = "Fast "', 'speed = "slow"').replace("[Keys]", "tutor = true\n[Keys]")
    assert path.read_text("utf-8") == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_settings_as_a_person_types_and_saves_them(encoding):
    file_with(settings_path(), TYPED.encode(encoding))
    assert load_settings() == (MINE, "")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("speed = fast", 'at line 1: "Invalid value"'),
        ("name = “Ana”", "straight quotes"),
        ("name = Zoé", "Text goes in quotes"),
        ("reduced_motion = True", "lower case"),
        ('speed = "quick"', 'speed: it can\'t be "quick"'),
        ("speed = " + "[" * 200, "nested"),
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
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_bad_setting_is_named_and_costs_only_itself(text, words):
    path = file_with(
        settings_path(),
        f'theme = "light-side"\n{text}\n' if "[keys]" in text else f'{text}\ntheme = "light-side"',
    )
    settings, notice = load_settings()
    assert settings == Settings(theme="light-side")
    assert words in notice
    assert str(path) in notice
    assert notice.isprintable()
    change_settings(auto_throw=True)
    assert load_settings()[0] == Settings(theme="light-side", auto_throw=True)
    assert text in path.read_text("utf-8")


@pytest.mark.parametrize("bad", ["rules = 3", "rules = r"])
def test_a_bad_key_leaves_the_other_keys(bad):
    file_with(settings_path(), f'[keys]\nhint = "f1"\n{bad}\nstory = "f2"')
    assert load_settings()[0].keys == {"hint": "f1", "story": "f2"}


def test_a_file_that_is_not_text_gives_the_defaults_and_is_kept():
    path = file_with(settings_path(), "\0\1\2")
    assert (load_settings()[0], "not text" in load_settings()[1]) == (Settings(), True)
    change_settings(tutor=True)
    assert load_settings() == (Settings(tutor=True), "")
    assert path.with_name("settings.broken.toml").read_text("utf-8") == "\0\1\2"


def test_settings_that_could_not_be_read_again_are_not_saved():
    with pytest.raises(SetupError, match="empty"):
        change_settings(name=" ")
