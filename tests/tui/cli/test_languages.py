"""Which language the commands speak, that they speak only that one, and what is the same in all."""

import csv
import ctypes
import errno
import html
import io
import os
import plistlib
import re
import shutil
import sys
import time
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.wheel import WheelBuilder

from holotable_core.albums.rivals import RIVALS
from holotable_core.engine.events import Player
from holotable_core.games import GAMES
from holotable_core.language.catalogues import languages
from holotable_replays import audit
from holotable_replays.examples import example_games
from holotable_saves.library import saved_games
from holotable_saves.library.importing import mark_as_moved
from holotable_saves.library.last_played import note_played
from holotable_saves.preferences.language import preferred_language
from holotable_saves.preferences.settings import Settings, change_settings, settings_path
from holotable_tui.cli.root import holotable
from holotable_tui.language import language
from tests.albums import with_an_offer
from tests.games import (
    begin,
    file_with,
    played,
    records_of,
    refusing,
    rehashed,
    saved,
    saved_game,
    tampered,
    type_throws,
    written,
)
from tests.pseudo_language import CODE, NAMES, english_in

ROOT = Path(__file__).parents[3]
DEFAULTS = (Player("Player"), "bot:padawan")
BOTS = "bot:random,bot:padawan"
PAGES = ["", *holotable.list_commands(None), "pack export", "pack template", "pack check", "pack from-csv"]
PAGES += ["club link", "club tables", "club revoke", "club remove"]

# What stays English: calls, flags, options, bots, paths, hashes, events as a log has them, and a few names.
COMMANDS = "|".join(sorted(set(" ".join(PAGES).split())))
CODE_WORDS = re.compile(
    rf"holotable( ({COMMANDS}))*|(?<!\w)--?[a-z][a-z-]*|\w+=\w+|bot:\w+|\S*/\S*|\S+\.(jsonl|toml|txt|md)"
    r"|\b[0-9a-f]{6,}\b|\b[a-z_]+ \([a-z_]+ [^)]*\)"
)
# An error also quotes what was typed, and keys.
QUOTED = re.compile(r"\"[^\"\n]*\"|'\S*'|`[^`]*`")
ALLOWED = {
    *[rival.name for rival in RIVALS.values()],
    *GAMES,
    *re.findall(r"\w+", " ".join(game.title for game in GAMES.values())),
    *re.findall(r"\w+", " ".join(example.name for example in example_games())),
    *("en", "fr", CODE, "UTC", "hoth"),
}


def english(text, *allowed):
    text = text.replace(os.environ["HOLOTABLE_HOME"], "/")
    return english_in(CODE_WORDS.sub(" ", text), {*ALLOWED, *allowed})


def english_in_error(text, *allowed):
    return english(QUOTED.sub(" ", text), *allowed)


@pytest.fixture(scope="session")
def pseudo_catalogues(tmp_path_factory):
    """Click's catalogues, with one more that has just what the French has, in the made-up language."""
    folder = shutil.copytree(
        ROOT / "tui/holotable_tui/cli/locale", tmp_path_factory.mktemp("click") / "locale"
    )
    with (folder / "fr/LC_MESSAGES/click.po").open("rb") as file:
        catalogue = read_po(file)
    for message in filter(lambda message: message.id, catalogue):
        message.string = (
            tuple(map(unread, message.string)) if message.pluralizable else unread(message.string)
        )
    write_mo(compiled := io.BytesIO(), catalogue)
    file_with(folder / CODE / "LC_MESSAGES/click.mo", compiled.getvalue())
    return folder


def unread(text):
    return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or "ж", text)


@pytest.fixture(autouse=True)
def _click_has_the_made_up_language(monkeypatch, pseudo_catalogues):
    monkeypatch.setattr("holotable_tui.cli.language._CATALOGUES", pseudo_catalogues)


def language_of(run, *arguments):
    run(*arguments, "list")
    return language()


# The choice.


