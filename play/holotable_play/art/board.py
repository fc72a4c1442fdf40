"""What a board looks like: a symbol for each kind of space, a landmark for each red one, and regions."""

from typing import NamedTuple

from holotable_core.engine.messages import Message
from holotable_core.path.board import RED, START, Board, Kind
from holotable_play.art.colours import SPACE_COLOURS
from holotable_play.art.grids import Grid, coloured, sprite_sheets

SYMBOLS: dict[Kind, str] = {
    "start": "►",
    "blank": "·",
    "lesson": "≡",
    "mission": "◆",
    "challenge": "×",
    "training": "+",
    "dark": "▼",
    "atonement": "☼",
    "trial": "▲",
    "jedi_trial": "Π",
    "dark_path": "Ω",
    "lightsaber": "†",
    "trials": "Ψ",
    "final_trial": "★",
}
LANDMARK_NAMES: dict[Kind, Message] = {
    "start": Message("Start"),
    "jedi_trial": Message("the Council"),
    "dark_path": Message("the Dark Gate"),
    "lightsaber": Message("the Forge"),
    "trials": Message("The Trials"),
    "final_trial": Message("the Temple"),
}
# The name and tint of the region that leads up to each of these.
_REGIONS: dict[Kind, tuple[Message, str]] = {
    "jedi_trial": (Message("Gardens"), "green"),
    "lightsaber": (Message("Far Worlds"), "orange"),
    "trials": (Message("Ice Fields"), "blue"),
    "final_trial": (Message("Last Climb"), "pink"),
}

