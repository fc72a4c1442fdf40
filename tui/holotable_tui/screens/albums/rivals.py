"""The rivals: who they are, how they play, and what they are known to hold."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual.containers import Horizontal
from textual.widget import Widget

from holotable_core.albums import swaps
from holotable_core.albums.album import Album
from holotable_core.albums.rivals import RIVALS, Rival
from holotable_core.engine.messages import Message, plural, sentences
from holotable_play.words import albums as words
from holotable_play.words.phrases import counted
from holotable_tui.albums.faces import FACE_HEIGHT, FACE_WIDTH, RIVAL_COLOURS, draw_face
from holotable_tui.albums.pockets import draw_any_card
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.lettering import headline
from holotable_tui.drawing.sky import landscape
from holotable_tui.games.defi.cards import draw_back
from holotable_tui.input.keys import bind
from holotable_tui.screens.list_page import ListPage
from holotable_tui.widgets.choice_list import ChoiceList, LazyRow
from holotable_tui.widgets.picture import Picture

_RIVALS = list(RIVALS.values())


class RivalsScreen(ListPage):
    BINDINGS = bind(choose=Message("Play"), up=Message("Choose"), swap=Message("Swap"))
    MEANINGS: ClassVar[dict[str, str]] = {"choose": Message("Play this rival for keeps")}

    rows: ChoiceList

    def __init__(self, album: Album, play: Callable[[Rival], None], swap: Callable[[Rival], None]) -> None:
        super().__init__()
        self.title = Message("{player}'s album · rivals", player=album.name)
        self.rows = ChoiceList("rivals", "panel")
        self._album, self._play, self._swap = album, play, swap

    def body(self) -> Iterator[Widget]:
        yield Horizontal(self.rows, Picture(self._draw), id="body")

    def on_mount(self) -> None:
        rows = [LazyRow(partial(self._row, index), lambda width: 2) for index in range(len(_RIVALS))]
        self.rows.fill(
            [each for row in rows for each in (row, None)][:-1], _RIVALS.index(self._album.next_rival)
        )

    def _row(self, index: int, width: int) -> list[list[Span]]:
        rival = _RIVALS[index]
        standing = self._album.rivals[rival.key]
        score = words.score_against(standing.games, standing.wins)
        name = (f"{rival.name:<10}", f"bold {RIVAL_COLOURS[rival.key]}")
        return [
            [(f"{index + 1} ", "muted"), name, ("★" * (index + 1), "gold")],
            [("  ", "muted"), (score, "muted")],
        ]

    def digits(self) -> str:
        return "123456"

    def action_choose(self) -> None:
        self._play(_RIVALS[self.rows.cursor])

    def action_swap(self) -> None:
        self.action_back()
        self._swap(_RIVALS[self.rows.cursor])

    def _draw(self, canvas: Canvas) -> None:
        album, rival = self._album, _RIVALS[self.rows.cursor]
        colour, standing, scale = RIVAL_COLOURS[rival.key], album.rivals[rival.key], 1 + (canvas.height >= 34)
        inside = canvas.panel(rival.name, colour)
        top, below = inside.split_y(FACE_HEIGHT * scale + 1)
        face, beside = top.split_y(-1)[0].split_x((FACE_WIDTH + 2) * scale)
        landscape(face.split_x(-1)[0], colour, rival.name)
        draw_face(face.split_x(-1)[0], rival)
        if scale > 1:
            name, beside = beside.split_y(7)
            headline(name, rival.name, colour)
        y = beside.paragraph(1, rival.about, centred=scale > 1)
        beside.paragraph(
            y + 1, Message("“{line}”", line=rival.greetings[0]), f"italic {colour}", centred=scale > 1
        )
        y = below.paragraph(0, rival.habit, "bold foreground")
        size = plural(
            "{rival} has {count} card.",
            "{rival} has {count} cards.",
            standing.cards.total(),
            rival=rival.name,
        )
        fancy = Message("In a swap, {cards} count double.", cards=rival.fancy.label)
        y = below.paragraph(y + 1, sentences(size, fancy), "muted")
        if offer := swaps.offer(album, rival):
            y = below.paragraph(y + 1, words.offered(album, rival, offer), "green")
        known = set(standing.known)
        if wanted := sorted(known - album.cards.keys(), key=lambda card: (-album.rarities[card], card)):
            text = Message(
                "{rival} has cards that you lack: {cards}.",
                rival=rival.name,
                cards=counted(album.pack, wanted),
            )
            y = below.paragraph(y + 1, text, "teal")
        unknown = sum(copies for card, copies in standing.cards.items() if card not in known)
        if (shelf := below.split_y(y + 1)[1]).height >= 9:
            self._draw_cards(shelf.middle(shelf.width, 11), wanted, unknown)

    def _draw_cards(self, canvas: Canvas, wanted: list[str], unknown: int) -> None:
        """Those that the album lacks, and then the backs of some that haven't been seen."""
        count = min(len(wanted) + unknown, canvas.width // 17)
        for index, place in enumerate(canvas.columns(count, 16)):
            if index < len(wanted):
                draw_any_card(place, self._album, wanted[index])
            else:
                draw_back(place)