def test_the_flag_comes_before_the_variable_the_settings_and_the_locale(run, monkeypatch, pseudo_language):
    monkeypatch.delenv("HOLOTABLE_LANG")
    assert language_of(run) == "en"
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    assert language_of(run) == "fr"
    change_settings(language="EN")
    assert language_of(run) == "en"
    monkeypatch.setenv("HOLOTABLE_LANG", CODE)
    assert language_of(run) == CODE
    assert language_of(run, "--lang", "Fr") == "fr"


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ("LANG=fr_CA.UTF-8", "fr"),
        ("LANG=fr_BE@euro LC_MESSAGES=C", "en"),
        ("LC_MESSAGES=en_GB LC_ALL=fr", "fr"),
        ("LC_ALL=fr_FR LANGUAGE=en", "en"),
        ("LC_ALL=de_DE LANGUAGE=de:fr:en", "fr"),
        ("LANG=fr LC_ALL= LANGUAGE=", "fr"),
        ("LANG=de_DE", "en"),
        ("LANG=fr HOLOTABLE_LANG=../klingon", "fr"),
        ("LANG=en HOLOTABLE_LANG=FR_fr.utf8", "fr"),
    ],
)
def test_the_locale_is_read_as_gettext_reads_it(run, monkeypatch, variables, code):
    monkeypatch.delenv("LC_ALL")
    for variable in variables.split():
        monkeypatch.setenv(*variable.split("="))
    assert language_of(run) == code


def test_a_mac_with_no_locale_has_its_display_language(monkeypatch, tmp_path):
    for name in ("LC_ALL", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    path = file_with(tmp_path / "Library/Preferences/.GlobalPreferences.plist", "damaged")
    assert preferred_language(Settings()) == "en"
    path.write_bytes(plistlib.dumps({"AppleLanguages": ["de-CH", "fr-CH"]}, fmt=plistlib.FMT_BINARY))
    assert preferred_language(Settings()) == "fr"


def test_windows_has_its_display_language(monkeypatch):
    for name in ("LC_ALL", "LANG"):
        monkeypatch.delenv(name, raising=False)
    canadian_french = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0C0C)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=canadian_french), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert preferred_language(Settings()) == "fr"


def test_an_unknown_language_is_a_wrong_call_only_after_the_flag(run):
    for call in (["--lang", "de", "list"], ["list", "--lang=de"], ["--lang", "de", "--help"]):
        result = run(*call)
        assert result.status == 2
        assert all(code in result.err.split("Use")[1] for code in languages())
    file_with(settings_path(), 'language = "klingon"')
    status, _, err = run("play", "defi", "--plain")
    assert (status, 'language: it can\'t be "klingon"' in err) == (0, True)


@pytest.mark.parametrize(("locale", "word"), [("C", "There"), ("POSIX", "There"), ("en_GB.UTF-8", "partie")])
def test_the_c_locale_outranks_the_variable_language_as_in_gettext(run, monkeypatch, locale, word):
    monkeypatch.setenv("LANGUAGE", "fr")
    monkeypatch.setenv("LC_ALL", locale)
    assert word in run("list").out


@pytest.mark.parametrize(
    "call",
    ["--lang xx --help", "--help --lang XX", "rules --help --lang=xx", "--no --lang xx", "sim --lang xx"],
)
def test_the_flag_counts_wherever_it_is(run, monkeypatch, pseudo_language, call):
    monkeypatch.setenv("HOLOTABLE_LANG", "en")
    assert not re.search("Usage|Error|Missing|Show|such", run(*call.split()).shown)
    assert language() == CODE


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("pack --help", "Commandes\xa0:"),
        ("pack", "Il manque une commande."),
        ("list --jso", "L'option '--jso' n'existe pas. Voulais-tu dire '--json'\xa0?"),
        ("sim defi --games x", "Valeur non valide pour '--games'\xa0: 'x' n'est pas un nombre entier."),
    ],
)
def test_clicks_own_words_follow_the_flag_and_not_the_locale(run, monkeypatch, call, words):
    assert words in run(*call.split(), "--lang", "fr").shown
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    monkeypatch.setenv("LANGUAGE", "fr")
    assert words not in run(*call.split(), "--lang", "en").shown


def test_the_screens_still_know_the_systems_language(run, monkeypatch, opened):
    sys.modules["holotable_tui.launch"].open_home = lambda: opened.append(preferred_language(Settings()))
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    run("--lang", "fr", terminal=True)
    assert opened == ["en"]


def test_the_settings_have_no_language_until_one_is_chosen():
    change_settings()
    assert "language" not in settings_path().read_text("utf-8")


# No English is left.


