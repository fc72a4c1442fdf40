"""The binder's screen, from which all of playing for keeps is reached."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from holotable_core.albums import orders
from holotable_core.albums.album import Album, Move
from holotable_core.albums.rivals import RIVALS, Rival
from holotable_core.albums.swaps import Swap
from holotable_core.defi import DEFI
from holotable_core.defi.pack import DefiPack
from holotable_core.engine.messages import NO_MESSAGE, Message, sentences
from holotable_core.engine.pack import Pack
from holotable_play.host.new_game import begin_against
from holotable_play.words import albums as words
from holotable_play.words.orders import delivered
from holotable_play.words.phrases import counted
from holotable_replays.auditing.albums import audit_album
from holotable_saves.albums import changes
from holotable_saves.albums.game_logs import GameLogs
from holotable_saves.albums.stored import Albums
from holotable_saves.errors import FileError
from holotable_saves.library.saved_games import is_in_library
from holotable_saves.preferences.settings import Settings
from holotable_tui.albums.binder import Binder
from holotable_tui.albums.latest import latest_album
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.input.keys import bind
from holotable_tui.screens.albums.choosing import offer_albums
from holotable_tui.screens.albums.news import NewsScreen
from holotable_tui.screens.albums.ordering import offer_orders
from holotable_tui.screens.albums.rivals import RivalsScreen
from holotable_tui.screens.albums.swap import SwapScreen
from holotable_tui.screens.canvas_page import CanvasPage
from holotable_tui.screens.dialogs import Item

_MOST_LISTED = 200  # Lines of a card's history, or problems of an audit.


class BinderScreen(CanvasPage):
    """The first owner's album, after all the owners' packets. With no owner, it is the one played last."""

    BINDINGS = bind(
        next_game=Message("Play"),
        rivals=Message("Rivals"),
        swap=Message("Swap"),
        order=Message("Order"),
        albums=Message("Albums"),
        choose=Message("History"),
        variations=Message("Variations"),
        audit=Message("Audit"),
    )
    MEANINGS: ClassVar[dict[str, str]] = {
        "choose": Message("Read the card's history, and open its games"),
        "audit": Message("Audit the album"),
        "page_up": Message("Turn back a page"),
        "page_down": Message("Turn the page"),
    }

    def __init__(self, owners: Sequence[str] = (), pack: Pack | None = None) -> None:
        super().__init__()
        if not owners and (latest := latest_album(self.app.settings.name)):
            owners, pack = [latest.name], latest.pack
        name, *self._just_played = owners or [self.app.settings.name]
        self._said: Message | None = None
        pack = pack or DEFI.pack
        assert isinstance(pack, DefiPack)
        self._read(name, pack)

    def _read(self, name: str, pack: DefiPack) -> None:
        """An album is empty until its first game, which also settles its rivals' cards."""
        albums = changes.open_albums()
        stored = albums.get(name, pack)
        self._open_log = stored.open_log if stored else None
        self.album = stored.album if stored else Album.start(name, pack, "")
        self._friends = list(albums.friends_of(self.album)) if stored else []
        self._problems = [*(stored.problems() if stored else ()), *albums.problems]
        self._binder, self._offers = Binder(self.album, self._friends), words.offers(self.album)
        self.cursor = min(self.cursor, self.count() - 1)

    def on_mount(self) -> None:
        self._show_news()

    def _show_news(self) -> None:
        friends = [each for each in self._friends if each.name in self._just_played]
        if albums := [each for each in (self.album, *friends) if each.has_news]:
            if self.album.unopened and (card := self.album.unopened[-1].best) in self._binder.cards:
                self.cursor = self._binder.cards.index(card)
            self.app.push_screen(NewsScreen(albums))
        self._just_played = []

    def _show(self, name: str, pack: DefiPack, said: Message | None = None) -> None:
        with self.app.reporting(Message("This album can't be opened")):
            self._read(name, pack)
            self._said = said
            self._show_news()
            self.redraw()

    # Drawing

    def heading(self) -> str:
        return words.title(self.album)

    def status(self) -> list[Span]:
        return [(words.record(self.album.games, self.album.wins), "muted")] * bool(self.album.games)

    def draw(self, canvas: Canvas) -> None:
        self._binder.draw(canvas, self.cursor, self._footer(), self.app.key_names["variations"])

    def _footer(self) -> list[Span]:
        album, keys, problems = self.album, self.app.key_names, self._problems
        key = keys["next_game"]
        step = Message("Press {key} to play {rival}.", key=key, rival=album.next_rival.name)
        if self._open_log:
            step = Message("Press {key} to finish your game. It counts once it ends.", key=key)
        if self._offers:
            card = counted(album.pack, next(iter(self._offers.values())).take)
            rival = RIVALS[next(iter(self._offers))].name
            offer = Message(
                "{rival} offers you {card}: press {key}.", rival=rival, card=card, key=keys["swap"]
            )
            step = sentences(offer, step)
        elif orders.can_order(album):
            order = Message("Your doubles can pay for a mail order: press {key}.", key=keys["order"])
            step = sentences(order, step)
        if self._said:
            return [(self._said, "green"), (step, "bold primary")]
        if problems:
            more = Message("Press {key} for the audit.", key=keys["audit"])
            return [(sentences(problems[0], more), "bold red"), (step, "bold primary")]
        if not album.exists:
            about = Message("Fill this album by winning cards, opening packets and swapping doubles.")
            real = Message("To start from real cards, press {key}.", key=keys["albums"])
            return [(about, "foreground"), (sentences(step, real), "bold primary")]
        return [
            *[(words.completion(album), "gold")] * (album.completed_after is not None),
            (step, "bold primary"),
        ]

    # Leafing through

    def count(self) -> int:
        return len(self._binder.cards)

    action_turn_to = CanvasPage.point

    def action_up(self) -> None:
        self._by_rows(-1)

    def action_down(self) -> None:
        self._by_rows(1)

    def _by_rows(self, by: int) -> None:
        sheet = self._binder.sheet_of(self.cursor)
        last_row = (len(sheet.cards) - 1) // sheet.columns
        if 0 <= (self.cursor - sheet.cards.start) // sheet.columns + by <= last_row:
            self.point(min(sheet.cards[-1], self.cursor + by * sheet.columns))
        else:
            self.roll(by)

    def action_page_up(self) -> None:
        self.roll(-1)

    def action_page_down(self) -> None:
        self.roll(1)

    def roll(self, by: int) -> None:
        """Turn the page."""
        sheets = self._binder.sheets
        self.point(sheets[(sheets.index(self._binder.sheet_of(self.cursor)) + by) % len(sheets)].cards.start)

    def action_variations(self) -> None:
        self._open_at(self._binder.cards[self.cursor], variations=not self._binder.variations)

    def _open_at(self, card: str, *, variations: bool) -> None:
        self._binder = binder = Binder(self.album, self._friends, variations=variations)
        self.point(binder.cards.index(card) if card in binder.cards else 0)

    def action_choose(self) -> None:
        card = self._binder.cards[self.cursor]
        moves = self.album.history.get(card, [])[: -_MOST_LISTED - 1 : -1]
        items: list[Item] = [(words.told(move), partial(self._watch, move)) for move in moves]
        text = NO_MESSAGE if moves else Message("You have never had this card.")
        if any(move.game for move in moves):
            text = Message("Choose a game to watch it.")
        if not self._binder.variations and (holders := self._binder.holders.get(card)):
            text = sentences(words.held_by(holders, too=card in self.album.cards), text)
            items += [
                (Message("Play {rival} for keeps", rival=rival.name), partial(self._play, rival))
                for rival in RIVALS.values()
                if card not in self.album.cards and card in self.album.rivals[rival.key].known
            ]
        self.app.menu(self.album.pack.shown(card), text, items)

    def _watch(self, move: Move) -> None:
        with self.app.reporting(Message("This game can't be opened")):
            if not move.game:
                self.app.tell(Message("Only a game has a replay."))
            elif path := (logs := GameLogs()).paths.get(move.game):
                self.app.watch_log(path)
            elif problem := logs.problem(move.game):
                raise FileError(problem)

    # Playing, swapping and ordering

    def action_next_game(self) -> None:
        self._play(self.album.next_rival)

    def _play(self, rival: Rival) -> None:
        """An album keeps its name, so someone who has yet to give theirs is asked first."""

        def begin() -> None:
            self._show(self.app.settings.name, self.album.pack)
            self._begin(rival)

        if self.album.exists or self.album.name != Settings().name:
            self._begin(rival)
        else:
            self.app.ask_own_name(Message("Whose album is it?"), begin)

    def _begin(self, rival: Rival) -> None:
        path = self._open_log
        with self.app.reporting(Message("The game can't begin")):
            if path and is_in_library(path):
                self.app.resume(path)
            else:
                self.app.open_table(begin_against(self.album, rival))

    def action_rivals(self) -> None:
        self.app.push_screen(RivalsScreen(self.album, self._play, self._swap_with))

    def action_swap(self) -> None:
        album = self.album
        items: list[Item] = [
            (words.offered(album, RIVALS[key], swap), partial(self._swap_with, RIVALS[key]))
            for key, swap in self._offers.items()
        ]
        willing = [
            RIVALS[key] for key, each in album.rivals.items() if each.will_swap and key not in self._offers
        ]
        partners: list[Rival | Album] = [*willing, *[each for each in self._friends if each.cards]]
        items += [
            (Message("Propose a swap to {player}", player=each.name), partial(self._swap_with, each))
            for each in partners
        ]
        if len(items) == 1:
            items[0][1]()
        elif items:
            self.app.menu(Message("Swap"), Message("Each rival makes one swap after each game."), items)
        else:
            self.app.tell(Message("Nobody will swap just now. A rival makes one swap after each game."))

    def _swap_with(self, partner: Rival | Album) -> None:
        def done(swap: Swap, said: Message) -> None:
            self._show(self.album.name, self.album.pack, said)
            self._open_at(swap.take[0], variations=False)

        self.app.push_screen(SwapScreen(self.album, partner, done))

    def action_order(self) -> None:
        def done(order: orders.Order) -> None:
            self._show(self.album.name, self.album.pack, delivered(self.album, order))
            self._open_at(order.card, variations=order.variation)

        here = orders.Order(self._binder.cards[self.cursor], self._binder.variations)
        with self.app.reporting(Message("This album can't be opened")):
            self._read(self.album.name, self.album.pack)  # Another window may have spent some doubles.
            self._open_at(here.card, variations=here.variation)
            offer_orders(self.app, self.album, here, done)

    def action_albums(self) -> None:
        with self.app.reporting(Message("Albums")):
            offer_albums(self.app, self.album, self._show)

    def action_audit(self) -> None:
        with self.app.reporting(Message("Audit")):
            albums = Albums()
            lines = [Message("This album has no games yet.")]
            if stored := albums.get(self.album.name, self.album.pack):
                report = audit_album(stored, albums)
                lines = [report.verdict, *report.problems[:_MOST_LISTED], *report.notes]
            text = Message("{lines:\n}", lines=(*lines, *albums.problems))
            items: list[Item] = [(Message("OK"), lambda: None)]
            if stored and stored.strays:
                items.append((Message("Set aside the games that don't count"), self._set_aside))
            self.app.menu(Message("Audit"), text, items)

    def _set_aside(self) -> None:
        with self.app.reporting(Message("Audit")):
            self._show(self.album.name, self.album.pack, words.set_aside(changes.set_aside(self.album)))
