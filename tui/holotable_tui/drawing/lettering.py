"""Large capitals, five pixels high, with more rows for accents and cedillas."""

from itertools import product
from unicodedata import normalize

from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.sprites import draw_sprite, sprite_sheets
from holotable_tui.language import translated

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
# By their combining characters: acute, grave, circumflex and diaeresis. The last row is for a low canvas.
_ACCENTS = sprite_sheets(
    {
        "\u0301\u0300\u0302\u0308": """
            ...^. .^... ..^.. .....
            ..^.. ..^.. .^.^. .^.^.
            ..... ..... ..... .....
            ...^^ ^^... .^^^. .^.^."""
    }
)
_CEDILLAS = {"\u0327": [".^^.."]}


def headline(canvas: Canvas, text: str, colour: str, *otherwise: str) -> None:
    """As large as fits. Text that is too long, or can't be spelled, gives way to `otherwise` or to bold."""
    letters = [normalize("NFKD", letter) for letter in normalize("NFC", translated(text).upper())]
    colours = {str(y): f"{colour}/{shade}" for y, shade in enumerate(_SHADES)} | {"^": f"{colour}/80"}
    if all(each[0] in _LETTERS and each[1:] in ("", *_ACCENTS, *_CEDILLAS) for each in letters):
        for scale, accent_rows in product((2, 1), ((0, 1, 2), (3, 2), (3,))):
            rows = _rows(letters, accent_rows)
            if scale * len(rows[0]) <= canvas.width and scale * len(rows) <= 2 * canvas.height:
                draw_sprite(canvas, rows, colours, scale)
                return
    if otherwise:
        headline(canvas, otherwise[0], colour, *otherwise[1:])
    else:
        canvas.centre(canvas.height // 2, text, f"bold {colour}")


def _rows(letters: list[str], accent_rows: tuple[int, ...]) -> list[str]:
    """Each letter may be followed by its mark."""
    rows = [
        ".".join(_LETTERS[each[0]][y] for each in letters).replace("#", str(y)) for y in range(len(_SHADES))
    ]
    marks = {each[1:] for each in letters}
    above = [_marks(letters, _ACCENTS, y) for y in accent_rows] if marks & set(_ACCENTS) else []
    below = [_marks(letters, _CEDILLAS, 0)] if marks & set(_CEDILLAS) else []
    return [*above, *rows, *below]


def _marks(letters: list[str], marks: dict[str, list[str]], y: int) -> str:
    def mark(letter: str) -> str:
        width = len(_LETTERS[letter[0]][0])
        return (marks[letter[1:]][y] if letter[1:] in marks else ".....")[(5 - width) // 2 :][:width]

    return ".".join(map(mark, letters))
