"""The binder: a tab for each family, a page of pockets, and beside it the card under the cursor."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from holotable_core.albums import orders
from holotable_core.albums.album import Album
from holotable_core.engine.messages import Message, plural, sentences
from holotable_play.words import albums as words
from holotable_play.words.orders import funds, points
from holotable_play.words.phrases import padded
from holotable_tui.albums.faces import FACE_HEIGHT, draw_line_up
from holotable_tui.albums.pockets import draw_any_card, draw_pocket, rarity_of
from holotable_tui.drawing.bars import HIGHLIGHT, meter
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import width_of, wrap
from holotable_tui.games.defi.cards import draw_forces

_SIZES = ((22, 16), (20, 14), (18, 12), (17, 11), (15, 10), (13, 9))  # Of a pocket.


class Sheet(NamedTuple):
    """A page. Its `cards` are places in the binder's order."""

    family: int
    cards: range
    columns: int
    size: tuple[int, int]


class Binder:
    """It lies open at one of the two sets: the cards, or their `variations`."""

    def __init__(self, album: Album, friends: Sequence[Album], *, variations: bool = False) -> None:
        self.album, self.holders, self.variations = album, words.holders(album, friends), variations
        self.owned = album.variations if variations else album.cards.keys()
        self.families = words.families(album.pack, planets=not variations)
        self.cards = [card for _, cards in self.families for card in cards]
        self.sheets = self._sheets(52, 18)  # Until it is drawn, as in the smallest window.

    def sheet_of(self, cursor: int) -> Sheet:
        return next(sheet for sheet in self.sheets if cursor in sheet.cards)

    def _sheets(self, width: int, height: int) -> list[Sheet]:
        """Pockets are as large as lets a family fit on one page, if it can."""
        sheets, first = [], 0
        for family, (_, cards) in enumerate(self.families):
            for size in _SIZES:
                columns, rows = max(1, width // size[0]), height // size[1]
                if columns * rows >= len(cards):
                    break
            room, end = columns * max(1, rows), first + len(cards)
            columns = (
                min(columns, -(-len(cards) // -(-len(cards) // columns))) if room >= len(cards) else columns
            )
            sheets += [
                Sheet(family, range(at, min(end, at + room)), columns, size) for at in range(first, end, room)
            ]
            first = end
        return sheets

    def draw(self, canvas: Canvas, cursor: int, footer: Sequence[Span], turning_key: str = "") -> None:
        """The `footer` goes under the progress, or in its place if it is long. Its last part always shows."""
        canvas, below = canvas.split_y(-2 if canvas.height == 21 else -3)  # Two rows of pockets come first.
        left, side = canvas.split_x(-max(27, min(36, canvas.width // 4)))
        tabs, page = left.split_y(1 + (canvas.height > 30))
        self.sheets = self._sheets(page.width - 1, page.height)
        sheet = self.sheet_of(cursor)
        self._tabs(tabs, sheet)
        self._page(page.split_x(1)[1], sheet, cursor)
        self._details(side, self.cards[cursor], self.sheets.index(sheet))
        below = below.inset(1)
        lines = [
            (line, ink) for text, ink in reversed(footer) for line in reversed(wrap(text, below.width, 2))
        ]
        if has_room := len(lines) < below.height:
            self._sets(below.row(0), turning_key)
        for y, (line, ink) in enumerate(reversed(lines[: below.height]), has_room):
            below.write(0, y, line, ink)

    def _sets(self, canvas: Canvas, turning_key: str) -> None:
        """The progress of each. One is marked as open, and the other has the key that turns to it."""
        for variations, half in zip((False, True), canvas.columns(2, canvas.width, gap=2), strict=True):
            is_open = variations == self.variations
            if not is_open:
                half.on_click("variations")
            x = half.write(0, 0, "▸" if is_open else turning_key, "bold primary")
            draw_progress(half.split_x(x + 1)[1], self.album, variations=variations)

    def _tabs(self, canvas: Canvas, sheet: Sheet) -> None:
        counts = [f"{sum(card in self.owned for card in cards)}/{len(cards)}" for _, cards in self.families]
        full = [
            Message("{heading} {figure}", heading=label, figure=count)
            for (label, _), count in zip(self.families, counts, strict=True)
        ]
        is_roomy = sum(width_of(each) + 3 for each in full) < canvas.width
        x = 1
        for family, (label, _) in enumerate(self.families):
            here = family == sheet.family
            text = full[family] if here or is_roomy else label
            tab = canvas.part(x, 0, width_of(text) + 2, 1)
            tab.fill(HIGHLIGHT if here else "surface")
            tab.spans(0, 0, ("▸" if here else " ", "primary"), (text, "bold primary" if here else "muted"))
            tab.on_click("turn_to", next(each.cards.start for each in self.sheets if each.family == family))
            x += tab.width + 1

    def _page(self, canvas: Canvas, sheet: Sheet, cursor: int) -> None:
        width, height = sheet.size
        is_whole = len(sheet.cards) == len(self.families[sheet.family][1])
        rows = -(-len(sheet.cards) // sheet.columns) if is_whole else max(1, canvas.height // height)
        across = min(width + 2, canvas.width // sheet.columns)
        grid = canvas.middle(across * sheet.columns, height * rows)
        for place, index in enumerate(sheet.cards):
            row, column = divmod(place, sheet.columns)
            pocket, card = grid.part(column * across, row * height, width, height), self.cards[index]
            draw_pocket(
                pocket, self.album, card, self._note(card), here=index == cursor, variation=self.variations
            )
            pocket.on_click("pick", index)

    def _note(self, card: str) -> str:
        if self.variations:
            return points(orders.price(self.album, card))
        holders = self.holders.get(card)
        return Message("{mark} {text}", mark="→", text=holders[0]) if holders else ""

    def _details(self, canvas: Canvas, card: str, page: int) -> None:
        album = self.album
        inside = canvas.panel(album.pack.shown(card), "primary")
        number = Message("page {number} of {count}", number=page + 1, count=len(self.sheets))
        canvas.split_x(-2)[0].right(canvas.height - 1, padded(number), "muted")
        if inside.height >= 30:
            picture, inside = inside.split_y(17)
            draw_any_card(picture.middle(26, 16), album, card, variation=self.variations)
        elif card in album.pack.cards:
            inside, forces = inside.split_y(-len(album.pack.planets) // 2)
            inside = inside.split_y(-1)[0]
            draw_forces(forces, album.pack, card, "", columns=2)
        inside.spans(0, 0, rarity_of(album, card))
        y = 1
        for text, ink in self._facts(card):
            if y + len(wrap(text, inside.width)) <= inside.height:
                y = inside.paragraph(y, text, ink)
        y += 1
        moves = album.history.get(card, ())
        for move in reversed([each for each in moves if each.way == "variation" or not self.variations]):
            if y + len(wrap(line := words.told(move), inside.width - 2)) > inside.height:
                break
            inside.write(0, y, *(("−", "red") if move.way in ("lost", "gave", "sent") else ("+", "green")))
            y = inside.split_x(2)[1].paragraph(y, line)

    def _facts(self, card: str) -> Iterator[Span]:
        album, copies = self.album, self.album.cards[card]
        if card not in self.owned:
            lack = (
                Message("You don't have its variation.") if self.variations else Message("You don't have it.")
            )
            yield lack, "bold foreground"
        elif not self.variations:
            yield plural("You have {count} copy.", "You have {count} copies.", copies), "bold foreground"
        if card in album.variations:
            yield Message("You have its variation."), "bold pink"
        if not self.variations and (holders := self.holders.get(card)):
            yield words.held_by(holders, too=bool(copies)), "teal"
        if card not in self.owned:
            price = Message("By mail order: {points}.", points=points(orders.price(album, card)))
            yield sentences(price, funds(album)), "foreground"
        if self.variations:
            yield Message("It is a misprint with the same values, and is never at stake."), "muted"
        elif not copies and card not in self.holders:
            yield Message("Nobody is known to hold it. Rivals show their cards when beaten."), "muted"


def draw_progress(canvas: Canvas, album: Album, *, variations: bool = False) -> None:
    text, share, ink = words.progress(album), len(album.cards) / len(album.rarities), "primary"
    if variations:
        text, share, ink = words.variations(album), len(album.variations) / len(album.pack.cards), "pink"
    if share == 1:
        text, ink = Message("{mark} {text}", mark="★", text=text), "gold"
    x = canvas.spans(0, 0, (text, "bold gold" if share == 1 else "bold foreground")) + 1
    meter(canvas.split_x(x)[1], share, ink)


def draw_cover(canvas: Canvas, album: Album | None) -> None:
    """For the home screen: the rivals, over the progress."""
    above, below = canvas.middle(canvas.width, FACE_HEIGHT + 4).split_y(FACE_HEIGHT + 1)
    draw_line_up(above)
    if album:
        draw_progress(below.middle(min(below.width - 2, 60), 1), album)
