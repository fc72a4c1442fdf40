"""Games with one plain mistake, for the tutor, the review and puzzles."""

from holotable_core import BOTS, new_table
from holotable_core.defi.events import CardPlayed, Enlisted
from holotable_core.engine.events import Player
from tests.core.defi.scenes import PACK

GIFT, CHEAP = CardPlayed(0, "8"), CardPlayed(0, "0")


def before_the_gift(skip=0, **setup):
    """Ben has led a 9. Ana can throw a 0 under it, or make him a gift of her 8."""
    players = [Player("Ana", collection=tuple("8000")), Player("Ben", "random", collection=tuple("9111"))]
    for seed in range(1_000):
        table = new_table("defi", players, seed=f"gift {seed}", pack=PACK, **setup)
        while table.winner is None and not table.state.trick:
            table.play(table.due() or table.turn().options[0])
        if (
            table.state.trick == (CardPlayed(1, "9"),)
            and GIFT in table.turn().options
            and (skip := skip - 1) < 0
        ):
            return table
    raise AssertionError("It never happened.")


def after_the_gift(skip=0):
    """The finished game, and the number of the record with the mistake."""
    table = before_the_gift(skip)
    n = len(table.history)
    table.play(GIFT)
    table.run([BOTS["padawan"]] * 2)
    return table, n


def after_a_bad_army():
    """Ana took a 0 to battle, and left her 9 at home."""
    players = [Player("Ana", collection=tuple("05559")), Player("Ben", "padawan", collection=tuple("4566"))]
    table = new_table("defi", players, seed="army", pack=PACK)
    while Enlisted(0, "0") not in getattr(table.step, "options", ()):
        table.play(table.due() or BOTS["padawan"](table.turn()))
    for card in "5055":
        table.play(Enlisted(0, card))
    table.run([BOTS["padawan"]] * 2)
    return table