_ICONS = sprite_sheets({
    ("start", "lesson", "mission", "challenge", "training", "dark", "atonement", "trial", *RED): """
    .x..... ....... ...x... x.....x ....... ....... x..x..x ....... xxxxxxx ..xxx.. ...x... x..x..x ...x...
    .xx.... xxxxxxx ..xxx.. xx...xx ...x... xxxxxxx ..xxx.. ...x... xxxxxxx .xx.xx. ...x... x..x..x ...x...
    .xxxx.. ....... .xxxxx. .xx.xx. ...x... xxxxxxx .x...x. ..xxx.. .x...x. xx...xx .xxxxx. x..x..x xxxxxxx
    .xxxxxx xxxxxxx xxxxxxx ..xxx.. .xxxxx. .xxxxx. xx...xx ..xxx.. .x...x. xx...xx ...x... .xxxxx. .xxxxx.
    .xxxx.. ....... .xxxxx. .xx.xx. ...x... ..xxx.. .x...x. .xxxxx. .x...x. .x...x. ...x... ...x... ..xxx..
    .xx.... xxxxxxx ..xxx.. xx...xx ...x... ..xxx.. ..xxx.. xxxxxxx .x...x. ..x.x.. ...x... ...x... .xx.xx.
    .x..... ....... ...x... x.....x ....... ...x... x..x..x xxxxxxx xxx.xxx xxx.xxx ...x... ..xxx.. .x...x.
    """,
})  # fmt: skip
_PAINTS = {
    "w": "snow", "m": "muted", "s": "soot", "k": "pupil", "f": "fur", "e": "green", "g": "gold",
    "o": "orange", "r": "red", "v": "violet", "u": "violet/55", "b": "blue", "t": "teal",
}  # fmt: skip
_LARGE = sprite_sheets({
    ("start", "jedi_trial", "dark_path"): """
        ........w........ ........g........ .v.............v.
        ........w........ ........w........ .vu...........uv.
        .......wwm....... ......wwwwm...... .vvu...uuu...uvv.
        .......wrm....... ....wwwwwwwmm.... ..vvuuuuuuuuuvv..
        .......wrm....... ...wwwwwwwwwmm... ...uuuuuuuuuuu...
        .......wwm....... ..sssssssssssss.. ...urruuuuurru...
        .w....wwwwm....w. ...wgwgwgwgwgm... ..uuurruuurruuu..
        .wm..wwbbbwm..wm. ...wgwgwgwgwgm... ..uuuuuuuuuuuuu..
        .wwm.wbbbbbm.wwm. ..sssssssssssss.. ..uuukwkkkwkuuu..
        ..wwmwwwwwwmwwm.. .....wwwwwmm..... .uuukkwkkkwkkuuu.
        ...wmmwrwrmmwm... ..e...wwwwm...e.. .uuukkkkkkkkkuuu.
        .....s.mmm.s..... .eee..wwgwm..eee. .uuukkkkkkkkkuuu.
        g...ss.....ss...g .eee.wwgggmm.eee. uuuukkkrrrkkkuuuu
        sssssssssssssssss ..f.wwwgggmmm.f.. uuuukkrrrrrkkuuuu""",
    ("lightsaber", "trials", "final_trial"): """
        .......bwb....... ..b...........r.. ........g........
        .......bwb...o... ..bb.........rr.. ........g........
        ...o...bwb....... .bbb.........rrr. ....g...w...g....
        .......bwb.g..... .bwbb.......rrgr. ....w..wwm..w....
        .....g.bwb....... .bwwb..www..rggr. .g..wm.wgm.wm..g.
        .......bwb....o.. .ssss.wwwmm.ssss. .w..wm.wwm.wm..w.
        ..o.....m........ ..wmwwwwwwwwwwm.. .wm.wm.wgm.wm.wm.
        ......o.s.o...... ..wmmmmmmmmmmwm.. .wm.wmwwwwmwm.wm.
        .wwwwwwwwwwwwww.. ..wm.bbbsrrr.wm.. .wmgggggggggggwm.
        ...mmmmmmmmmmmm.. ..wm.bbbsrrr.wm.. .wwwwwwwwwwwwmmm.
        t.....mmmmms....t ..wm.bbbsrrr.wm.. .wwswswwgwwswsmm.
        tb.....mmms....bt ..wm.bbbsrrr.wm.. wwwwwwwgggwwwwmmm
        tbt...mmmmms..tbt .wwmmbbbsrrrwwmm. wwswswwgggwwswsmm
        tbt.sssssssss.tbt sssssssssssssssss wwwwwwwgggwwwwmmm""",
})  # fmt: skip
_MEDIUM = sprite_sheets({
    ("start", "jedi_trial", "lightsaber", "trials", "final_trial"): """
        ......w...... ......g...... .....bwb..o.. .b.........r. ......g......
        .....wrm..... ....wwwwm.... ..o..bwb..... bwb.......rgr ...g..w..g...
        .w...wwm...w. ..wwwwwwwmm.. .....bwb.g... sss.wwwwm.sss g..w.wgm.w..g
        .wm.wbbbm.wm. .sssssssssss. ...g..s....o. .wwwwwwwwwwm. w..w.wwm.w..w
        .wwmwbbbmwwm. ..wgwgwgwgm.. .wwwwwwwwwww. .wm.bbsrr.wm. wgggggggggggm
        ..wmwrwrmwm.. .sssssssssss. ...mmmmmmmm.. .wm.bbsrr.wm. wwwwwwwwwwwmm
        ....s.m.s.... ee..wwgwm..ee t....mmms...t .wm.bbsrr.wm. wswswgggwswsm
        g.sssssssss.g ee.wwgggmm.ee tb.sssssss.bt wwmmbbsrrwwmm wwwwwgggwwwmm""",
})  # fmt: skip
_SMALL = sprite_sheets({
    ("start", *RED): """
        ..w.. .wwm. v...v o.b.. b...r ..g..
        w.b.w wwwmm uvvvu ..b.g wwwww g.w.g
        wwwww sgsgs u...u wwwww wbsrw wwwww
        .s.s. .wwm. u...u .mms. wbsrw wwgww""",
})  # fmt: skip


class Region(NamedTuple):
    name: Message
    colour: str
    spaces: range


def space_colour(kind: Kind) -> str:
    return "red" if kind in RED else SPACE_COLOURS.get(kind, "muted")


def space_icon(kind: Kind) -> Grid:
    return coloured(_ICONS[kind], {"x": space_colour(kind)})


def landmark(kind: Kind) -> Grid:
    return landmarks(kind)[0]


def landmarks(kind: Kind) -> list[Grid]:
    """Its forms, from the largest down."""
    return [coloured(sheet[kind], _PAINTS) for sheet in (_LARGE, _MEDIUM, _SMALL) if kind in sheet]


def regions(board: Board) -> list[Region]:
    """Each ends with a red space. If that is on a lane of a fork, it ends where the lanes meet."""
    ends = {}
    for number, space in enumerate(board.spaces):
        if space.kind in _REGIONS:
            stage = board.stages[board.tracks[number].stage]
            ends[stage[-1].spaces.stop if len(stage) > 1 else number + 1] = space.kind
    return [
        Region(*_REGIONS[ends[stop]], range(start, stop))
        for start, stop in zip([START, *ends], ends, strict=False)
    ]
