import csv
import io
import os
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from holotable_core import BOTS, HolotableError, new_table
from holotable_replays.exports import export, exported
from holotable_replays.playback.timeline import Timeline
from holotable_saves.library import saved_games
from tests.games import contents, first_choice, played, saved, tampered, written

GAMES = ["defi", "path"]
REPORTS = ["csv", "md", "html"]
MARKUP = (
    "<img src=x onerror=a()>&amp;",
    "[a](http://b.example) *c* `d`",
    "1. # _e_ | ~~f~~ \\",
    '- "></title>',
)


def text_of(path, format, **how):
    return exported(Timeline.open(path, **how), format).decode()


def rows_of(path, **how):
    return list(csv.DictReader(io.StringIO(text_of(path, "csv", **how).removeprefix("\ufeff"))))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def rendered(path, format):
    text = text_of(path, format)
    return Page(MarkdownIt("gfm-like").render(text) if format == "md" else text)


@pytest.mark.parametrize("game", GAMES)
def test_the_log_is_exported_clean_however_it_was_formatted(game):
    path = saved(played(game))
    clean = path.read_bytes().decode()
    path.write_bytes(clean.replace("\n", "\r\n").encode("utf-16"))
    assert text_of(path, "jsonl") == clean


@pytest.mark.parametrize("game", GAMES)
def test_the_sheet_has_a_mark_for_excel_and_a_row_for_each_record(game):
    path = saved(table := played(game))
    rows = rows_of(path)
    assert text_of(path, "csv").startswith("\ufeffn,by,type,")
    assert [(int(row["n"]), row["by"]) for row in rows] == [
        (n, by) for n, (by, _) in enumerate(table.history)
    ]
    assert [row["value"] for row in rows[1:]] == [
        str(getattr(event, "value", "")) for _, event in table.history[1:]
    ]
    assert (rows[-1]["type"], rows[-1]["player"]) == ("ended", table.started.names[table.winner])


def test_no_cell_is_a_formula_with_either_separator():
    names = ("=1+1", "+a", "-b", "@c", "d;=2+2", "e; -3")
    path = saved(played(players=names))
    for delimiter in ",;":
        cells = [
            cell for row in csv.reader(io.StringIO(text_of(path, "csv")), delimiter=delimiter) for cell in row
        ]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
    assert {row["player"].replace("'", "") for row in rows_of(path)} == {"", *names}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("format", ["md", "html"])
def test_every_line_is_told_and_names_stay_text(game, format):
    path, tame = saved(played(game, MARKUP)), saved(played(game, list("ABCD")))
    page = rendered(path, format)
    assert page.tags == rendered(tame, format).tags
    assert all(line.text in page.text for _, line in Timeline.open(path).story())


@pytest.mark.parametrize("game", GAMES)
def test_the_page_fetches_nothing_and_its_links_lead_somewhere(game):
    path = saved(played(game))
    saved_games.rename(path, "The <b>big</b> one")
    page = rendered(path, "html")
    links = {value for key, value in page.attributes if key == "href"}
    assert links
    assert links <= {f"#{value}" for key, value in page.attributes if key == "id"}
    assert not re.search(r"<script|<link|src=|url\(|@import|https?:", text_of(path, "html"))
    assert "The <b>big</b> one" in page.text


@pytest.mark.parametrize("format", REPORTS)
@pytest.mark.parametrize("players", [("Ana", "bot:padawan"), ("Ana", "Ben")])
def test_an_unfinished_game_keeps_its_secrets_unless_revealed(format, players):
    table = played(players=players, seed="tatooine-7")
    path = saved(table, first_choice(table))
    dealt = [event for _, event in table.history[: first_choice(table)] if hasattr(event, "card")]
    seen = {event.card for event in dealt if event.seat == 0 and "Ben" not in players}
    secrets = {event.card for event in dealt} - seen | {"tatooine-7"}
    assert [secret for secret in secrets if secret in text_of(path, format)] == []
    assert all(card in text_of(path, format) for card in seen)
    assert all(secret in text_of(path, format, reveal=True) for secret in secrets)


def test_the_sheet_of_an_unfinished_game_has_no_hash_to_guess_a_card_from():
    path = saved(played(), 20)
    assert not any(row["hash"] for row in rows_of(path))
    assert all(row["hash"] for row in rows_of(path, reveal=True))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("format", REPORTS)
def test_a_game_that_has_only_begun(game, format):
    assert "Padawan" in text_of(saved(played(game), 1), format)


def test_what_was_taken_back_is_marked():
    table = new_table("defi", ["Ana", "bot:padawan"], seed="hoth")
    table.run([None, BOTS["random"]])
    table.play(table.turn().options[0])
    table.play(table.event_to_take_back([0]))
    table.run([BOTS["random"]] * 2)
    path = saved(table)
    assert [int(row["n"]) for row in rows_of(path) if row["stands"] == "yes"] == table.in_effect
    assert "Taken back here" in rendered(path, "md").text
    assert "Taken back here" in rendered(path, "html").text


def test_no_export_costs_a_game(tmp_path, home):
    source = written(tmp_path / "source.jsonl", played(), 30)
    shelved = saved(played())
    tampered(altered := written(tmp_path / "altered.jsonl", played()))
    later = tmp_path / "later.jsonl"
    later.write_bytes(source.read_bytes().replace(b'"format":3', b'"format":9'))
    os.link(source, tmp_path / "twin")
    targets = [
        source,
        tmp_path / "twin",
        shelved,
        shelved.with_stem("new"),
        home / "bin" / "a.jsonl",
        altered,
        later,
    ]
    targets += [written(tmp_path / "longer.jsonl", played()), written(tmp_path / "other.md", played("path"))]
    before = contents(tmp_path)
    for target in targets:
        for format in ("jsonl", "md"):
            with pytest.raises(HolotableError, match="Nothing was written"):
                export(Timeline.open(source), format, target)
    assert contents(tmp_path) == before


def test_only_a_log_that_grows_replaces_an_earlier_export(tmp_path):
    table = played()
    start, whole = written(tmp_path / "start.jsonl", table, 30), written(tmp_path / "whole.jsonl", table)
    for source in (start, whole, whole):
        export(Timeline.open(source), "jsonl", tmp_path / "export.jsonl")
    assert (tmp_path / "export.jsonl").read_bytes() == whole.read_bytes()
    for format in REPORTS:
        export(Timeline.open(start), format, target := tmp_path / f"export.{format}")
        with pytest.raises(HolotableError, match="already exists"):
            export(Timeline.open(whole), format, target)
        assert target.read_bytes() == exported(Timeline.open(start), format)
