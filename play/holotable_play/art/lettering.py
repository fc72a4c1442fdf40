"""Large capitals, five pixels high, with more rows for accents and cedillas."""

from unicodedata import normalize

from holotable_play.art.grids import Grid, coloured, sprite_sheets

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
# By their combining characters: acute, grave, circumflex and diaeresis. The last row is a flat form.
_ACCENTS = sprite_sheets(
    {
        "\u0301\u0300\u0302\u0308": """
            ...^. .^... ..^.. .....
            ..^.. ..^.. .^.^. .^.^.
            ..... ..... ..... .....
            ...^^ ^^... .^^^. .^.^."""
    }
)
_ACCENT_ROWS = ((0, 1, 2), (3, 2), (3,))
_CEDILLAS = {"\u0327": [".^^.."]}


def lettering(text: str, colour: str) -> list[Grid]:
    """The text with ever flatter accents, or nothing if it can't be spelled."""
    letters = [normalize("NFKD", letter) for letter in normalize("NFC", text.upper())]
    if not all(each[0] in _LETTERS and each[1:] in ("", *_ACCENTS, *_CEDILLAS) for each in letters):
        return []
    colours = {str(y): f"{colour}/{shade}" for y, shade in enumerate(_SHADES)} | {"^": f"{colour}/80"}
    return [coloured(_rows(letters, accent_rows), colours) for accent_rows in _ACCENT_ROWS]


def usual_lettering(text: str, colour: str) -> Grid:
    """With whole accents."""
    return lettering(text, colour)[0]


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
