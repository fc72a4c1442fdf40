"""The rivals' portraits, fourteen pixels square."""

from holotable_core.albums.rivals import RIVALS, Rival
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.sprites import draw_sprite, sprite_sheets
from holotable_tui.games.defi.portraits import PORTRAIT_COLOURS

FACE_WIDTH, FACE_HEIGHT = 14, 7
RIVAL_COLOURS = dict(zip(RIVALS, ("green", "red", "pink", "teal", "blue", "violet"), strict=True))

_COLOURS = PORTRAIT_COLOURS | {"p": "pink", "u": "violet"}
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


def draw_face(canvas: Canvas, rival: Rival) -> None:
    """Twice the size where there is room."""
    scale = 2 if canvas.width >= 2 * FACE_WIDTH and canvas.height >= 2 * FACE_HEIGHT else 1
    draw_sprite(canvas, _FACES[rival.key], _COLOURS, scale)


def draw_line_up(canvas: Canvas) -> None:
    """As many of the rivals as fit, side by side over their names."""
    rivals = list(RIVALS.values())[-max(1, canvas.width // (FACE_WIDTH + 1)) :]
    row = canvas.middle(canvas.width, FACE_HEIGHT + 1)
    for rival, place in zip(rivals, row.columns(len(rivals), FACE_WIDTH + 4), strict=True):
        draw_face(place.split_y(-1)[0], rival)
        place.centre(FACE_HEIGHT, rival.name, f"bold {RIVAL_COLOURS[rival.key]}")
