import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holotable_core import BOTS, new_table
from holotable_core.path import PATH
from holotable_core.path.board import ONE_WORD, Stage
from holotable_core.path.pack import Card, Way
from tests.core.path.scenes import END, lane, pack_with
from tests.core.path.strategies import packs

quick = settings(max_examples=20)


def problems(*stages):
    return [str(problem) for problem in pack_with(*stages).problems()]


def play_out(pack, seats, seed):
    """One bot is sensible, and the others do anything."""
    bots = ["padawan", "random", "random", "random"][:seats]
    table = new_table("path", [f"bot:{bot}" for bot in bots], seed=str(seed), pack=pack)
    table.run([BOTS[bot] for bot in bots])
    assert all(pawn.side and pawn.place for pawn in table.state.pawns)
    assert not any(pawn.side == "jedi" and pawn.dark_tiles for pawn in table.state.pawns)
    assert table.winner is not None


def test_the_built_in_pack_and_the_smallest_board_are_sound():
    assert list(PATH.pack.problems()) == []
    assert problems(END) == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("lessen", "lesson"),
        ("Jedi Trial", "jedi_trial"),
        ("light saber", "lightsaber"),
        ("chalenge logique", "challenge logic"),
    ],
)
def test_a_misspelt_space_gets_the_nearest_spelling(typed, meant):
    assert problems(f"blank, {typed}", END) == [
        f'stage 1, lane "A", space 2: "{typed}" is not a kind of space. Did you mean "{meant}"?'
    ]


def test_one_slip_is_one_problem():
    first, second = problems("trails, trail enrgy 12 loose 2, final_trial")
    assert first.endswith('Did you mean "trials"?')
    assert second.endswith('Did you mean "trial energy 12 lose 2"?')


@pytest.mark.parametrize("typed", ["xyzzy", "challenge", "trial logic 100 lose 1"])
def test_a_space_like_no_other_gets_the_list_of_forms(typed):
    (problem,) = problems(typed, END)
    assert '"challenge SKILL"' in problem


@pytest.mark.parametrize(
    ("stages", "place", "words"),
    [
        (["trials, blank"], 'stage 1, lane "A"', "no finish"),
        (["trials", "final_trial | blank"], 'stage 2, lane "B"', "no finish"),
        (["final_trial", END], 'stage 1, lane "A", space 1', "last space of the last stage"),
        (["trials, final_trial, final_trial"], 'stage 1, lane "A", space 2', "last space"),
        (["final_trial"], "stages", 'Add a "trials"'),
        (["trials | blank", "final_trial"], 'stage 1, lane "B"', "goes round The Trials"),
        (["trials", END], 'stage 2, lane "A", space 1', "twice"),
        (["jedi_trial, jedi_trial", END], 'stage 1, lane "A", space 2', "twice"),
        (["lightsaber | blank", "blank | lightsaber", END], 'stage 2, lane "B", space 1', "twice"),
        (["trials, jedi_trial, final_trial"], 'stage 1, lane "A", space 2', "before The Trials"),
        (["trials, lightsaber, final_trial"], 'stage 1, lane "A", space 2', "before The Trials"),
        (["trials", "blank | dark_path", "final_trial"], 'stage 2, lane "B", space 1', "before The Trials"),
        (["jedi_trial | blank", "mission", END], 'stage 2, lane "A", space 1', "after the Jedi Trial"),
        (["trial logic 9 lose 1", END], 'stage 1, lane "A", space 1', "after The Trials"),
        (["dark", END], 'stage 1, lane "A", space 1', "belongs on a Dark Path"),
        (["trials", "jedi: dark | sith: dark", "final_trial"], 'stage 2, lane "A", space 1', "belongs on"),
        (["trials | dark_path, trials, dark", "final_trial"], 'stage 1, lane "B", space 3', "belongs on"),
        (["blank | dark_path, atonement", END], 'stage 1, lane "B", space 2', "nobody atones"),
        (["blank | blank, dark_path", END], 'stage 1, lane "B", space 2', "first space"),
        (["dark_path", END], "stage 1", "must be optional"),
        (["jedi: blank | blank", END], 'stage 1, lane "A"', "nobody has a side"),
        (["trials", "jedi: blank", "final_trial"], "stage 2", "a Sith has no way"),
        (["trials", "sith: final_trial"], "stage 2", "a Jedi has no way"),
        ([", ".join(["blank"] * 60)] * 17, "stages", "1,000 at most"),
    ],
)
def test_a_fault_in_the_board_is_named_with_its_place(stages, place, words):
    (problem,) = problems(*stages)
    assert problem.startswith(f"{place}: ")
    assert words in problem


def test_every_problem_is_listed_at_once():
    twins = Stage((lane("Kaadu", "mission"), lane("kaadu ", "blnk")))
    card = Card("Twice", "Told.", (Way("One", "logic", 5), Way("Other", "logic", 6)))
    pack = msgspec.structs.replace(
        PATH.pack, stages=(twins,), lessons=(card,), missions=(card,), masters=PATH.pack.lightsabers[:2]
    )
    assert {problem.place for problem in pack.problems()} == {
        "stage 1, lanes",
        'stage 1, lane "Kaadu", space 1',
        'stage 1, lane "Kaadu"',
        'stage 1, lane "kaadu ", space 1',
        'stage 1, lane "kaadu "',
        "stages",
        "lessons and missions",
        "masters and lightsabers",
        'card "Twice", ways',
    }


@quick
@given(packs(), st.integers(0, 999))
def test_a_sound_pack_plays_to_its_end_at_every_table_it_claims(pack, seed):
    assert list(pack.problems()) == []
    for seats in range(2, pack.largest_table({}) + 1):
        play_out(pack, seats, seed)


@quick
@given(packs(longest_lane=4), st.randoms(use_true_random=True))
def test_a_changed_board_is_refused_or_still_plays_to_its_end(pack, random):
    for seed in range(10):
        data = msgspec.json.decode(msgspec.json.encode(pack))
        changed = random.choice(random.choice(data["stages"])["lanes"])
        if random.random() < 0.3:
            changed["side"] = random.choice([None, "jedi", "sith"])
        else:
            changed["spaces"][random.randrange(len(changed["spaces"]))] = random.choice(ONE_WORD)
        other = msgspec.convert(data, type(pack))
        if not any(other.problems()):
            play_out(other, other.largest_table({}), seed)
