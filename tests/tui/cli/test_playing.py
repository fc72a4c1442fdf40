"""The commands that open a screen: `holotable`, `play`, `resume` and `replay`."""

import pytest

from holotable_core.games import GAMES
from holotable_play.host.open_game import OpenGame
from holotable_saves.library.last_played import note_played
from holotable_saves.preferences.settings import Settings, change_settings, settings_path
from tests.games import contents, first_choice, played, saved, tampered


def test_no_command_opens_the_home_screen(run, opened):
    assert run(terminal=True).status == 0
    assert opened == [()]


def test_play_seats_the_name_in_the_settings_against_a_bot(run, opened, game):
    change_settings(name="Zoé, la vraie")
    assert run("play", game, terminal=True).status == 0
    [(open_game, speed, _)] = opened
    started = open_game.table.started
    assert [(each.name, each.bot) for each in started.players] == [
        ("Zoé, la vraie", None),
        ("Padawan", "padawan"),
    ]
    assert (started.game, started.seed_chosen, started.take_backs, speed) == (game, False, True, None)
    assert open_game.path.exists()


def test_play_passes_on_every_flag(run, opened, tmp_path):
    (tmp_path / "mine.toml").write_bytes(
        run("pack", "export", "defi").out.replace("Wicket", "Teebo").encode()
    )
    cards = ("Teebo", *[card for card in GAMES["defi"].pack.collectable() if card != "Wicket"][:7])
    (tmp_path / "a=b.txt").write_text("\n".join(cards).upper(), encoding="utf-8")
    flags = (
        "--seed hoth --option Battles=3 --pack mine.toml --collection ben=a=b.txt --take-backs --speed FAST"
    )
    assert run("play", "defi", "--players", "Ana, Ben,bot:master", *flags.split(), terminal=True).status == 0
    [(open_game, speed, _)] = opened
    started = open_game.table.started
    assert (started.names, started.seed, speed) == (("Ana", "Ben", "Master"), "hoth", "fast")
    assert (started.options["battles"], started.take_backs) == (3, True)
    assert sorted(started.players[1].collection) == sorted(cards)


def test_a_collection_may_be_named_from_the_home_folder(run, opened, tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "mine.txt").write_text("Yoda\n" * 4)
    run("play", "defi", "--collection", "Player=~/mine.txt", terminal=True)
    assert opened[0][0].table.started.players[0].collection == ("Yoda",) * 4


def test_an_album_is_at_stake_in_one_game_at_a_time(run, opened):
    call = ("play", "defi", "--players", "Ana,bot:random", "--album", "ana")
    assert run(*call, terminal=True).status == 0
    started = opened[0][0].table.started
    assert (started.players[0].album.name, started.take_backs) == ("Ana", False)
    second = run(*call, terminal=True)
    assert second.status == 2
    assert f"holotable resume {started.id}" in second.err


def test_broken_settings_give_a_notice_and_are_kept(run, opened, home):
    home.mkdir()
    settings_path().write_text("name = ")
    result = run("play", "path", terminal=True)
    assert result.status == 0
    assert "default settings" in result.err
    assert opened[0][0].table.started.names[0] == Settings().name
    assert settings_path().read_text() == "name = "


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("", "needs a terminal"),
        ("play defi", "needs a terminal"),
        ("play defi --players Ana,Ben --album Ana", "needs a terminal"),
        ("play chess", "Use defi or path"),
        ("play defi --players Ana", "2 to 6 players"),
        ("play path --players Ana,ANA", "too alike"),
        ("play path --players Ana,,Ben", "empty"),
        ("play path --players=", "players"),
        ("play defi --seed=", "seed is empty"),
        ("play defi --players Ana,bot:yoda", "bot:master"),
        ("play defi --option battles", "KEY=VALUE"),
        ("play defi --option battles=0", "from 1"),
        ("play defi --option cards=6 --option CARDS=7", "twice"),
        ("play defi --pack nowhere.toml", "nowhere.toml"),
        ("play defi --collection Player=nowhere.txt", "nowhere.txt"),
        ("play defi --album Ben", "Nobody"),
        ("play defi --speed warp", "instant"),
        ("resume", "no unfinished game"),
        ("resume nothing", "holotable list"),
        ("replay nothing", "holotable list"),
    ],
)
def test_a_wrong_call_is_named_before_the_lack_of_a_terminal_and_no_file_is_made(run, home, call, cause):
    result = run(*call.split())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
    assert not home.exists()


def test_resume_takes_the_unfinished_game_played_last(run, opened, game):
    paths = [saved(played(game), 12), saved(played(game), 11), saved(played(game))]
    for moment, path in enumerate(paths):
        note_played(path, moment)
    assert run("resume", "--speed", "instant", terminal=True).status == 0
    assert run("resume", paths[0].stem[:8], terminal=True).status == 0
    assert [(open_game.path, speed) for open_game, speed, _ in opened] == [
        (paths[1], "instant"),
        (paths[0], None),
    ]


def test_resume_in_a_pipe_leaves_even_a_torn_log_alone(run, home):
    path = saved(played(), 12)
    path.write_bytes(path.read_bytes() + b'{"by":"cha')
    before = contents(home)
    result = run("resume")
    assert (result.status, contents(home)) == (2, before)
    assert f"holotable show {path.stem}" in result.err


def test_a_game_open_elsewhere_is_refused_until_it_is_closed(run, opened):
    path = saved(played(), 12)
    other_window = OpenGame.resume(path)
    result = run("resume", terminal=True)
    other_window.close()
    assert (result.status, opened) == (2, [])
    assert f"holotable replay {path.stem}" in result.err
    assert run("resume", terminal=True).status == 0


def test_a_finished_game_is_offered_as_a_replay(run, opened):
    path = saved(played())
    result = run("resume", path, terminal=True)
    assert (result.status, opened) == (2, [])
    assert f"holotable replay {path.stem}" in result.err


def test_a_damaged_game_names_its_line_and_the_way_on(run, opened, game):
    path = saved(played(game), 40)
    line = tampered(path)
    before = path.read_bytes()
    result = run("resume", terminal=True)
    assert (result.status, opened, path.read_bytes()) == (1, [], before)
    assert f"Line {line}" in result.err
    assert "holotable replay" in result.err
    assert run("replay", path, terminal=True).status == 0
    assert opened[0][0].end == line - 2


def test_replay_opens_at_a_record_in_a_seat(run, opened, game):
    assert run("replay", saved(played(game)), "--at", 7, "--seat", "PADAWAN", terminal=True).status == 0
    [(timeline, at, seat)] = opened
    assert (timeline.record(at).n, seat) == (7, 1)


def test_replay_of_an_unfinished_game_hides_other_seats_unless_revealed(run, opened):
    table = played()
    path = saved(table, first_choice(table))
    assert "--reveal" in run("replay", path, "--seat", "Padawan", terminal=True).err
    assert f"0 to {first_choice(table) - 1}" in run("replay", path, "--at", 999).err
    assert not opened
    assert run("replay", path, "--seat", "Padawan", "--reveal", terminal=True).status == 0