@pytest.mark.usefixtures("pseudo_language")
@pytest.mark.parametrize("page", PAGES)
def test_help(run, page):
    result = run(*page.split(), "--help")
    text = re.sub(r"(?m)^    holotable.*|\[[a-z|]+\]", "", result.out)  # Examples, and a flag's choices.
    assert (result.status, english(text, *re.findall(r"\w+", COMMANDS))) == (0, set())


@pytest.fixture
def games(game, tmp_path):
    """Saved games of every kind, with default names, and a folder of logs with something to say of each."""
    finished = saved(played(game, DEFAULTS))
    real = type_throws(begin(game, DEFAULTS, seed="1", dice="real"), 60)
    real.close()
    tampered(saved(played(game, (NAMES[0], "bot:master", "bot:master"), seed="2")))
    written(tmp_path / "logs" / "a.jsonl", played(game, BOTS.split(","), seed="3"))
    torn = written(tmp_path / "logs" / "b.jsonl", played(game, DEFAULTS, seed="4"), 30)
    torn.write_bytes(torn.read_bytes()[:-9])
    file_with(tmp_path / "logs" / "c.jsonl", "?")
    return finished, real.path, torn


@pytest.mark.usefixtures("pseudo_language")
@pytest.mark.parametrize(("game", "terminal"), [("path", False), ("defi", True)])
def test_commands(run, monkeypatch, home, game, games, terminal):
    monkeypatch.setenv("COLUMNS", "400")
    monkeypatch.setattr("holotable_tui.cli.terminal._WIDEST", 400)  # So that no path is split.
    finished, real, torn = games
    calls = [["list"], ["stats"], ["stats", "logs"], ["audit", home], ["audit", "logs"], ["review", finished]]
    calls += [
        [command, path] for command in ("show", "audit", "import") for path in home.glob("games/*.jsonl")
    ]
    calls += [["import", torn], ["audit", torn], ["show", real, "--reveal"]]
    calls += [["export", real, "--format", format, "-o", f"./1.{format}"] for format in ("jsonl", "md")]
    calls += [["sim", game, "--players", BOTS, "--games", "2", "--out", "logs/1"]]
    calls += [["pack", "export", game, "-o", "1.toml"], ["pack", "check", "1.toml"]]
    for call in calls:
        shown = run(*call, terminal=terminal).shown
        assert shown
        assert english(shown) == set(), call


@pytest.mark.usefixtures("pseudo_language")
def test_albums(run, home):
    _, rival, _ = with_an_offer("Player")
    min(home.glob("games/*")).unlink()
    accept = f"swap Player --with {rival.name} --accept"
    orders = "order Player", "order Player Yoda --variation", "order Player Hoth --variation"
    for call in "album --history", "swap Player", accept, accept, *orders, "audit --album Player":
        assert english(run(*call.split()).shown, "Player") == set(), call


@pytest.mark.usefixtures("pseudo_language")
def test_the_daily_challenge(run):
    for call in "daily --plain", "daily --plain", "daily --date 2999-01-01", "list":
        assert english(run(*call.split(), typed="\n" * 60).shown, "q", "t") == set(), call


@pytest.mark.usefixtures("pseudo_language")
def test_an_empty_home(run):
    assert english(run("list").out + run("stats").out + run("resume").err) == set()


def test_the_rules_are_in_the_language_chosen(run, game):
    assert run("--lang", "fr", "rules", game).out == GAMES[game].rules_text("fr") != run("rules", game).out


@pytest.mark.usefixtures("pseudo_language")
@pytest.mark.parametrize("format", ["md", "html", "csv"])
def test_exports(run, games, format):
    for path in games:
        text = run("export", path, "--format", format, "-o", "-").out
        if format == "csv":
            text = " ".join(row["story"] for row in csv.DictReader(io.StringIO(text)))
        elif format == "html":
            assert f'<html lang="{CODE}">' in text
            titles = re.findall(r'title="(.*?)"', text)
            text = html.unescape(" ".join([re.sub("(?s)<style>.*</style>|<.*?>", " ", text), *titles]))
        assert len(text) > 200
        assert english(text.replace("\\", "")) == set()


