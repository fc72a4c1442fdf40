"""The part of the board that stays still: its regions, its road, its landmarks and their names."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, product

from holotable_core.path.board import RED, Board, Kind, Track
from holotable_core.path.pack import PathPack
from holotable_play.art.board import LANDMARK_NAMES, SYMBOLS, Region, landmarks, regions, space_colour
from holotable_play.art.colours import SPACE_COLOURS
from holotable_play.art.planets import hills
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.sky import stars
from holotable_tui.drawing.words import capitalized, width_of
from holotable_tui.games.path.layout import Layout, Scale, Spot, lay_out
from holotable_tui.language import language, translated

STOP = ("bold background", "red/85")
"""The ink and paper of a red space."""


def scenery(pack: PathPack, width: int, height: int) -> tuple[Layout, Canvas]:
    names = tuple(translated(pack.shown(lane.name)) for lane in chain(*pack.board.stages))
    return _painted(pack.board, width, height, names, language())


@lru_cache(maxsize=16)
def _painted(board: Board, width: int, height: int, names: tuple[str, ...], _: str) -> tuple[Layout, Canvas]:
    """Once for each size and language, since pixels are slow to paint. What matters most gets room first."""
    layout = lay_out(board, width, height)
    painter = _Painter(board, layout)
    lands = {region: painter.land(region) for region in regions(board)}
    painter.road()
    painter.landmarks()
    for region, parts in lands.items():
        name, ink = translated(region.name).upper(), f"bold {region.colour}"
        for columns, band in sorted(parts, key=lambda part: -len(part[0])):
            if painter.caption(name, ink, columns[len(columns) // 2], band, len(columns) // 2):
                break
    for lane, name in zip(chain(*board.stages), names, strict=True):
        if name not in map(translated, LANDMARK_NAMES.values()):
            painter.name_lane(lane, name)
    return layout, painter.sheet


def draw_slab(sheet: Canvas, scale: Scale, spot: Spot, symbol: str, ink: str, paper: str) -> None:
    x, y, width, _ = spot
    if scale.paved:
        sheet.part(x, y - 1, width, 3).pixels(lambda _, down: paper if 2 - scale.rise <= down <= 4 else "")
    sheet.write(x, y, symbol.rjust(spot.middle - x + 1).ljust(width), ink, paper)


def _inks(kind: Kind, space: int) -> tuple[str, str]:
    """Slabs are dimmer than any pawn, and come in two shades so that those of a kind can be counted."""
    if kind in SPACE_COLOURS:
        return "bold background", f"{SPACE_COLOURS[kind]}/{72 if space % 2 else 62}"
    return STOP if kind in RED else ("bold foreground", f"muted/{48 if space % 2 else 40}")


def _without_article(name: str) -> str:
    return name[next((place for place, letter in enumerate(name) if letter.isupper()), 0) :]


class _Painter:
    """It knows which cells are in use, so that no picture or name covers another."""

    def __init__(self, board: Board, layout: Layout) -> None:
        self.board, self.layout, self.scale = board, layout, layout.scale
        self.sheet, self.used = Canvas(layout.width, layout.height), set(layout.road)
        if self.scale.paved:  # Among beads, they would look like spaces.
            stars(self.sheet)

    def land(self, region: Region) -> list[tuple[range, range]]:
        """Paints hills in each band that the region crosses. Returns their columns and rows."""
        parts, width = [], self.layout.width
        for band in self.layout.bands:
            row = [(spot.x, space) for space, spot in self.layout.spaces.items() if spot.y in band]
            if own := [x for x, space in row if space in region.spaces]:
                west, east = min(own), max(own)
                left = 0 if west == min(row)[0] else west
                right = min((x for x, _ in row if x > east), default=width)
                ground = [line[left:right] for line in hills(region.colour, str(band), width, 2 * len(band))]
                self.sheet.part(left, band.start, right - left, len(band)).paint(ground)
                parts.append((range(left, right), band))
        return parts

    def road(self) -> None:
        sheet, scale = self.sheet, self.scale
        for (x, y), joint in self.layout.road.items():
            sheet.write(x, y, *((" ", "fur", "fur/60") if scale.paved else (joint, "fur")))
        for space, spot in sorted(self.layout.spaces.items()):
            kind, top = self.board.spaces[space].kind, spot.y - scale.rise
            symbol = "‹›"[spot.eastward] if kind == "blank" else SYMBOLS[kind]
            if scale.paved or kind in LANDMARK_NAMES:
                draw_slab(sheet, scale, spot, symbol, *_inks(kind, space))
            else:
                sheet.write(spot.middle, spot.y, symbol, f"bold {space_colour(kind)}")
            if scale.paved and kind == "dark_path":  # Between two lanes, only an arch fits.
                sheet.part(spot.x, spot.y - 1, spot.width, 2).paint(landmarks(kind)[-1])
            self.used.update(product(range(spot.x, spot.x + spot.width), range(top, top + scale.depth)))

    def landmarks(self) -> None:
        """One that is on several lanes of a fork stands over the first."""
        kinds = [space.kind for space in self.board.spaces]
        sites = {kind: kinds.index(kind) for kind in LANDMARK_NAMES if kind in kinds and kind != "dark_path"}
        for kind, space in sites.items():
            self._build(kind, self.layout.spaces[space])
        for kind, space in sites.items():
            spot, name = self.layout.spaces[space], LANDMARK_NAMES[kind]
            if self.scale.paved and width_of(name) <= spot.width:
                plaque = self.sheet.part(spot.x, spot.y + 1, spot.width, 1)
                ink, paper = _inks(kind, space)
                plaque.fill(paper)
                plaque.centre(0, capitalized(name), ink)
            else:
                short, before = _without_article(translated(name)), spot.middle + (-3 if spot.eastward else 3)
                self.caption(short, f"bold {space_colour(kind)}", before, self._above(spot), 10)

    def _build(self, kind: Kind, spot: Spot) -> None:
        """The largest form of a landmark that has room to stand on its space."""
        for picture, shift in product(landmarks(kind), (0, -1, 1, -2, 2, -3, 3)):
            width, rows, rise = len(picture[0]), len(picture) // 2, self.scale.rise
            x, y = spot.middle + shift - width // 2, spot.y - rise - rows
            if width <= max(5, spot.width) and y in self._above(spot) and self._claim(x, y, width, rows):
                # A slab that rises begins half a row down.
                self.sheet.part(x, y, width, rows + rise).paint([[""] * width] * rise + [*picture])
                return

    def name_lane(self, lane: Track, name: str) -> None:
        """On the bare road after a short lane, or else over the lane if no other is."""
        last, bare = self.layout.spaces[lane.spaces[-1]], self.layout.bare.get(lane, range(0))
        for text in (name, _without_article(name)):
            if (spare := len(bare) - width_of(text)) >= 0:
                self.sheet.write(bare.start + spare // 2, last.y, text, "italic foreground")
                return
        if lane == self.board.stages[lane.stage][0]:
            spot = self.layout.spaces[lane.spaces[len(lane.spaces) // 2]]
            above = self._above(spot)
            clear_of_heads = above[1:2] if self.scale.depth == 2 else ()
            text = name if self.scale.paved else _without_article(name)
            self.caption(text, "italic muted", spot.middle, [*clear_of_heads, *above], 7)

    def caption(self, text: str, ink: str, middle: int, rows: Iterable[int], reach: int) -> bool:
        """In the first of the rows that has room, as near to the middle as it can be."""
        width = width_of(text) + 2
        for y, shift in product(rows, sorted(range(-reach, reach + 1), key=abs)):
            if self._claim(x := middle + shift - width // 2, y, width, 1):
                self.sheet.write(x, y, f" {text} ", ink)
                return True
        return False

    def _above(self, spot: Spot) -> range:
        band = next(band for band in self.layout.bands if spot.y in band)
        return range(spot.y - 1 - self.scale.rise, band.start - 1, -1)

    def _claim(self, x: int, y: int, width: int, height: int) -> bool:
        cells = set(product(range(x, x + width), range(y, y + height)))
        if is_free := 0 <= x <= self.layout.width - width and self.used.isdisjoint(cells):
            self.used |= cells
        return is_free
