"""What plain mode says when it isn't asking: the opening, the story, the result."""

from collections.abc import Iterator, Sequence

from holotable_core.albums.rivals import RIVALS
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.lines import Line
from holotable_core.engine.messages import Message, listed, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.state import View
from holotable_core.engine.story import Passage, first_at
from holotable_play.words import albums as words
from holotable_saves.library.scores import score_in_words
from holotable_saves.log.reader import Log
from holotable_tui.table.client import Client
from holotable_tui.table.game_ui import GameUI

_RECAP = 30  # The most lines of story to go back over on resuming.


def opening(client: Client, ui: GameUI, *, for_keeps: bool) -> Iterator[Message]:
    update = client.public_update
    players = [
        Message("{player} (a bot)", player=name) if bot else shown_name(name)
        for name, bot in zip(update.view.names, update.bots, strict=True)
    ]
    yield Message("{game}. The players are {players}.", game=ui.game.title, players=listed(players))
    yield ui.goal
    if for_keeps:
        yield Message("This game is for keeps.")
        for rival in [RIVALS[bot] for bot in update.bots if bot and bot in RIVALS and not update.n]:
            yield sentences(words.greeting(rival, update.info.seed_fingerprint), rival.habit)
    yield Message("The seed's fingerprint is {fingerprint}.", fingerprint=update.info.seed_fingerprint)
    yield Message("Every move is saved as it is made. Type ? for the commands, or q to quit.")
    if ui.secrets and len(client.seats) > 1:
        warning = Message(
            "Warning: each hand is printed on its owner's turn and stays in the scrollback, where the "
            "others can read it."
        )
        advice = Message("To keep hands apart, take turns with holotable resume --seat NAME.")
        yield sentences(warning, None if update.info.guests else advice)


def recap(client: Client) -> Iterator[Message]:
    """The story since the last choice that was made at this keyboard."""
    feed = client.main_feed
    chosen = ((at, seen) for at, seen in enumerate(feed.seen) if seen.by == "player" and not seen.forced)
    own = (at for at, seen in chosen if seen.rule.seat in client.seats)
    since = feed.story[first_at(feed.story, max(own, default=0)) :]
    yield from [text for passage in since for text in _told(passage.line)][-_RECAP:]


def news(story: Sequence[Passage], detail: Message | None) -> list[Message]:
    """An update's story, closing with the detail of its last event."""
    if story and story[-1].line.is_take_back:  # What comes before that line has been told already.
        return _told(story[-1].line)
    lines = [text for passage in story for text in _told(passage.line)]
    return [*lines[:-1], sentences(*lines[-1:], detail)]


def result(ui: GameUI, view: View, log: Log) -> Iterator[Message]:
    headings, rows = ui.totals(view)
    for name, row in zip(view.names, rows, strict=True):
        figures = [
            Message("{heading} {figure}", heading=each, figure=figure)
            for each, figure in zip(headings, row, strict=True)
        ]
        yield Message("{player}: {figures}.", player=name, figures=tuple(figures))
    table = log.valid_table()
    assert table.winner is not None
    yield from filter(
        None, [words.last_word(log.started, table.winner), score_in_words(log.started, table.winner)]
    )
    seeds = listed([source.seed for source in table.sources])
    yield Message(
        "The seed was {seed}. The game's fingerprint is {fingerprint}.",
        seed=seeds,
        fingerprint=log.fingerprint,
    )
    try:
        for album in words.albums_changed_by(log):
            yield from words.take_news(album.name, album.pack)
    except HolotableError as error:
        yield error.message


def _told(line: Line) -> list[Message]:
    """Small talk, such as each card of a deal, is left out."""
    chapter = [Message("{chapter}.", chapter=line.chapter)] if line.chapter else []
    return chapter + [line.text] * bool(line.text and line.weight != "aside")
