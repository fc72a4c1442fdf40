"""The rivals' faces, fourteen pixels square, and the wrapper of a packet."""

from math import hypot

from holotable_core.albums.rivals import RIVALS, Rival
from holotable_play.art.grids import Grid, coloured, grid_of, sprite, sprite_sheets
from holotable_play.art.portraits import PORTRAIT_COLOURS

_FACES = sprite_sheets(
    {
        tuple(RIVALS): """
            .............. ...y.y.y.y.... ....ffffff.... .dd........dd. ...ffffffff... ....dddddd....
            ......o.o..... ..yyyyyyyyyy.. ...ffffffff... dddd.dddd.dddd ..ffffffffff.. ..dddddddddd..
            .......o...... ..yyyyyyyyyy.. ..ffffffffpp.. .dttddddddttd. ..ffffkkkfff.. .ddddddddyddd.
            ....oooooo.... ..rrrrwwrrrrr. ..fffkkkkfppp. ..dddddddddd.. ..fkkkkkkkkf.. .dddddddyyydd.
            ...oooooooo... ..ykkkkkkkky.r ..fkkkkkkkkf.. ..ddffffffdd.. ..bbbbkkbbbb.. .dddffffdyddd.
            ...okkkkkko... ..kkeekkeekk.r ..fkwekkewkf.. ..dffffffffd.. .kbwebbbbewbk. .ddffffffffdd.
            ..kkwekkwekk.. .kkkwekkwekkk. ..fkkkkkkkkf.. ..ffweffewff.. .kbbbbkkbbbbk. .ddfweffewfdd.
            ..kkkkkkkkkk.. ..kkkkkkkkkk.. .ffkpkkkkpkff. ..ffffffffff.. ..kkkkkkkkkk.. .ddffffffffdd.
            ...kokkkkok... ..kkewwwwekk.. .f.kkkrrkkk.f. ...ffeffeff... ...kkkeekkk... .ddffffffefdd.
            ...kkewewkk... ...kkeeeekk... .f..kkkkkk..f. ....ffeeff.... ....kkkkkk.... .dddffeeffddd.
            ....kkkkkk.... ....kkkkkk.... .p...wkkw...p. ......ff...www .....wkkw..ryg .dddd.ff.dddd.
            ...gggkkggg... ..rrrrkkrrrr.. ..pppwwwwppp.. ..ttttttttfwew ..bbbwwwwbbwww ..uuuwffwuuu..
            ..gwwwwwwwwg.. .rrwrrrrrrwrr. .ppkyyyyyykpp. .tttyttyttfwww .bbbbbrrbbkwmw .uuuuuwwuuuuu.
            ..gggggggggg.. .krwrrwwrrwrk. .pppyyrryyppp. .tttttttttt... .bbbbbrrbbbwww uuuuuuwwuuyuuu"""
    }
)
_STAR = sprite("""
    ....*....
    ...***...
    *********
    .*******.
    ..*****..
    .***.***.
    .*.....*.""")
_WIDTH, _HEIGHT = 25, 26  # Of the wrapper.


def face(rival: Rival) -> Grid:
    return coloured(_FACES[rival.key], PORTRAIT_COLOURS | {"p": "pink", "u": "violet"})


def wrapper() -> Grid:
    """Crimped at both ends, with a round biscuit that has a star in it."""

    def colour_at(x: int, y: int) -> str:
        edge, away = min(y, _HEIGHT - 1 - y), hypot(x - 12, y - 12.5)
        if edge < 3:
            return ("red/65", "red" if edge else "")[x % 2]
        if edge == 3:
            return "gold"
        if 0 <= y - 9 < len(_STAR) and 0 <= x - 8 < len(_STAR[0]) and _STAR[y - 9][x - 8] == "*":
            return "fur"
        return "skin" if away < 6.5 else "orange" if away < 7.8 else "red/65" if x >= _WIDTH - 2 else "red"

    return grid_of(_WIDTH, _HEIGHT, colour_at)
