"""The lines for setting out, spinning and moving."""

from holotable_core.engine.events import Event, Spun
from holotable_core.engine.lines import Line
from holotable_core.engine.messages import NO_MESSAGE, Message
from holotable_core.path import events
from holotable_core.path.rules.turn import ChooseLane, Spin, Walk
from holotable_core.path.state import PathView
from holotable_core.path.words import space_name, spaces


def tell(before: PathView, event: Event, after: PathView) -> Line | None:
    seat = before.rule.seat
    player, shown = before.names[seat], before.pack.shown
    match event, before.rule:
        case events.WentFirst(), _:
            return Line(Message("{player} goes first.", player=player), "aside", seat)
        case events.ClanChosen(_, clan), _:
            return Line(Message("{player} joins clan {clan}.", player=player, clan=shown(clan)), "move", seat)
        case events.TurnBegan(_, turn), _:
            again = Message("{player} faces the Jedi Trial again.", player=player)
            chapter = Message("Turn {turn}: {player}", turn=turn, player=player)
            return Line(again if after.encounter else NO_MESSAGE, "aside", seat, chapter)
        case Spun(_, value), Spin():
            return Line(Message("{player} spins {number}.", player=player, number=value), "move", seat)
        case events.LaneChosen(_, lane), ChooseLane() as fork:
            if after.pack.board.is_dark_path(fork.lane(before, event)):
                text = Message("{player} takes {lane}, a Dark Path.", player=player, lane=shown(lane))
                return Line(text, "moment", seat)
            return Line(Message("{player} takes {lane}.", player=player, lane=shown(lane)), "move", seat)
        case events.Moved(), Walk(steps=steps):
            return Line(_moved(after, event, steps), "move", seat)
    return None


def _moved(view: PathView, move: events.Moved, steps: int) -> Message:
    space = view.pack.board.spaces[move.to]
    facts = {"player": view.names[move.seat], "spaces": spaces(move.spaces)}
    if isinstance(view.rule, ChooseLane | Walk):
        return Message("{player} moves {spaces} to a fork.", **facts)
    if move.spaces < steps:
        return Message("{player} moves {spaces} to {space}, and must stop.", space=space_name(space), **facts)
    if space.kind == "atonement" and not view.pawns[move.seat].dark_tiles:
        return Message("{player} moves {spaces} to Atonement, with no dark tile to give up.", **facts)
    return Message("{player} moves {spaces} to {space}.", space=space_name(space), **facts)
