"""How a game is opened and closed in words."""

from collections.abc import Iterator

from holotable_core.albums.rivals import RIVALS
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message, listed, sentences
from holotable_core.engine.names import shown_name
from holotable_play.host.protocol import AnyUpdate
from holotable_play.words import albums, daily
from holotable_play.words.game_words import GameWords
from holotable_play.words.games import GAME_WORDS
from holotable_replays.analysis.daily_score import daily_score
from holotable_saves.library.saved_games import daily_title
from holotable_saves.library.scores import score_in_words
from holotable_saves.log.reader import Log


def opening(words: GameWords, update: AnyUpdate, *, for_keeps: bool) -> Iterator[Message]:
    players = [
        Message("{player} (a bot)", player=name) if bot else shown_name(name)
        for name, bot in zip(update.view.names, update.bots, strict=True)
    ]
    yield Message("{game}. The players are {players}.", game=words.game.title, players=listed(players))
    yield words.goal
    if challenge := update.info.daily:
        yield from (daily_title(challenge), daily.terms(challenge))
    if for_keeps:
        yield Message("This game is for keeps.")
        yield from [sentences(*each) for each in greetings(update)]
    yield Message("The seed's fingerprint is {fingerprint}.", fingerprint=update.info.seed_fingerprint)


def greetings(update: AnyUpdate) -> list[tuple[Message, Message]]:
    """Before the first move, a word from each rival, and how they play."""
    rivals = [RIVALS[bot] for bot in update.bots if bot and bot in RIVALS and not update.n]
    return [(albums.greeting(rival, update.info.seed_fingerprint), rival.habit) for rival in rivals]


def throwing_notice(*, automatic: bool) -> Message:
    if automatic:
        return Message("Your rolls and spins are now made without waiting.")
    return Message("Your rolls and spins now wait for you.")


def result(log: Log) -> Iterator[Message]:
    """It also opens any packets that the game has won."""
    table = log.valid_table()
    view = table.state.view(())
    headings, rows = GAME_WORDS[table.game.name].totals(view)
    for name, row in zip(view.names, rows, strict=True):
        figures = [
            Message("{heading} {figure}", heading=each, figure=figure)
            for each, figure in zip(headings, row, strict=True)
        ]
        yield Message("{player}: {figures}.", player=name, figures=tuple(figures))
    assert table.winner is not None
    if log.started.daily:
        yield from daily.result(daily_score(log))
    else:
        yield from filter(
            None, [albums.last_word(log.started, table.winner), score_in_words(log.started, table.winner)]
        )
    seeds = listed([source.seed for source in table.sources])
    yield Message(
        "The seed was {seed}. The game's fingerprint is {fingerprint}.",
        seed=seeds,
        fingerprint=log.fingerprint,
    )
    try:
        for album in albums.albums_changed_by(log):
            yield from albums.take_news(album.name, album.pack)
    except HolotableError as error:
        yield error.message
