"""How rare each card is. It follows from the cards' values, so any pack has rare ones."""

from bisect import bisect_left
from enum import IntEnum

from holotable_core.defi.pack import DefiPack
from holotable_core.engine.messages import Message


class Rarity(IntEnum):
    COMMON = 0
    UNCOMMON = 1
    RARE = 2

    @property
    def label(self) -> Message:
        # Translators: how rare a card is. They agree with "card".
        return (Message("common"), Message("uncommon"), Message("rare"))[self]


def rarities(pack: DefiPack) -> dict[str, Rarity]:
    """The best sixth of the fighters are rare, and the rest of the best half are uncommon, as planets are.

    Fighters with equal scores have the same rarity: the lower, if they lie across a boundary.
    """
    scores = _scores(pack)
    ranked = sorted(scores.values())

    def rarity(score: int) -> Rarity:
        as_good = len(ranked) - bisect_left(ranked, score)
        if as_good <= max(1, len(ranked) // 6):
            return Rarity.RARE
        return Rarity.UNCOMMON if as_good <= len(ranked) // 2 else Rarity.COMMON

    fighters = {name: rarity(score) for name, score in scores.items()}
    return fighters | dict.fromkeys(pack.planets, Rarity.UNCOMMON)


def _scores(pack: DefiPack) -> dict[str, int]:
    """BN points and total Force, each as a share of the pack's highest, and a quarter for the die symbol.

    It is scaled to whole numbers, so that every machine ranks alike.
    """
    forces = {each.name: sum(each.force.values()) for each in pack.fighters}
    most_force, most_points = max(1, *forces.values()), max(1, pack.most_points)
    return {
        each.name: 4 * (each.bn * most_force + forces[each.name] * most_points)
        + each.die * most_force * most_points
        for each in pack.fighters
    }