WRONG_CALLS = """
lsit
defi
--no
list --jso
list --json=1
list 1
list 1 2
play
play 1
play defi --s
play defi --seed
play defi --speed 1
play defi --option 1
play defi --option 1=1 --option 1=1
play defi --option battles=99
play defi --players 1
play defi --players 1,bot:1
play defi --album 1
play defi --album padawan
play defi --collection 1=1.txt
play defi --pack 1.toml
play defi
resume 1
resume stolen-trick
replay stolen-trick
replay stolen-trick --at 999
replay stolen-trick --at !
replay stolen-trick --seat 1
export stolen-trick -o 1
export stolen-trick --format md -o 1 --separator ;
export stolen-trick --format csv -o 1 --separator 11
export stolen-trick --format md -o ./
export stolen-trick --format md -o ./0/1
stats ./0
audit ./
import ./0
pack 1
pack check ./
sim defi --games 1
sim defi --games 1 --players 1,2
sim defi --games 1 --players bot:random,bot:random --jobs 0
sim defi --games 2 --players bot:random,bot:random --jobs 2 --out ./0/1
""".strip().splitlines()


@pytest.mark.usefixtures("pseudo_language")
@pytest.mark.parametrize("call", WRONG_CALLS)
def test_wrong_calls(run, tmp_path, call):
    (tmp_path / "0").touch()
    result = run(*call.split())
    assert result.status == 2
    assert (
        english_in_error(
            result.err, "battles", "jsonl", "csv", "md", "html", "Lando", "Leia", "Threepio", "list", "play"
        )
        == set()
    )


@pytest.mark.usefixtures("pseudo_language")
@pytest.mark.parametrize(
    "text",
    [
        *(
            "name = 1 1",
            "name = Я",
            "name",
            "= 1",
            "[1",
            "[[1",
            "1 = [1",
            "1 = {1 = 1",
            '1 = "1',
            '1 = "\\1"',
        ),
        *("1 = 1\n1 = 1", "[1]\n[1]", "1 = {1 = 1, 1 = 1}", '1 = "1\n', "{}", "1 = 1", "\0"),
        *("name = 1\nplanets = []\nfighters = [{ name = 'Я', bn = 'Я' }]", "name = 'Я'\nstages = 1"),
        *("name,family,bn,die,Я\nЮ,Ж,Ж,Ж,Ж\nЮ,,,,\n", "name,bn\nЯ,1\n", "name,family,bn,die\n"),
    ],
)
def test_bad_packs_sheets_and_settings(run, tmp_path, text):
    file_with(tmp_path / "1.toml", text)
    file_with(settings_path(), text)
    result = run("play", "defi", "--pack", "1.toml")
    keys = {key for kind in (Settings, *[each.pack_type for each in GAMES.values()]) for key in dir(kind)}
    cells = "family bn die force copies jedi rebel empire lightsaber yes no".split()  # noqa: SIM905
    assert (result.status, english_in_error(result.err, *keys, *cells)) == (2, set())


@pytest.mark.usefixtures("pseudo_language")
@pytest.mark.parametrize("n", [0, 1])
@pytest.mark.parametrize(
    "change", [{"type": "?"}, {"seat": "?", "seed": 1}, {"?": 1}, {"seat": 9, "rules": 9}]
)
def test_bad_records(run, tmp_path, n, change):
    records = records_of(written(tmp_path / "1.jsonl", played(players=DEFAULTS), 9).read_bytes())
    records[n]["event"] |= change
    file_with(tmp_path / "1.jsonl", rehashed(records))
    result = run("audit", "1.jsonl")
    assert result.status in (1, 2)
    assert english_in_error(result.shown) == set()


@pytest.mark.usefixtures("pseudo_language")
@pytest.mark.parametrize("line", ['{"1":}', '{"1" 1}', "{1}", "{}", "1", '{"1":1.5}'])
def test_bad_lines(run, tmp_path, line):
    path = written(tmp_path / "1.jsonl", played(players=DEFAULTS), 9)
    path.write_bytes(path.read_bytes() + f"{line}\n".encode())
    result = run("show", path)
    assert (result.status, english_in_error(result.err)) == (1, set())


@pytest.mark.usefixtures("pseudo_language")
@pytest.mark.parametrize("code", [errno.EACCES, errno.ENOSPC, errno.EROFS, errno.EIO])
def test_the_systems_reasons(run, monkeypatch, code):
    monkeypatch.setattr(saved_games, "log_files", refusing(code))
    result = run("list")
    assert (result.status, english_in_error(result.err)) == (2, set())


