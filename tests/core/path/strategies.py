"""Packs that pass their checks, of every shape that the checks allow."""

import msgspec
from hypothesis import strategies as st

from holotable_core.path.events import SKILLS
from holotable_core.path.pack import Numbers, PathPack, Positive

skills = st.sampled_from(SKILLS)
counts = st.integers(0, 9)
thresholds = st.integers(0, 20) | st.just(99)
trial_spaces = st.builds("trial {} {} lose {}".format, skills, thresholds, counts | st.just("master"))

ANYWHERE = ["blank", "lesson", "training", *[f"challenge {skill}" for skill in SKILLS]]
LANE_NAMES = ["Kaadu", "the Long Road", "李小龍", "[b]a lane with the longest name there is"]


@st.composite
def packs(draw, longest_lane=12):
    data = {
        "name": "Generated",
        "numbers": draw(_numbers()),
        "stages": draw(_stages(longest_lane)),
        "lessons": draw(_cards("Lesson")),
        "missions": draw(_cards("Mission")),
        "masters": draw(_gifts("Master")),
        "lightsabers": draw(_gifts("Blade")),
    }
    return msgspec.convert(data, PathPack)


def _numbers():
    positive = {field.name for field in msgspec.structs.fields(Numbers) if field.type == Positive}
    numbers = {name: st.integers(1, 9) if name in positive else counts for name in Numbers.__struct_fields__}
    return st.fixed_dictionaries(
        numbers
        | {
            "jedi_trial_threshold": thresholds,
            "jedi_arrival": st.lists(counts, max_size=4),
            "sith_arrival": st.lists(counts, max_size=4),
            "duel_rounds": st.integers(1, 4),
        }
    )


@st.composite
def _stages(draw, longest_lane):
    """Each red space has a stage of its own, among stages that have none."""
    stops = draw(st.lists(st.sampled_from(["jedi_trial", "lightsaber"]), unique=True))
    before = draw(st.permutations([*stops, *[None] * draw(st.integers(0, 3))]))
    after = [None] * draw(st.integers(0, 2))
    stages, met = [], set()
    for stop in [*before, "trials", *after, "final_trial"]:
        count = draw(st.integers(1, 4))
        sides = [None] * count
        if "trials" in met and count > 1 and draw(st.booleans()):
            sides = ["jedi", "sith", *[draw(st.sampled_from([None, "jedi", "sith"])) for _ in sides[2:]]]
        lanes = []
        for index, side in enumerate(sides):
            dark_path = index > 0 and "trials" not in met and draw(st.booleans())
            spaces = draw(_spaces(met, dark_path, side, stop, longest_lane))
            lanes.append({"name": LANE_NAMES[index], "side": side, "spaces": spaces})
        stages.append({"lanes": lanes})
        met.add(stop)
    return stages


@st.composite
def _spaces(draw, met, dark_path, side, stop, longest_lane):
    kinds = [*ANYWHERE, "dark" if dark_path or side == "sith" else "atonement"]
    space = st.sampled_from([*kinds, "mission"] if "jedi_trial" in met else kinds)
    if "trials" in met:
        space |= trial_spaces
    entrance, red = ["dark_path"] * dark_path, [stop] * bool(stop)
    room = longest_lane - len(entrance + red)
    spaces = draw(st.lists(space, min_size=0 if entrance + red else 1, max_size=room))
    last = stop == "final_trial" or (stop == "trials" and dark_path)
    cut = len(spaces) if last else draw(st.integers(0, len(spaces)))
    return [*entrance, *spaces[:cut], *red, *spaces[cut:]]


@st.composite
def _cards(draw, kind):
    ways = st.fixed_dictionaries({"action": st.just("Try"), "skill": skills, "threshold": thresholds})
    card = st.lists(ways, min_size=1, max_size=2, unique_by=lambda way: way["skill"])
    deck = draw(st.lists(card, min_size=1, max_size=3))
    return [{"title": f"{kind} {n}", "story": "It happens.", "ways": ways} for n, ways in enumerate(deck)]


@st.composite
def _gifts(draw, kind):
    deck = draw(st.lists(st.dictionaries(skills, counts), min_size=2, max_size=5))
    return [{"name": f"{kind} {n}", "story": "It helps.", "bonus": bonus} for n, bonus in enumerate(deck)]
