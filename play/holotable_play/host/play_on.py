"""A new game from any position of an old one, which stays as it is."""

from collections.abc import Collection

from msgspec.structs import replace

from holotable_core.albums.rivals import RIVALS
from holotable_core.bots.roster import BOTS
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import FORMAT, Abandoned, Event, HandedOver, Parent, Reseeded
from holotable_core.engine.messages import Message
from holotable_core.engine.setup import usual_take_backs
from holotable_core.engine.steps import Over
from holotable_play.host.open_game import OpenGame, fresh_seed
from holotable_replays.playback.timeline import Timeline


def play_on(timeline: Timeline, position: int, people: Collection[int], *, fresh_dice: bool) -> OpenGame:
    """People take the given seats, and bots the rest. The copy never counts for an album.

    A game whose dice didn't come from its seed always continues with a fresh seed.
    """
    if not 0 <= position <= timeline.end or not set(people) <= set(range(len(timeline.names))):
        raise SetupError(Message("This game has no such position or seat. Choose one from its replay."))
    if isinstance(timeline.state_at(position).step(), Over):
        raise SetupError(Message("The game is over here. Step back, and play on from there."))
    if not timeline.revealed:  # Even with fresh dice, the copy's end would show these hands and this seed.
        raise timeline.secrecy(Message("The game is unfinished, so its dice and hands are secret."))
    last = timeline.record(position)
    records = filter(timeline.stands, timeline.log.records[1 : last.n + 1])
    events: list[Event] = [
        record.event for record in records if not isinstance(record.event, HandedOver | Abandoned)
    ]
    players = [
        replace(
            player,
            album=None,
            bot=None if seat in people else player.bot if player.bot in (*BOTS, *RIVALS) else "padawan",
        )
        for seat, player in enumerate(timeline.started.players)
    ]
    started = replace(
        timeline.started,
        players=tuple(players),
        take_backs=usual_take_backs(players),
        hints=True,
        hosted=False,
        daily=None,
        format=FORMAT,
        options=timeline.game.default_options | timeline.started.options,
        parent=Parent(timeline.started.id, last.hash, last.n, len(events)),
    )
    if fresh_dice or not can_keep_dice(timeline):
        events.append(Reseeded(fresh_seed()))
    return OpenGame.begin(timeline.game, started, events)


def can_keep_dice(timeline: Timeline) -> bool:
    """Whether the same moves could meet the same rolls again."""
    return timeline.started.dice == "seed"
