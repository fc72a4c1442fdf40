"""The running score between the players of a game."""

from collections import Counter

from holotable_core.engine.events import Started, for_keeps
from holotable_core.engine.messages import Message, plural
from holotable_core.engine.text import normalized
from holotable_saves.files.home import BIN, LIBRARY
from holotable_saves.library.saved_games import log_files
from holotable_saves.library.summary import Save, at_a_glance, in_full
from holotable_saves.log.records import id_of


def running_score(started: Started, winner: int) -> list[int]:
    """By seat, the wins in this game and in all saved games of its kind between exactly these players.

    A game in the bin counts only if it was for keeps.
    """
    names = [normalized(name) for name in started.names]
    winners = {id_of(started): names[winner]}
    for folders in LIBRARY, BIN:
        for path in log_files(*folders):
            save = Save(path.stem, path, 0, "")
            save = at_a_glance(save) or in_full(save)
            players = [normalized(player.name) for player in save.players]
            counts = folders == LIBRARY or for_keeps(save.players)
            if counts and save.winner is not None and (save.game, {*players}) == (started.game, {*names}):
                winners.setdefault(save.game_id or save.id, players[save.winner])  # Copies count once.
    wins = Counter(winners.values())
    return [wins[name] for name in names]


def score_in_words(started: Started, winner: int) -> Message:
    wins = running_score(started, winner)
    scores = [
        Message("{player} {wins:,}", player=name, wins=count)
        for name, count in zip(started.names, wins, strict=True)
    ]
    return plural(
        "The score after {count} game together: {scores}.",
        "The score after {count} games together: {scores}.",
        sum(wins),
        scores=tuple(scores),
    )
