"""What stands beside the road in each region of a board, which is known here by its tint."""

from holotable_play.art.grids import Grid, coloured, sprite_sheets

_PROPS = sprite_sheets({
    ("green 0", "green 1", "orange 0", "orange 1", "blue 0", "blue 1", "pink 0", "pink 1"): """
        ...##+... ....#.... ......... ......... ....*.... ......... ....*.... .........
        .####+++. ...##+... ...##+... .....#... ...*#+... ......*.. ...**#... .........
        .###++++. ..###++.. ..###++.* .#...#+.. ...*#+.*. ..*..*#+. ..**#*+.. ..*......
        ####++++- ...#++... .*###+**. .#+..#+.. .*.*#+*#+ .*#+.*#+. ..###++.. .**#..*..
        .#+++++-. ..###++-. *.+****.. .#+.##+-. *#+*#+*#+ .*#+.*#+. .####++-. .##+-*#+.
        ..-+f--.. .###+++-- .**++--.. ##+.##+-. *#+*#+*#- .*#+*##+- .###+++-. ###+-##+-
        ....f.... ....f.... ...+--... ##+-##++- .#+*#+##. *##+*##+- ####+++-- ##++-#++-
        ...fff... ....f.... ......... --------- --------- --------- ###+++--- ---------""",
})  # fmt: skip


def prop(colour: str, number: int) -> Grid:
    """Trees, far planets and rocks, ice, or peaks. They are dim, so that none is taken for a space."""
    shades = {"#": f"{colour}/50", "+": f"{colour}/36", "-": f"{colour}/25", "*": "snow/55", "f": "fur/60"}
    return coloured(_PROPS[f"{colour} {number % 2}"], shades)
