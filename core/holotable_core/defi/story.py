"""Le défi du Jedi in words."""

from functools import cache

from holotable_core.defi import events
from holotable_core.defi.rules import RollForTrick
from holotable_core.defi.state import DefiView
from holotable_core.engine.events import Ended, Event, Rolled
from holotable_core.engine.lines import Line, tell_roll_off
from holotable_core.engine.messages import listed
from holotable_core.engine.text import counted


def tell(before: DefiView, event: Event, after: DefiView) -> Line | None:
    match event:
        case events.BattleBegan(battle):
            title = (
                f"Battle {battle} of {after.options.battles}" if after.options.battles > 1 else "The battle"
            )
            return Line("Everyone rolls for the choice of planet.", chapter=title)
        case Rolled() if not isinstance(before.rule, RollForTrick):
            return tell_roll_off(before, event, after)
        case events.TrickWon():
            return _trick(before, event)
        case events.BattleWon(seat, points):
            won = listed([prisoner.card for prisoner in after.prisoners if prisoner.owner != seat])
            text = f"{after.names[seat]} wins the battle with {counted(points, 'BN point')}, and keeps {won}."
            return Line(text, "moment", seat)
        case Ended(winner):
            return Line(f"{after.names[winner]} wins {why_won(after, winner)}.", "moment", winner)
    return _move(before, event, after)


def _move(before: DefiView, event: Event, after: DefiView) -> Line | None:
    seat = before.rule.seat
    name = before.names[seat]
    match event:
        case events.FighterDealt(_, card) | events.PlanetDealt(_, card):
            return Line(f"{name} is dealt {card}.", "aside", seat)
        case events.PlanetChosen(_, planet):
            return Line(f"{name} chooses to fight on {planet}.", "move", seat)
        case events.SizeChosen(_, cards):
            return Line(f"{name} calls for armies of {cards}.", "move", seat)
        case events.Enlisted(_, card):
            return Line(f"{name} enlists {card}.", "aside", seat)
        case events.PrisonerDrawn(_, card):
            return Line(
                f"{name} takes {card} prisoner from {before.names[before.after(seat)]}.", "move", seat
            )
        case events.CardPlayed(_, card):
            leads = len(after.trick) == 1
            text = f"{name} {'leads' if leads else 'plays'} {card}, Force {after.force[card]}."
            return Line(text, "move", seat, f"Trick {after.tricks + 1}" if leads else "")
        case events.RollAccepted():
            return Line(f"{name} takes up the die, needing {max(1, before.mark(seat))}.", "move", seat)
        case events.RollDeclined():
            return Line(f"{name} leaves the die alone.", "move", seat)
        case Rolled(_, value):
            verdict = "enough" if value >= before.mark(seat) else "not enough"
            return Line(f"{name} rolls {value} against Force {before.mark(seat)}: {verdict}.", "move", seat)
        case events.KnockedOut():
            return Line(f"{name} has too few fighters left, and is out.", "moment", seat)
    return None


def _trick(view: DefiView, won: events.TrickWon) -> Line:
    card = next(play.card for play in view.trick if play.seat == won.seat)
    stolen = view.force[card] < view.mark(won.seat)
    how = {"force": "the highest Force", "die": "the die", "roll_off": "the roll-off"}[won.means]
    text = f"{view.names[won.seat]} {'steals' if stolen else 'takes'} the trick with {card}, by {how}"
    return Line(f"{text}: {counted(won.points, 'BN point')}.", "moment" if stolen else "move", won.seat)


def why_won(view: DefiView, winner: int) -> str:
    """What follows "wins" in the last line of the story."""
    rivals = [seat for seat in view.seats if seat != winner]
    if view.options.battles == 1:
        best = max(view.points[seat] for seat in rivals)
        if best >= view.points[winner]:
            return "the game on a roll-off, after a tie in BN points"
        return f"the game by {counted(view.points[winner], 'BN point')} to {best}"
    if not rivals:
        return "the campaign as the last one able to fight"
    gain = f"a net gain of {counted(view.gains[winner], 'fighter')}"
    level = [seat for seat in rivals if view.gains[seat] == view.gains[winner]]
    if not level:
        return f"the campaign with {gain}"
    by_points = all(view.totals[seat] < view.totals[winner] for seat in level)
    return f"the campaign on {'BN points' if by_points else 'a roll-off'}, level on fighters gained"


def label(view: DefiView, event: Event) -> str:
    match event:
        case events.PlanetChosen(_, planet):
            return f"Fight on {planet}"
        case events.SizeChosen(_, cards):
            return f"Armies of {cards}"
        case events.Enlisted(_, card):
            return f"Enlist {card}"
        case events.CardPlayed(_, card):
            return f"Play {card}"
        case events.RollAccepted():
            return "Roll the die"
    return "Don't roll"


@cache
def chance_to_reach(mark: int) -> float:
    """The chance that one roll is at least the mark."""
    return sum(face >= mark for face in Rolled.faces) / len(Rolled.faces)
