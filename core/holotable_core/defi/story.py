"""The story of a game of Le défi du Jedi, a line for each event."""

from holotable_core.defi import events
from holotable_core.defi.rules import RollForTrick
from holotable_core.defi.state import DefiView
from holotable_core.defi.words import bn_points, fighters
from holotable_core.engine.events import Ended, Event, Rolled
from holotable_core.engine.lines import Line, tell_roll_off
from holotable_core.engine.messages import Message, listed


def tell(before: DefiView, event: Event, after: DefiView) -> Line | None:
    seat = before.rule.seat
    player, shown = before.names[seat], before.pack.shown
    match event:
        case events.FighterDealt(_, card):
            return Line(Message("{player} is dealt {card}.", player=player, card=shown(card)), "aside", seat)
        case events.PlanetDealt(_, planet):
            return Line(
                Message("{player} is dealt {planet}.", player=player, planet=shown(planet)), "aside", seat
            )
        case events.BattleBegan():
            return Line(Message("Everyone rolls for the choice of planet."), chapter=battle_title(after))
        case Rolled() if not isinstance(before.rule, RollForTrick):
            return tell_roll_off(before, event, after)
        case events.Enlisted(_, card):
            return Line(Message("{player} enlists {card}.", player=player, card=shown(card)), "aside", seat)
        case events.CardPlayed():
            return _card_played(after, event)
        case events.TrickWon():
            return _trick_won(before, event)
        case events.BattleWon():
            return Line(_battle_won(after, event), "moment", seat)
        case events.KnockedOut():
            text = Message("{player} has too few fighters left, and is out.", player=player)
            return Line(text, "moment", seat)
        case Ended(winner):
            why = _game_won if after.options.battles == 1 else _campaign_won
            return Line(why(after, winner), "moment", winner)
    move = _move(before, event)
    return Line(move, "move", seat) if move else None


def battle_title(view: DefiView) -> Message:
    if view.options.battles == 1:
        return Message("The battle")
    return Message("Battle {battle} of {battles}", battle=view.battle, battles=view.options.battles)


def _move(view: DefiView, event: Event) -> Message | None:
    seat = view.rule.seat
    player, mark, shown = view.names[seat], view.mark(seat), view.pack.shown
    match event:
        case events.PlanetChosen(_, planet):
            return Message("{player} chooses to fight on {planet}.", player=player, planet=shown(planet))
        case events.SizeChosen(_, cards):
            return Message("{player} calls for armies of {size}.", player=player, size=cards)
        case events.PrisonerDrawn(_, card):
            rival = view.names[view.after(seat)]
            return Message(
                "{player} takes {card} prisoner from {rival}.", player=player, card=shown(card), rival=rival
            )
        case events.RollAccepted():
            return Message("{player} chooses to roll, and needs {least}.", player=player, least=max(1, mark))
        case events.RollDeclined():
            return Message("{player} chooses not to roll.", player=player)
        case Rolled(_, value) if value >= mark:
            return Message(
                "{player} rolls {number} against Force {force}: enough.",
                player=player,
                number=value,
                force=mark,
            )
        case Rolled(_, value):
            return Message(
                "{player} rolls {number} against Force {force}: not enough.",
                player=player,
                number=value,
                force=mark,
            )
    return None


def _card_played(view: DefiView, play: events.CardPlayed) -> Line:
    player, card, force = view.names[play.seat], view.pack.shown(play.card), view.force[play.card]
    if len(view.trick) > 1:
        text = Message("{player} plays {card}, Force {force}.", player=player, card=card, force=force)
        return Line(text, "move", play.seat)
    text = Message("{player} leads {card}, Force {force}.", player=player, card=card, force=force)
    return Line(text, "move", play.seat, Message("Trick {trick}", trick=view.tricks + 1))


def _trick_won(view: DefiView, won: events.TrickWon) -> Line:
    """A trick is stolen when the card that takes it hasn't the highest Force."""
    card = next(play.card for play in view.trick if play.seat == won.seat)
    stolen = view.force[card] < view.mark(won.seat)
    facts = {"player": view.names[won.seat], "card": view.pack.shown(card), "points": bn_points(won.points)}
    match won.means, stolen:
        case "force", _:
            text = Message("{player} takes the trick with {card}, by the highest Force: {points}.", **facts)
        case "die", False:
            text = Message("{player} takes the trick with {card}, by the die: {points}.", **facts)
        case "die", True:
            text = Message("{player} steals the trick with {card}, by the die: {points}.", **facts)
        case "roll_off", False:
            text = Message("{player} takes the trick with {card}, by the roll-off: {points}.", **facts)
        case _:
            text = Message("{player} steals the trick with {card}, by the roll-off: {points}.", **facts)
    return Line(text, "moment" if stolen else "move", won.seat)


def _battle_won(view: DefiView, won: events.BattleWon) -> Message:
    return Message(
        "{player} wins the battle with {points}, and keeps {cards}.",
        player=view.names[won.seat],
        points=bn_points(won.points),
        cards=listed([view.pack.shown(card) for card, owner, _ in view.prisoners if owner != won.seat]),
    )


def _game_won(view: DefiView, winner: int) -> Message:
    player, points = view.names[winner], view.points[winner]
    second = max(view.points[seat] for seat in view.seats if seat != winner)
    if second >= points:
        return Message("{player} wins the game on a roll-off, after a tie in BN points.", player=player)
    return Message(
        "{player} wins the game by {points} to {second}.",
        player=player,
        points=bn_points(points),
        second=second,
    )


def _campaign_won(view: DefiView, winner: int) -> Message:
    player, gain = view.names[winner], view.gains[winner]
    rivals = [seat for seat in view.seats if seat != winner]
    tied = [seat for seat in rivals if view.gains[seat] == gain]
    if not rivals:
        return Message("{player} wins the campaign as the last one able to fight.", player=player)
    if not tied:
        return Message(
            "{player} wins the campaign with a net gain of {fighters}.",
            player=player,
            fighters=fighters(gain),
        )
    if all(view.totals[seat] < view.totals[winner] for seat in tied):
        return Message(
            "{player} wins the campaign on BN points, after a tie in fighters gained.", player=player
        )
    return Message(
        "{player} wins the campaign on a roll-off, after a tie in fighters and BN points.", player=player
    )
