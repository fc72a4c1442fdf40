"""Large capitals, five pixels high."""

from holotable_tui.art.canvas import Canvas
from holotable_tui.art.sprites import draw_sprite

_SHEETS = {
    "ABCDEFGHIJKLM": """
        .###. ####. .#### ####. ##### ##### .#### #...# ### ..### #...# #.... #...#
        #...# #...# #.... #...# #.... #.... #.... #...# .#. ....# #..#. #.... ##.##
        ##### ####. #.... #...# ####. ####. #..## ##### .#. ....# ###.. #.... #.#.#
        #...# #...# #.... #...# #.... #.... #...# #...# .#. #...# #..#. #.... #...#
        #...# ####. .#### ####. ##### #.... .###. #...# ### .###. #...# ##### #...#""",
    "NOPQRSTUVWXYZ": """
        #...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
        ##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.
        #.#.# #...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..
        #..## #...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## .#.#. ..#.. .#...
        #...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####""",
    "0123456789 -'": """
        .##. .#. ###. ###. #..# #### .##. #### .##. .##. .. ... #
        #..# ##. ...# ...# #..# #... #... ...# #..# #..# .. ... #
        #..# .#. .##. .##. #### ###. ###. ..#. .##. .### .. ### .
        #..# .#. #... ...# ...# ...# #..# .#.. #..# ...# .. ... .
        .##. ### #### ###. ...# ###. .##. .#.. .##. .##. .. ... .""",
}
_LETTERS = {
    letter: shape
    for letters, sheet in _SHEETS.items()
    for letter, *shape in zip(letters, *map(str.split, sheet.strip().splitlines()), strict=True)
}
_SHADES = (100, 100, 92, 80, 68)


def headline(canvas: Canvas, text: str, colour: str) -> None:
    """As large as fits. Text that the capitals can't spell, or that is too long, is written in bold."""
    capitals = text.upper()
    if set(capitals) <= set(_LETTERS):
        rows = [".".join(_LETTERS[c][y] for c in capitals).replace("#", str(y)) for y in range(len(_SHADES))]
        if scale := min(canvas.width // len(rows[0]), 2 * canvas.height // len(rows), 2):
            draw_sprite(canvas, rows, {str(y): f"{colour}/{s}" for y, s in enumerate(_SHADES)}, scale)
            return
    canvas.centre(canvas.height // 2, text, f"bold {colour}")
