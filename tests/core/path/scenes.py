"""Small boards, and games on them in which the test says what is spun and drawn."""

from msgspec.structs import replace

from holotable_core import new_table
from holotable_core.engine.steps import Chance, Choice, Consequence, Over
from holotable_core.path import PATH
from holotable_core.path.board import Lane, Stage
from holotable_core.path.pack import Card, Gift, Way
from holotable_core.path.rules.turn import BeginTurn

ANA, BEN, CY, DEE = range(4)
END = "trials, final_trial"
QUIET = ", ".join(["blank"] * 30)
PLAIN = replace(
    PATH.pack,
    lessons=(
        Card("Stones", "Lift them.", (Way("Lift", "energy", 9),)),
        Card("Door", "Open it.", (Way("Pick", "logic", 7), Way("Kick", "fighting", 8))),
    ),
    missions=(Card("Pirates", "Stop them.", (Way("Fight", "fighting", 10),)),),
    masters=tuple(Gift(f"Master {name}", "Wise.", {"logic": 1, "energy": 2}) for name in "WXYZ"),
    lightsabers=tuple(Gift(f"Blade {name}", "Bright.", {"fighting": 5}) for name in "WXYZ"),
)


def lane(name, text):
    side, _, spaces = text.rpartition(": ")
    return Lane(name, tuple(spaces.split(", ")), side or None)


def pack_with(*stages, **numbers):
    """Each stage is written as `lesson, blank | sith: dark`, and its lanes are named A, B..."""
    board = tuple(Stage(tuple(map(lane, "ABCD", stage.split(" | ")))) for stage in stages)
    return replace(PLAIN, stages=board, numbers=replace(PLAIN.numbers, **numbers))


class Scene:
    """A game between Ana, Ben... Unless `set_up` is asked for, all are in clan A and Ana is to spin."""

    def __init__(self, *stages, players=2, set_up=False, duel="level", move="spin", **numbers):
        pack = pack_with(*stages, **numbers) if stages else PATH.pack
        names = ["Ana", "Ben", "Cy", "Dee"][:players]
        options = {"duel": duel, "move": move}
        self.state = new_table("path", names, seed="unused", options=options, pack=pack).state
        self.pawns = self.state.pawns
        self.lines = []
        if not set_up:
            for pawn in self.pawns:
                pawn.clan = pack.stages[0].lanes[0].name
            self.state.rule = BeginTurn(ANA)
            self.play()

    def give(self, seat, dark=None, **tiles):
        self.pawns[seat].tiles.update(tiles)
        self.pawns[seat].dark.update(dark or {})
        return self

    def place(self, seat, kind, **fields):
        """Puts a pawn on the first space of a kind."""
        self.pawns[seat].space = [space.kind for space in self.state.pack.board.spaces].index(kind)
        for field, value in fields.items():
            setattr(self.pawns[seat], field, value)
        return self

    def play(self, *moves):
        """A move is a spin, a card's name or an option's label. Returns the story of what happened."""
        told = len(self.lines)
        self._settle()
        for move in moves:
            step = self.state.step()
            if isinstance(step, Chance):
                assert move in step.among
                self._apply(step.kind(step.seat, move))
            else:
                self._apply(self.options[move])
            self._settle()
        return [line.text for line in self.lines[told:] if line.text]

    @property
    def options(self):
        step = self.state.step()
        assert isinstance(step, Choice), step
        return {PATH.label(self.state, option): option for option in step.options}

    @property
    def suggestion(self):
        return PATH.label(self.state, PATH.padawan(self.state.view(()), self.state.step()))

    @property
    def reasons(self):
        return {label: PATH.reason(self.state, option) for label, option in self.options.items()}

    @property
    def winner(self):
        step = self.state.step()
        return step.winner if isinstance(step, Over) else None

    def _settle(self):
        while isinstance(step := self.state.step(), Consequence):
            self._apply(step.event)

    def _apply(self, event):
        before = self.state.clone()
        self.state.apply(event)
        self.lines.append(PATH.tell(before, event, self.state))


def last_move(*sides, **numbers):
    """All have their sides. Ana is one space from the finish, and the others have arrived."""
    scene = Scene(END, players=len(sides), **{"jedi_arrival": (), "sith_arrival": ()} | numbers)
    for seat, side in enumerate(sides):
        if seat == ANA:
            scene.place(seat, "trials", side=side)
        else:
            scene.place(seat, "final_trial", side=side, place=sides[1 : seat + 1].count(side))
    return scene