def test_french_dates_numbers_and_spaces(run, monkeypatch):
    note_played(saved(played()), time.mktime((2026, 12, 5, 9, 7, 0, 0, 0, -1)))
    assert "2026-12-05 09:07" in run("list").out
    assert re.search(r"\b5\sdéc\.\s2026", run("list", "--lang", "fr").out)
    assert re.search(r"\d,\d\s%", run("--lang", "fr", "sim", "defi", "--players", BOTS, "--games", "3").out)
    for columns in range(40, 50):
        monkeypatch.setenv("COLUMNS", str(columns))
        shown = run("--lang", "fr", "audit", "stolen-trick", terminal=True).shown
        assert "\xa0:" in shown
        assert not re.search(r"(?m)^\s*[:;?!%]", shown)


@pytest.mark.parametrize("code", languages())
def test_the_tables_fit_80_columns(run, home, games, code):
    for call in (
        ["list"],
        ["stats"],
        ["audit", home, "logs"],
        ["sim", "defi", "--players", BOTS, "--games", 2],
    ):
        result = run("--lang", code, *call, terminal=True)
        assert max(map(len, result._replace(err="").shown.splitlines())) <= 80, call


# What is the same in every language.


def test_json_logs_packs_and_settings_are_the_same_bytes(run, tmp_path, home, game, games):
    sheet = ROOT / "tests/kept/1.0/sheet.csv"
    calls = [
        [*call, "--json"] for call in (["list"], ["review", games[0]], ["stats"], ["audit", home, "logs"])
    ]
    calls += [["pack", "export", game], ["pack", "from-csv", sheet]]
    calls += [["export", games[0], "--format", "jsonl", "-o", "-"]]

    def made_in(code):
        printed = [run("--lang", code, *call).out for call in calls]
        printed += run("--lang", code, "sim", game, "--players", BOTS, "--games", 2, "--out", code, "--json")
        table = run("--lang", code, "export", games[1], "--format", "csv", "-o", "-").out
        printed += [row | {"story": ""} for row in csv.DictReader(io.StringIO(table))]
        change_settings(language="fr")
        mark_as_moved(tmp_path / "moved.jsonl")
        files = [settings_path(), tmp_path / "moved.moved", *sorted((tmp_path / code).iterdir())]
        verdicts = [audit(path).verdict() for path in (*games, sheet)]
        return printed, verdicts, [(file.name, file.read_bytes()) for file in files]

    assert made_in("fr") == made_in("en")


def test_a_game_begun_in_one_language_goes_on_in_the_other(run):
    start = ["play", "defi", "--plain", "--seed", "hoth"]
    run("--lang", "fr", *start, typed="\n" * 5)
    assert "Player" in run("resume", "--plain", typed="\n" * 2_000).out
    run(*start, typed="\n" * 2_000)
    one, other = (records_of(save.path.read_bytes()) for save in saved_games.all_saves())
    assert one[0]["event"]["players"] == other[0]["event"]["players"]
    assert [record["event"] for record in one[1:]] == [record["event"] for record in other[1:]]
    assert one[-1]["event"]["type"] == "ended"


def test_a_default_name_or_title_can_be_typed_as_it_is_shown(run, monkeypatch, opened):
    monkeypatch.setenv("HOLOTABLE_LANG", "fr")
    saved_game(9, players=DEFAULTS)
    title = re.search(r"Joueur \w+ Padawan", run("list").out)[0]
    assert run("show", title).out == run("show", "joueur").out == run("show", "Player vs").out != ""
    assert run("replay", title, "--seat", "joueur", terminal=True).status == 0
    assert run("resume", "--seat", "Joueur", "--plain").status == 0
    assert run("play", "defi", "--album", "Joueur", "--plain").status == 0
    assert {save.players[0].album.name for save in saved_games.all_saves() if save.players[0].album} == {
        "Player"
    }


def test_someone_whose_name_is_a_translated_default_comes_first(run, opened):
    path = saved(played(players=("Player", "Joueur")))
    run("--lang", "fr", "replay", path, "--seat", "Joueur", terminal=True)
    assert opened[0][2] == 1


def test_the_wheel_has_the_catalogues_and_the_rule_pages(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        names = {name.removeprefix("holotable_core/") for name in archive.namelist()}
    assert "holotable_tui/cli/locale/fr/LC_MESSAGES/click.mo" in names
    assert names >= {"language/fr.mo", *[f"{game}/rules{code}.md" for game in GAMES for code in ("", ".fr")]}
