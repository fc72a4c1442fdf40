"""A swap with a rival or a friend: your cards on the left, and theirs on the right."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import ClassVar

from textual import events
from textual.containers import Horizontal
from textual.widget import Widget

from holotable_core.albums import swaps
from holotable_core.albums.album import Album
from holotable_core.albums.rivals import Rival
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message, plural, sentences
from holotable_play.art.colours import RARITY_MARKS
from holotable_play.words import albums as words
from holotable_play.words.phrases import counted, with_copies
from holotable_saves.albums.changes import swap_with_friend, swap_with_rival
from holotable_tui.albums.faces import FACE_WIDTH, RIVAL_COLOURS, draw_face
from holotable_tui.albums.pockets import draw_any_card
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.sky import stars
from holotable_tui.drawing.words import shorten, width_of
from holotable_tui.input.keys import bind
from holotable_tui.screens.list_page import ListPage
from holotable_tui.widgets.choice_list import ChoiceList, LazyRow
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.text import plain

_TALL = 36  # From this height, the cards on the table are drawn.


class _Side(ChoiceList):
    """The cards that one side could give, with any points, and how many of each are on the table."""

    def __init__(self, album: Album, giver: str, copies: dict[str, int], points: dict[str, int]) -> None:
        super().__init__(classes="panel")
        self.border_title = plain(Message("{player} gives", player=giver))
        self.cards, self.picked = list(copies), Counter[str]()
        self._album, self._copies, self._points = album, copies, points
        self._needed: Collection[str] = ()

    def mark_gaps_of(self, taker: Album) -> None:
        self._needed = set(taker.missing)
        self.border_subtitle = plain(Message("✦ {player} doesn't have it", player=taker.name))

    def show(self, cursor: int) -> None:
        self.fill([LazyRow(partial(self._row, card)) for card in self.cards], cursor)

    def tick(self, *, alone: bool) -> None:
        """One more copy, and after the last, none. A card that must be `alone` sends the others back."""
        if self.cards:
            card = self.cards[self.cursor]
            count = (self.picked[card] + 1) % (min(self._copies[card], swaps.MOST_CARDS) + 1)
            if alone:
                self.picked.clear()
            self.picked[card] = count
            self.show(self.cursor)

    def _row(self, card: str, width: int) -> list[list[Span]]:
        picked, points = self.picked[card], self._points.get(card)
        # Translators: short for points, in a narrow column.
        note = plural("{count} pt ", "{count} pts", points) if points else ""
        room = width - 8 - width_of(note)
        name = shorten(with_copies(self._album.pack, card, self._copies[card]), room)
        is_needed = card in self._needed
        spans = [
            (f"✓{picked} " if picked else "   ", "bold green"),
            RARITY_MARKS[self._album.rarities[card]],
            (f" {name}{' ✦' * is_needed}", "green" if is_needed else "foreground"),
            (" " * (room - width_of(name) + 3 - 2 * is_needed), "muted"),
            (note, "muted"),
        ]
        return [spans]


class SwapScreen(ListPage):
    """`done` is told of a swap that has been made, and what was said."""

    BINDINGS = bind(
        choose=Message("Swap"), tick=Message("Tick"), up=Message("Choose"), left=Message("Other list")
    )
    MEANINGS: ClassVar[dict[str, str]] = {
        "choose": Message("Propose the swap"),
        "tick": Message("Put one more copy on the table, or take them back"),
    }

    rows: _Side

    def __init__(
        self, album: Album, partner: Rival | Album, done: Callable[[swaps.Swap, Message], None]
    ) -> None:
        super().__init__()
        self.title = Message("{player}'s album · a swap with {rival}", player=album.name, rival=partner.name)
        self._album, self._partner, self._done = album, partner, done
        offer = swaps.offer(album, partner) if isinstance(partner, Rival) else None
        give, take = offer or ((), ())
        ours = sorted(album.cards, key=lambda card: (card not in give, -album.cards[card], card))
        worths: dict[str, int] = {}
        self._prices: dict[str, int] = {}
        if isinstance(partner, Rival):
            held = dict.fromkeys(album.rivals[partner.key].known, 1)  # A rival parts with one card at a time.
            worths = {card: swaps.worth(album, partner, [card]) for card in ours}
            self._prices = swaps.for_sale(album, partner)
        else:
            held = {card: copies for card, copies in partner.cards.items() if card in album.rarities}
        theirs = sorted(
            held, key=lambda card: (card not in take, card in album.cards, -album.rarities[card], card)
        )
        self._ours = _Side(album, album.name, {card: album.cards[card] for card in ours}, worths)
        self._theirs = _Side(album, partner.name, {card: held[card] for card in theirs}, self._prices)
        self._theirs.mark_gaps_of(album)
        if isinstance(partner, Album):
            self._ours.mark_gaps_of(partner)
        self._ours.picked.update(give)
        self._theirs.picked.update(take)
        self.rows = self._theirs
        self._said: Span = (self._opening(offer), "bold foreground")

    def _opening(self, offer: swaps.Swap | None) -> Message:
        partner = self._partner
        if not isinstance(partner, Rival):
            return Message("Tick the cards that each of you gives. You must both agree.")
        if offer:
            return partner.says(partner.offering)
        if not self._album.rivals[partner.key].will_swap:
            return partner.says(swaps.PLAY_FIRST)
        return partner.says(Message("Make me an offer. I count {cards} double.", cards=partner.fancy.label))

    @property
    def _swap(self) -> swaps.Swap:
        return swaps.Swap(tuple(self._ours.picked.elements()), tuple(self._theirs.picked.elements()))

    def body(self) -> Iterator[Widget]:
        yield Picture(self._draw, id="bargain")
        yield Horizontal(self._ours, self._theirs, id="body")

    def on_mount(self) -> None:
        for side in self._ours, self._theirs:
            side.show(0)
        self._turn_to(self._theirs)

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.height >= _TALL, "tall")

    def _draw(self, canvas: Canvas) -> None:
        album, partner, swap = self._album, self._partner, self._swap
        if canvas.height >= 20:
            canvas, table = canvas.split_y(-13)
            stars(table)
            for cards, half in zip(swap, table.split_x(table.width // 2), strict=True):
                self._draw_cards(half.inset(2, 1), cards)
            table.centre(table.height // 2, " ⇄ ", "bold primary")
        text = canvas.middle(min(canvas.width - 2, 100), 7)
        if isinstance(partner, Rival):
            face, text = text.split_x(FACE_WIDTH + 2)
            draw_face(face.split_x(FACE_WIDTH)[0], partner)
        inside = text.panel(ink=RIVAL_COLOURS[partner.key] if isinstance(partner, Rival) else "line")
        said, below = inside.split_y(2)
        said.paragraph(0, *self._said)
        if warning := self._warning():
            below.split_y(2)[0].paragraph(0, warning, "bold orange")
        elif swap.give and swap.take:
            below.split_y(2)[0].paragraph(0, words.swapped(album, swap))
        if isinstance(partner, Rival) and len(swap.take) == 1 and (price := self._prices.get(swap.take[0])):
            worth = swaps.worth(album, partner, swap.give)
            points = Message("Points given: {worth}. Points asked: {price}.", worth=worth, price=price)
            below.spans(0, 2, (points, "green" if worth >= price else "orange"))

    def _warning(self) -> Message | None:
        last = [card for card, picked in self._ours.picked.items() if picked == self._album.cards[card]]
        cards = counted(self._album.pack, last)
        return Message("That leaves you without {cards}.", cards=cards) if last else None

    def _draw_cards(self, canvas: Canvas, cards: tuple[str, ...]) -> None:
        """Overlapping, if they must."""
        step = min(17, (canvas.width - 16) // max(1, len(cards) - 1))
        left = (canvas.width - 16 - step * (len(cards) - 1)) // 2
        for index, card in enumerate(cards):
            draw_any_card(canvas.part(left + index * step, 0, 16, canvas.height), self._album, card)

    def _turn_to(self, side: _Side) -> None:
        self.rows = side
        for each in self._ours, self._theirs:
            each.set_class(each is not side, "idle")

    def action_left(self) -> None:
        self._turn_to(self._ours)

    def action_right(self) -> None:
        self._turn_to(self._theirs)

    def on_option_list_option_selected(self, event: ChoiceList.OptionSelected) -> None:
        event.prevent_default()
        assert isinstance(event.option_list, _Side)
        self._turn_to(event.option_list)
        self.action_tick()

    def action_tick(self) -> None:
        self.rows.tick(alone=self.rows is self._theirs and isinstance(self._partner, Rival))
        self._said = self._opening(None), "bold foreground"
        self.redraw()

    def action_choose(self) -> None:
        album, partner, swap = self._album, self._partner, self._swap
        doubt = None
        with self._saying_why_not():
            if not isinstance(partner, Rival):
                swaps.check_between(album, partner, swap)
                doubt = words.request_to_agree(partner, swap)
            elif swaps.answer(album, partner, swap).accepted and (warning := self._warning()):
                doubt = sentences(words.swapped(album, swap), warning)
            if doubt:
                self.app.confirm(Message("Swap"), doubt, Message("No"), Message("Yes, swap"), self._make)
            else:
                self._make()

    def _make(self) -> None:
        album, partner, swap = self._album, self._partner, self._swap
        with self._saying_why_not():
            if isinstance(partner, Rival):
                accepted, reason = swap_with_rival(album, partner, swap)
                said = partner.says(reason)
            else:
                swap_with_friend(album, partner, swap)
                accepted, said = True, words.swapped(album, swap)
            self._said = said, "bold orange"
            if accepted:
                self.action_back()
                self._done(swap, said)

    @contextmanager
    def _saying_why_not(self) -> Iterator[None]:
        try:
            yield
        except HolotableError as error:
            self._said = error.message, "bold red"
        self.redraw()
