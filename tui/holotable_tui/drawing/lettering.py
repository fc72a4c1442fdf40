"""Large capitals, five pixels high, with more rows for accents and cedillas."""

from unicodedata import normalize

from holotable_core.language.translation import translated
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
# By their combining characters: acute, grave, circumflex and diaeresis. `^` is the colour of a mark.
_ACCENTS = {"\u0301": "..^^.", "\u0300": ".^^..", "\u0302": ".^^^.", "\u0308": ".^.^."}
_CEDILLAS = {"\u0327": ".^^.."}


def headline(canvas: Canvas, text: str, colour: str, otherwise: str = "") -> None:
    """As large as fits. Text that is too long, or can't be spelled, gives way to `otherwise` or to bold."""
    letters = [normalize("NFKD", letter) for letter in normalize("NFC", translated(text).upper())]
    colours = {str(y): f"{colour}/{shade}" for y, shade in enumerate(_SHADES)} | {"^": f"{colour}/68"}
    if all(each[0] in _LETTERS and each[1:] in ("", *_ACCENTS, *_CEDILLAS) for each in letters):
        for scale, gap in ((2, 1), (2, 0), (1, 1), (1, 0)):
            rows = _rows(letters, gap)
            if scale * len(rows[0]) <= canvas.width and scale * len(rows) <= 2 * canvas.height:
                draw_sprite(canvas, rows, colours, scale)
                return
    if otherwise:
        headline(canvas, otherwise, colour)
    else:
        canvas.centre(canvas.height // 2, text, f"bold {colour}")


def _rows(letters: list[str], gap: int) -> list[str]:
    """Each letter may be followed by its mark. Accents stand `gap` rows above the capitals."""
    rows = [
        ".".join(_LETTERS[each[0]][y] for each in letters).replace("#", str(y)) for y in range(len(_SHADES))
    ]
    accents, cedillas = _marks(letters, _ACCENTS), _marks(letters, _CEDILLAS)
    if "^" in accents:
        rows = [accents, *["." * len(accents)] * gap, *rows]
    return [*rows, cedillas] if "^" in cedillas else rows


def _marks(letters: list[str], marks: dict[str, str]) -> str:
    def mark(letter: str) -> str:
        width = len(_LETTERS[letter[0]][0])
        return marks.get(letter[1:], ".....")[(5 - width) // 2 :][:width]

    return ".".join(map(mark, letters))
