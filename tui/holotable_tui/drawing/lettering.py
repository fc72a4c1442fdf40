"""Large capitals, five pixels high."""

from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.sprites import draw_sprite, sprite_sheets

_LETTERS = sprite_sheets(
    {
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
)
_SHADES = (100, 100, 92, 80, 68)


def headline(canvas: Canvas, text: str, colour: str, otherwise: str = "") -> None:
    """As large as fits. Text that is too long, or can't be spelled, gives way to `otherwise` or to bold."""
    capitals = text.upper()
    if set(capitals) <= set(_LETTERS):
        rows = [".".join(_LETTERS[c][y] for c in capitals).replace("#", str(y)) for y in range(len(_SHADES))]
        if scale := min(canvas.width // len(rows[0]), 2 * canvas.height // len(rows), 2):
            draw_sprite(canvas, rows, {str(y): f"{colour}/{s}" for y, s in enumerate(_SHADES)}, scale)
            return
    if otherwise:
        headline(canvas, otherwise, colour)
    else:
        canvas.centre(canvas.height // 2, text, f"bold {colour}")
