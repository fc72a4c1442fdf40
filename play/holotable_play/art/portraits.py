"""The picture on a card, eleven pixels by six: the fighter's face, or else the emblem of its family."""

from holotable_core.defi.characters import character_named
from holotable_core.defi.pack import Family, Fighter
from holotable_play.art.grids import Grid, coloured, grid_of, sprite_sheets

FAMILY_COLOURS: dict[Family, str] = {"rebel": "orange", "empire": "blue", "lightsaber": "green"}

PORTRAIT_COLOURS = {
    "b": "blue",
    "d": "soot",
    "e": "pupil",
    "f": "fur",
    "g": "green",
    "k": "skin",
    "m": "muted",
    "o": "orange",
    "r": "red",
    "t": "teal",
    "v": "green/55",
    "w": "snow",
    "y": "gold",
}
_EMBLEMS = sprite_sheets(
    {
        ("rebel", "empire", "lightsaber"): """
            +....#....+ .+.......+. .........##
            +....#....+ +...###...+ .......#*#.
            +...#*#...+ +..##*##..+ .....#*#...
            ++.##*##.++ +++#***#+++ ...#*#.....
            +++#####+++ +..##*##..+ .++#.......
            ....+.+.... .+..###..+. ++........."""
    }
)
_FACES = sprite_sheets(
    {
        ("luke skywalker", "leia organa", "han solo", "chewbacca", "obi-wan kenobi", "yoda"): """
            ...yyyyy..b ...fffff... ...fffff... ...fffff... ...fffff... ....ggg....
            ..yykkkyy.b .fffkkkfff. ...fkkkf... ..fffffff.. ..ffwwwff.. ggggggggggg
            ...kekek..b .ffkekekff. ...kekek... ..ffefeff.. ..fkekekf.. .gggegeggg.
            ...kkkkk..b ...kkkkk... ...kkkkk... ..fffefff.. ..fwkkkwf.. ...ggggg...
            ..wwwkwww.m ...wwwww... ..ddwkwdd.. .fmffffff.. .fffwwwfff. ..kkfffkk..
            .wwwwwwwwwk ..wwwwwww.. .wddwwwddw. .ffmmffffff fffkkwkkfff .kkkkfkkkk.""",
        ("lando calrissian", "r2-d2", "c-3po", "wicket", "admiral ackbar", "mon mothma"): """
            ...ddddd... ....mbm.... ....yyy.... .ff.....ff. ....ooo.... ...ooooo...
            ...dfffd... ...mbebm... ...yyyyy... ..ooooooo.m ..ooooooo.. ...okkko...
            ...fefef... ...mmmrm... ...ywywy... ..ofefefo.f .yeoooooey. ...kekek...
            ...fdddf... .wwwbbbwww. ...yyeyy... ..ofkekfo.f ..ooeeeoo.. ...kkkkk...
            .yybbfbbyy. .w.wbwbw.w. .....m..... ..ooooooo.f ...ooooo... ..wmwwwmw..
            yybbbbbbbyy ww.wwwww.ww ..yyyyyyy.. .ffffoffff. .wwwwwwwww. .wwwmmmwww.""",
        ("wedge antilles", "biggs darklighter", "nien nunb", "lobot", "tauntaun", "darth vader"): """
            ...wwgww... ...ywywy... ...ddddd... ....kkk.... .ff.....ff. ....ddd...r
            ..wwwgwww.. ..wywywyw.. .kdkkkkkdk. ...kkkkk... f..wwwww..f ...ddmdd..r
            ..wyyyyyw.. ..wyyyyyw.. .kkeekeekk. .mrkekekrm. .fwwewewwf. ..ddededd.r
            ..wkkkkkw.. ..wkfffkw.. ..kkkkkkk.. .mmkkkkkmm. ...wmmmw... .ddddmddddr
            ..oookooo.. ..oookooo.. ...kfffk... ...mmkmm... ...memem... .dddmmmdddm
            .ooowwwooo. .ooowwwooo. .rrddrddrr. .wwmmmmmww. ..wwwwwww.. ..ddrdbdd.d""",
        ("the emperor", "boba fett", "jabba the hutt", "grand moff tarkin", "general veers"): """
            ....ddd.... ...vvvvv.m. ...vvvvv... ...mmmmm... ...vvvvv...
            ...ddddd... ..rrrrrrrm. ..vovvvov.. ...mkkkm... ..vvmmmvv..
            ..ddymydd.. ..reeeeerm. .vveeeeevv. ...kekek... .vvkekekvv.
            ..ddmmmdd.. ..vvrervv.. .vvkkkkkvv. ....kkk.... .v.kkkkk.v.
            b.dddmddd.b ..vvrervv.. vvkkkkkkkvv ..vvvvvvv.. ..mmmmmmm..
            .bdddddddb. .yymvvvmyy. vvvkkkkkvvv .vvvvvbryv. .vmmmmrbmv.""",
        ("admiral piett", "stormtrooper", "snowtrooper", "scout trooper", "royal guard", "bossk"): """
            ...vvmvv... ...wwwww... ...wwwww... ...wwwww... ....rrr...m ....yyy....
            ..vvvvvvv.. ..wwwwwww.. ..wwwwwww.. .wwwwwwwww. ...rrrrr..m ...yyyyy...
            ...kekek... ..weeweew.. .wweeweeww. .wweeeeeww. ...reeer..d ..yryyyry..
            ...kkkkk... ..wwwwwww.. ...mwwwm... ..wwwwwww.. ...rrrrr..d ...wewew...
            ..vvvvvvv.. .wwwdddwww. ...mwwwm... ...wwdww... ..rrrrrrr.d ..wwyyyww..
            .vvvvvrbvv. ..wdwwwdw.. .wwmmwmmww. .dddwwwddd. .rrrrrrrrrd .oowwwwwoo.""",
        ("ig-88", "greedo", "tusken raider", "jawa", "wampa", "probe droid"): """
            .....m..... ..g.ggg.g.. ..m.k.k.m.. .....f..... ...wwwww... ....m.m....
            ....mmm.... ...ggggg... ...kkkkk... ....fff.... .mwwwwwwwm. ...ddddd...
            ...rrorr... .ggeegeegg. ..kmekemk.. ...feeef... .mwwewewwm. .dddrdmddd.
            ....mmm.... ...ggggg... ..kkkkkkk.. ..ffyeyff.. .wwwrrrwww. ..ddddddd..
            ....mdm.... ....gvg.... ..mkfdfkm.. ..ffeeeff.. wwwwrwrwwww ..m.m.m.m..
            .mmmmmmmmm. .ttoogoott. .kkkfkfkkk. .fffmfmfff. ww.wwwww.ww .m..m..m.m.""",
    }
)


def portrait(fighter: Fighter) -> Grid:
    colour = FAMILY_COLOURS[fighter.family]
    sprite = _FACES.get((character_named(fighter.name) or "").lower()) or _EMBLEMS[fighter.family]
    return coloured(sprite, PORTRAIT_COLOURS | {"#": colour, "+": f"{colour}/55", "*": "foreground"})


def misprinted(picture: Grid) -> Grid:
    """Mirrored, with two inks that have slipped sideways. Those change even a face that is symmetrical."""
    rows = [["", *reversed(row), ""] for row in picture]

    def colour_at(x: int, y: int) -> str:
        left, here, right = rows[y][x : x + 3]
        return here or (right and "teal") or (left and "pink")

    return grid_of(len(picture[0]), len(picture), colour_at)
