from holotable_saves.preferences.last_setup import LastSetup, last_setups, remember
from tests.games import file_with


def test_the_last_answers_are_kept_by_game_and_a_broken_file_counts_as_none(home):
    file_with(home / "answers.json", "[" * 100_000)
    assert last_setups() == {}
    remember("defi", defi := LastSetup(("Ana", "bot:master"), {"cards": 5}))
    remember("path", LastSetup(("Bo",)))
    assert last_setups() == {"defi": defi, "path": LastSetup(("Bo",))}
