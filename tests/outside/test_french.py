"""Someone whose computer is in French, and who sets nothing."""

from tests.games import file_with


def test_from_the_first_screen_through_a_guided_game_to_its_audit(start, ask, home):
    file_with(home / "settings.toml", 'speed = "instant"')
    terminal = start(until="Apprendre à jouer", LC_ALL="", LANG="fr_FR.UTF-8")
    terminal.press("\r", then="une partie guidée")
    terminal.press("\r", then="Sans guide")
    for _ in range(200):
        if "fin de partie" in terminal.text:
            break
        terminal.send("\r")
        terminal.read(60)
        terminal.drain(0.15)
    assert "Vraie partie" in terminal.text
    for key, text in {"2": "· replay", "1": "Chance et erreurs", "a": "Audit réussi"}.items():
        terminal.press(key, then=text)
        terminal.press("\x1b", then="fin de partie")
    terminal.send("q")
    assert terminal.finish() == 0
    assert [(save["title"], save["finished"]) for save in ask("list")] == [("Player vs Padawan", True)]
