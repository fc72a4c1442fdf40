"""The board and its pawns in words."""

from collections.abc import Iterator, Sequence

from holotable_core.engine.events import Event, Spun
from holotable_core.engine.messages import NO_MESSAGE, Message, either, listed, sentences, verbatim
from holotable_core.engine.names import shown_name
from holotable_core.engine.rules import RollOff
from holotable_core.path import events, words
from holotable_core.path.rules.encounters import Face
from holotable_core.path.rules.ending import WinRound
from holotable_core.path.rules.turn import Spin
from holotable_core.path.state import PathView, chance_to_outspin
from holotable_play.art.colours import SKILL_COLOURS
from holotable_play.scene import Scene
from holotable_play.words.path.ahead import halt, landings
from holotable_play.words.path.event_card import event_card
from holotable_play.words.phrases import percent


def detail(view: PathView, event: Event) -> Message | None:
    match event, view.rule:
        case events.LessonDrawn(_, card) | events.MissionDrawn(_, card), _:
            return verbatim(view.pack.shown(view.pack.cards[card].story))
        case events.MasterDrawn(_, card) | events.LightsaberDrawn(_, card), _:
            return verbatim(view.pack.shown(view.pack.gifts[card].story))
        case Spun(), _:
            return None
        case _, RollOff(then=WinRound(skill=skill)) as rule:
            return sentences(
                Message("The next round is in {skill}.", skill=words.SKILL_NAMES[skill]), _odds(view, rule)
            )
        case _, RollOff(bonus=bonus) as rule if bonus:
            return _odds(view, rule)
        case _, RollOff(seats=seats):
            return Message(
                "It is a tie, so {players} spin.",
                players=listed([shown_name(view.names[seat]) for seat in seats]),
            )
    return None


def _odds(view: PathView, contest: RollOff) -> Message:
    seat, rival = contest.seats
    return Message(
        "{player} adds {level} and {rival} adds {other}, so {player} has {chance} to win.",
        player=view.names[seat],
        level=contest.bonus[seat],
        rival=view.names[rival],
        other=contest.bonus[rival],
        chance=percent(chance_to_outspin(contest.bonus[seat] - contest.bonus[rival])),
    )


def context(scene: Scene[PathView]) -> Iterator[str]:
    view = scene.view
    if isinstance(view.rule, Spin):
        yield _place(view, view.rule.seat)
    elif not isinstance(view.rule, RollOff) and (card := event_card(scene)):
        yield card.text
        if not view.attempt:  # After the spin, the story has said how it went.
            yield card.footnote[0]
    if isinstance(view.rule, Face) and len(view.rule.encounter.ways) == 1:
        way, level = view.rule.attempt.way, view.rule.attempt.added
        yield Message(
            "The test is in {skill}: reach {threshold}, adding {level} to the spin.",
            skill=words.SKILL_NAMES[way.skill],
            threshold=way.threshold,
            level=level,
        )


def table(view: PathView, seat: int | None) -> Iterator[Message]:
    if view.turn:
        yield Message("This is turn {turn}.", turn=view.turn)
    for each in range(len(view.names)):
        yield sentences(_skills(view, each), *_holdings(view, each))
        yield _place(view, each)
    if seat is not None and view.pawns[seat].clan and not halt(view, seat):
        spaces = tuple(
            Message("{number}: {space}", number=each.label, space=either(map(words.space_name, each.spaces)))
            for each in landings(view, seat)
        )
        yield Message("Ahead of {player}: {spaces:; }.", player=view.names[seat], spaces=spaces)
    if view.duel:
        sith, jedi = (view.names[champion] for champion in view.champions)
        yield Message(
            "{player} duels {rival} in {skills}. Rounds won by {player}: {rounds}.",
            player=sith,
            rival=jedi,
            skills=listed([words.SKILL_NAMES[skill] for skill in view.duel]),
            rounds=sum(each.seat == view.champions[0] for each in view.rounds),
        )


def levels(view: PathView, seat: int) -> list[tuple[Message, int, str]]:
    """Each skill's name, level and colour."""
    return [(words.SKILL_NAMES[each], view.level(seat, each), SKILL_COLOURS[each]) for each in events.SKILLS]


def _skills(view: PathView, seat: int) -> Message:
    each = [Message("{skill} {level}", skill=skill, level=level) for skill, level, _ in levels(view, seat)]
    points = words.skill_points(view.points(seat))
    return Message(
        "{player} has {points}: {levels}.", player=view.names[seat], points=points, levels=listed(each)
    )


def _holdings(view: PathView, seat: int) -> Iterator[Message]:
    pawn = view.pawns[seat]
    if pawn.dark_tiles:
        yield Message("That includes {tiles}.", tiles=words.dark_tiles(pawn.dark_tiles))
    if pawn.side:
        yield Message("Side: {side}.", side=words.SIDE_NAMES[pawn.side])
    elif pawn.clan:
        yield Message("Clan: {clan}.", clan=view.pack.shown(pawn.clan))
    if pawn.master:
        yield Message("Master: {card}.", card=view.pack.shown(pawn.master))
    if pawn.lightsaber:
        yield Message("Lightsaber: {card}.", card=view.pack.shown(pawn.lightsaber))


def _place(view: PathView, seat: int) -> Message:
    pawn, name, board = view.pawns[seat], view.names[seat], view.pack.board
    if pawn.place and pawn.side:
        return Message(
            "{player} has finished, as the {rank}.", player=name, rank=words.rank(pawn.side, pawn.place)
        )
    here, lanes = words.space_name(board.spaces[pawn.space]), view.lanes_ahead(seat)
    if pawn.clan and len(lanes) > 1:
        return Message("{player} is at a fork, on {space}.", player=name, space=here)
    if len(lanes) > 1 or halt(view, seat):
        return Message("{player} is at {space}.", player=name, space=here)
    route = board.walk(pawn.space, len(board.spaces), lanes[0] if lanes else None)
    goal = words.space_name(board.spaces[route[-1]]) if board.is_red(route[-1]) else Message("a fork")
    return Message(
        "{player} is {spaces} away from {space}.", player=name, spaces=words.spaces(len(route)), space=goal
    )


def stage(view: PathView) -> Message:
    if len(view.champions) == 2:
        return Message("the duel")
    return Message("turn {turn}", turn=view.turn) if view.turn else NO_MESSAGE


def totals(view: PathView) -> tuple[Sequence[Message], Sequence[Sequence[str]]]:
    rows = [
        [
            words.SIDE_NAMES[pawn.side] if pawn.side else "",
            *map(str, view.skills(seat)),
            str(view.points(seat)),
        ]
        for seat, pawn in enumerate(view.pawns)
    ]
    return [Message("Side"), *[words.SKILL_NAMES[skill] for skill in events.SKILLS], Message("Points")], rows
