"""Setting up a game: who sits where, and what they play by."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType

from holotable_core.bots.players import read_players
from holotable_core.bots.roster import BOTS
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Player
from holotable_core.engine.game import Option
from holotable_core.engine.setup import check_name, check_text, read_options
from holotable_core.engine.text import MAX_SENTENCE
from holotable_saves.errors import SaveError
from holotable_saves.live.new_game import begin_game
from holotable_saves.packs.collections import read_collection
from holotable_saves.packs.pack_files import read_pack_with_note
from holotable_saves.preferences.last_setup import LastSetup, last_setups, remember
from holotable_tui.drawing.bars import seat_colour
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.seating import draw_seating
from holotable_tui.input.keys import bind
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.dials import Dial, DialPage, turned
from holotable_tui.table.game_ui import GameUI

_PERSON = "person"
_ABOUT = {
    _PERSON: "A person at this keyboard.",
    "random": "A bot that does anything at all.",
    "padawan": "A bot with sensible rules of thumb.",
    "master": "A bot that thinks ahead, and sees only its own cards.",
}


@dataclass
class _Seat:
    kind: str
    name: str = ""  # Of the person, kept while a bot is tried in their place.
    collection: str = ""  # A file.
    for_keeps: bool = False


class NewGameScreen(DialPage):
    BINDINGS: ClassVar[list[BindingType]] = [*bind(choose="Go", up="Choose", left="Change", rules="Rules")]

    def __init__(self, ui: GameUI, name: str) -> None:
        super().__init__()
        self.title = f"{ui.game.title} · new game"
        self._ui, self._game = ui, ui.game
        self._seats = [_Seat(_PERSON, name), _Seat("padawan")]
        self._options = self._game.default_options
        self._pack_file, self._pack = "", self._game.pack
        self._seed = ""
        self._take_backs: bool | None = None
        self._own_name = name
        with suppress(HolotableError):  # Whatever no longer fits stays as usual.
            self._recall(last_setups().get(self._game.name, LastSetup()))

    def _recall(self, answers: LastSetup) -> None:
        if len(answers.players) in self._game.seats:
            players = read_players(answers.players)
            self._seats = [
                _Seat(each.bot or _PERSON, "" if each.bot else each.name or self._own_name)
                for each in players
            ]
        self._options |= read_options(self._game, answers.options)
        self._use_pack(answers.pack)

    def _players(self) -> tuple[Player, ...]:
        return read_players(
            [Player(seat.name) if seat.kind == _PERSON else f"bot:{seat.kind}" for seat in self._seats]
        )

    def dials(self) -> list[Dial]:
        dials = [Dial("Start the game", "", self._ui.pitch, press=self._start, ink="bold primary")]
        dials += [self._seat_dial(index, player) for index, player in enumerate(self._players())]
        if len(self._seats) < self._game.seats[-1]:
            meaning = f"Up to {self._game.seats[-1]} can play, people and bots."
            dials.append(Dial("+ Add a player", "", meaning, press=self._add_seat))
        house = [
            *map(self._option_dial, self._game.options),
            self._take_back_dial(),
            Dial("Pack", self._pack.name, "The cards to play with: ours, or your own.", press=self._ask_pack),
            Dial("Seed", self._seed or "random", "The same seed gives the same dice.", press=self._ask_seed),
        ]
        return [*dials, house[0]._replace(section="House rules"), *house[1:]]

    def _take_back_dial(self) -> Dial:
        def turn(by: int) -> None:
            self._take_backs = not on

        alone = sum(seat.kind == _PERSON for seat in self._seats) == 1
        usual = alone and not any(seat.for_keeps for seat in self._seats)
        on = usual if self._take_backs is None else self._take_backs
        return Dial("Take-backs", "on" if on else "off", "Whether a person may undo a choice.", turn)

    def _seat_dial(self, index: int, player: Player) -> Dial:
        seat = self._seats[index]
        extra = ", for keeps" if seat.for_keeps else ", own cards" if seat.collection else ""
        more = "names, collections and albums" if self._pack.collectable() else "names"
        return Dial(
            f"Seat {index + 1}",
            (player.name if seat.kind == _PERSON else f"bot:{seat.kind}") + extra,
            f"{_ABOUT[seat.kind]} Choose the seat for {more}.",
            partial(self._turn_seat, index),
            partial(self._seat_menu, index, player.name),
            f"bold {seat_colour(index)}",
            "" if index else "Players",
        )

    def _option_dial(self, option: Option) -> Dial:
        def turn(by: int) -> None:
            values: Sequence[int | str] = option.values
            self._options[option.key] = turned(values, self._options[option.key], by)

        return Dial(option.key.title(), str(self._options[option.key]), option.meaning, turn)

    # Seats

    def _add_seat(self) -> None:
        self._seats.append(_Seat("padawan"))
        self.redraw()

    def _turn_seat(self, index: int, by: int) -> None:
        self._seat(index, turned([_PERSON, *BOTS], self._seats[index].kind, by))

    def _seat(self, index: int, kind: str) -> None:
        seat = self._seats[index]
        seat.kind, seat.name = kind, seat.name or f"Player {index + 1}"
        seat.for_keeps &= kind == _PERSON

    def _seat_menu(self, index: int, name: str) -> None:
        seat = self._seats[index]
        items: list[Item] = [
            ("Change the name" if seat.kind == _PERSON else "Seat a person", partial(self._ask_name, index))
        ]
        items += [(f"Seat bot:{bot}", partial(self._seat, index, bot)) for bot in BOTS if bot != seat.kind]
        if self._pack.collectable():
            items.append(("Bring a collection from a file…", partial(self._ask_collection, seat)))
            if seat.kind == _PERSON:
                label = "Stop playing for keeps" if seat.for_keeps else "Play for keeps, from their album"
                items.append((label, partial(self._toggle_keeps, seat)))
        if len(self._seats) > self._game.seats[0]:
            items.append(("Remove this seat", partial(self._seats.pop, index)))
        self.app.menu(f"Seat {index + 1}", f"{name} sits here.", items)

    def _toggle_keeps(self, seat: _Seat) -> None:
        seat.for_keeps, seat.collection, self._take_backs = not seat.for_keeps, "", None

    def _ask_name(self, index: int) -> None:
        def accept(name: str) -> None:
            check_name("The name", name)
            self._seats[index].kind, self._seats[index].name = _PERSON, name

        self.app.question(f"Seat {index + 1}", "Who sits here?", accept, self._seats[index].name)

    def _ask_collection(self, seat: _Seat) -> None:
        def accept(file: str) -> None:
            if file:
                read_collection(Path(file), self._pack)
            seat.collection, seat.for_keeps = file, False

        text = "Which file lists their cards, one name a line? Leave it empty to be dealt cards."
        self.app.question("A collection", text, accept, seat.collection, path=True)

    # The rest

    def _use_pack(self, file: str) -> None:
        self._pack, note = read_pack_with_note(Path(file), self._game) if file else (self._game.pack, "")
        self.app.tell(note)
        self._pack_file = str(Path(file).absolute()) if file else ""

    def _ask_pack(self) -> None:
        kinds = "TOML file or spreadsheet" if self._pack.collectable() else "TOML file"
        text = f"Which {kinds}? Leave it empty to use ours.\n"
        text += f"To make one: holotable pack export {self._game.name} --output mine.toml"
        self.app.question("A pack", text, self._use_pack, self._pack_file, path=True)

    def _ask_seed(self) -> None:
        def accept(seed: str) -> None:
            check_text("The seed", seed or "random", MAX_SENTENCE)
            self._seed = seed

        self.app.question(
            "The seed", "Any text. Leave it empty for dice that nobody chose.", accept, self._seed
        )

    def action_rules(self) -> None:
        self.app.open_rules(self._game)

    def _start(self) -> None:
        players = self._players()
        seats = list(zip(self._seats, players, strict=True))
        with self.app.reporting("The game can't begin"):
            open_game = begin_game(
                self._game,
                players,
                seed=self._seed or None,
                options=self._options,
                pack=self._pack,
                collections={
                    p.name: read_collection(Path(s.collection), self._pack) for s, p in seats if s.collection
                },
                albums=[player.name for seat, player in seats if seat.for_keeps],
                take_backs=self._take_backs,
            )
            # The owner's name is left blank, so that it follows the settings.
            typed = [f"bot:{p.bot}" if p.bot else "" if p.name == self._own_name else p.name for p in players]
            self.app.open_table(open_game)
            try:
                remember(self._game.name, LastSetup(tuple(typed), self._options, self._pack_file))
            except SaveError as error:
                self.app.tell(f"These choices won't be remembered for the next game. {error}")

    def draw_picture(self, canvas: Canvas) -> None:
        if canvas.height >= 30:
            poster, canvas = canvas.split_y(canvas.height * 2 // 5)
            self._ui.poster(poster)
        draw_seating(canvas, self._players())
