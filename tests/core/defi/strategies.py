"""Packs that pass their checks, over the whole range that the checks allow."""

import msgspec
from hypothesis import strategies as st

from holotable_core.defi import DEFI
from holotable_core.defi.pack import BN_POINTS, COPIES, FORCE, MAX_PLANETS, DefiPack

NAMES = ["Zoé", "李小龍", "[b]", "A name as long as any that a card has"]

options = st.fixed_dictionaries(
    {option.key: st.sampled_from(option.values) for option in DEFI.options} | {"battles": st.integers(1, 3)}
)


@st.composite
def packs(draw, most_fighters=12):
    """Some have one Force or one BN value throughout, so that everything ties."""
    planets = [f"P{draw(st.sampled_from(NAMES))}{n}" for n in range(draw(st.integers(1, MAX_PLANETS)))]
    force, bn = draw(_some_of(FORCE)), draw(_some_of(BN_POINTS))
    fighter = st.fixed_dictionaries(
        {
            "name": st.sampled_from(NAMES),
            "family": st.sampled_from(["rebel", "empire", "lightsaber"]),
            "bn": bn,
            "force": st.fixed_dictionaries(dict.fromkeys(planets, force)),
            "die": st.booleans(),
            "copies": st.sampled_from(COPIES),
        }
    )
    fighters = draw(st.lists(fighter, min_size=1, max_size=most_fighters))
    for number, each in enumerate(fighters):
        each["name"] += str(number)
    fighters[0]["copies"] += max(0, 8 - sum(each["copies"] for each in fighters))
    return msgspec.convert({"name": "Generated", "planets": planets, "fighters": fighters}, DefiPack)


def _some_of(values):
    whole = st.sampled_from(values)
    return st.just(whole) | st.lists(whole, min_size=1, max_size=2).map(st.sampled_from)
