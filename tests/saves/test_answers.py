from holotable_saves.answers import Answers, last_answers, remember
from tests.sittings import file_with


def test_the_last_answers_are_kept_by_game_and_a_broken_file_counts_as_none(home):
    file_with(home / "answers.json", "[" * 100_000)
    assert last_answers() == {}
    remember("defi", defi := Answers(("Ana", "bot:master"), {"cards": 5}))
    remember("path", Answers(("Bo",)))
    assert last_answers() == {"defi": defi, "path": Answers(("Bo",))}
