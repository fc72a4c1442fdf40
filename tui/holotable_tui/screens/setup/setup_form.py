"""What every form for a new game has: who sits where, and which rules and pack they play by."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType

from holotable_core.albums.results import seat_for
from holotable_core.albums.rivals import RIVALS
from holotable_core.bots.players import guest_named, read_players
from holotable_core.bots.roster import BOTS
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Player
from holotable_core.engine.game import Option
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.pack import Pack
from holotable_core.engine.setup import check_name, read_options
from holotable_saves.errors import SaveError
from holotable_saves.packs.pack_files import read_pack_with_note
from holotable_saves.preferences.last_setup import LastSetup, last_setups, remember
from holotable_tui.drawing.bars import seat_colour
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.seating import draw_seating
from holotable_tui.input.keys import bind
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.form_page import FormPage
from holotable_tui.screens.setup.own_cards import PackFile, ask_pack
from holotable_tui.table.game_ui import GameUI
from holotable_tui.widgets.fields import ButtonField, Command, Field, SelectField

PERSON, GUEST = "person", "guest"
_ABOUT = {
    PERSON: Message("A person at this keyboard."),
    GUEST: Message("A friend on another machine."),
    "random": Message("A bot that chooses at random."),
    "padawan": Message("A bot with sensible rules of thumb."),
    "master": Message("A bot that thinks ahead, and sees only its own cards."),
    **dict.fromkeys(RIVALS, Message("A rival, who keeps the cards that they win.")),
}
_BOT_LABELS = {
    # Translators: this and the next two are who may take a seat. They also fill "Seat {bot}".
    "random": Message("bot:random"),
    "padawan": Message("bot:padawan"),
    "master": Message("bot:master"),
}


@dataclass
class Seat:
    kind: str
    name: str = ""  # Of the person, kept while a bot is tried in their place.
    collection: str = ""  # A file.
    for_keeps: bool = False

    @property
    def is_bot(self) -> bool:
        return self.kind not in (PERSON, GUEST)

    @property
    def typed(self) -> str:
        """As in a list of players."""
        bot = self.kind if self.kind in BOTS else "padawan"  # A list can't name a rival.
        return {PERSON: self.name, GUEST: f"guest:{self.name}"}.get(self.kind, f"bot:{bot}")


class SetupForm(FormPage):
    PEOPLE: ClassVar[tuple[str, ...]] = (PERSON,)  # The kinds of seat that it offers, besides bots.
    NEWCOMER: ClassVar[str] = "padawan"  # The kind of a seat that is added.
    START: ClassVar[Message] = Message("Start the game")

    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(choose=Message("Go"), up=Message("Choose"), left=Message("Change"), rules=Message("Rules"))
    ]

    def __init__(self, ui: GameUI, name: str, remembered_as: str) -> None:
        super().__init__()
        self._ui, self.game = ui, ui.game
        self.seats = [Seat(PERSON, name), Seat(self.NEWCOMER, _default_name(1))]
        self.options = self.game.default_options
        self._pack_file, self.pack = PackFile(), self.game.pack
        self._own_name, self._remembered_as = name, remembered_as
        with suppress(HolotableError):  # Whatever no longer fits stays as usual.
            self.recall(last_setups().get(remembered_as, LastSetup()))

    # For each form to give

    def last_fields(self) -> list[Field | str]:
        """Those after the game's options. `pack_field` belongs among them."""
        raise NotImplementedError

    def begin(self) -> None:
        raise NotImplementedError

    def more_for(self, seat: Seat) -> list[Item]:
        """What else a seat's menu offers."""
        return []

    # The answers

    def answers(self) -> LastSetup:
        # The owner's name is left blank, so that it follows the settings.
        typed = ["" if seat.typed == self._own_name else seat.typed for seat in self.seats]
        path, tab, planets = self._pack_file
        return LastSetup(tuple(typed), dict(self.options), path, tab=tab, planets=planets)

    def recall(self, answers: LastSetup) -> None:
        if len(answers.players) in self.game.seats:
            self.seats = [*map(self._seat_for, read_players(answers.players))]
        self.options |= read_options(self.game, answers.options)
        if answers.pack:
            pack, note = read_pack_with_note(Path(answers.pack), self.game, answers.tab, answers.planets)
            self._use_pack(pack, PackFile(answers.pack, answers.tab, answers.planets))
            self.app.tell(note)

    def _seat_for(self, player: Player) -> Seat:
        if player.bot:
            return Seat(player.bot)
        if GUEST in self.PEOPLE and (name := guest_named(player.name)):
            return Seat(GUEST, name)
        return Seat(PERSON, player.name or self._own_name)

    def players(self) -> tuple[Player, ...]:
        people = [seat.name for seat in self.seats if not seat.is_bot]

        def player(seat: Seat) -> str | Player:
            if seat.kind in RIVALS:
                return seat_for(RIVALS[seat.kind], people)
            return seat.typed if seat.is_bot else Player(seat.name)

        return read_players([*map(player, self.seats)])

    def rivals(self) -> Sequence[str]:
        """Those who may take a seat."""
        return ()

    # The form

    def form(self) -> list[Field | str]:
        most = self.game.seats[-1]
        self._seat_fields = [self._seat_field(index) for index in range(most)]
        self._add = Command(
            Message("+ Add a player"),
            Message("Up to {most} people and bots can play.", most=most),
            self._add_seat,
        )
        self._option_fields = {option.key: self._option_field(option) for option in self.game.options}
        self.pack_field = ButtonField(
            Message("Pack"), Message("Play with the built-in cards, or with your own."), self._ask_pack
        )
        return [
            Command(self.START, self._ui.pitch, self._start, "bold primary"),
            Message("Players"),
            *self._seat_fields,
            self._add,
            Message("House rules"),
            *self._option_fields.values(),
            *self.last_fields(),
        ]

    def _seat_field(self, index: int) -> SelectField[str]:
        return SelectField(
            _seat_label(index),
            "",
            _kinds(Seat(PERSON), index, self.PEOPLE, self.rivals()),
            partial(self.seat, index),
            f"bold {seat_colour(index)}",
            more=partial(self._seat_menu, index),
        )

    def _option_field(self, option: Option) -> SelectField[int | str]:
        stored: Sequence[int | str] = option.values
        values = list(zip(option.value_labels or map(str, stored), stored, strict=True))
        return SelectField(
            option.label or option.key.capitalize(),
            option.meaning,
            values,
            partial(self.options.__setitem__, option.key),
        )

    def show_values(self) -> None:
        more = Message("Press {key} for more.", key=self.app.key_names["choose"])
        for index, field in enumerate(self._seat_fields):
            field.display = index < len(self.seats)
            if field.display:
                seat = self.seats[index]
                field.show(seat.kind, _kinds(seat, index, self.PEOPLE, self.rivals()))
                field.meaning = sentences(_ABOUT.get(seat.kind), more)
        self._add.display = len(self.seats) < len(self._seat_fields)
        for name, option_field in self._option_fields.items():
            option_field.show(self.options[name])
        self.pack_field.show(self.pack.shown(self.pack.name))

    def draw_picture(self, canvas: Canvas) -> None:
        if canvas.height >= 30:
            poster, canvas = canvas.split_y(canvas.height * 2 // 5)
            self._ui.poster(poster)
        draw_seating(canvas, self.players())

    # Seats

    def _add_seat(self) -> None:
        if len(self.seats) < len(self._seat_fields):
            self.seats.append(Seat(self.NEWCOMER, _default_name(len(self.seats))))
            self.show_values()
            self.set_focus(self._seat_fields[len(self.seats) - 1])
            self.redraw()

    def seat(self, index: int, kind: str) -> None:
        seat = self.seats[index]
        seat.kind, seat.name = kind, seat.name or _default_name(index)
        seat.for_keeps &= kind == PERSON
        people = [each for each in self.seats if each.kind == PERSON]
        if kind in RIVALS and people and not any(each.for_keeps for each in people):
            people[0].for_keeps = True  # Rivals play for nothing less.
        self.redraw()

    def _seat_menu(self, index: int) -> None:
        seat = self.seats[index]
        naming = Message("Seat a person") if seat.is_bot else Message("Change the name")
        items: list[Item] = [(naming, partial(self._ask_name, index))]
        items += [
            (Message("Seat {bot}", bot=_bot_label(bot)), partial(self.seat, index, bot))
            for bot in BOTS
            if bot != seat.kind
        ]
        items += self.more_for(seat)
        if len(self.seats) > self.game.seats[0]:
            items.append((Message("Remove this seat"), partial(self._remove_seat, index)))
        self.app.menu(
            _seat_label(index), Message("{player} sits here.", player=self.players()[index].name), items
        )

    def _remove_seat(self, index: int) -> None:
        del self.seats[index]
        self.set_focus(self._seat_fields[min(index, len(self.seats) - 1)])
        self.redraw()

    def _ask_name(self, index: int) -> None:
        def accept(name: str) -> None:
            check_name(Message("The name"), name)
            seat = self.seats[index]
            seat.kind, seat.name = self.PEOPLE[-1] if seat.is_bot else seat.kind, name

        self.app.question(
            _seat_label(index), Message("Who sits here?"), accept, shown_name(self.seats[index].name)
        )

    # The rest

    def _use_pack(self, pack: Pack, file: PackFile) -> None:
        self.pack = pack
        self._pack_file = file._replace(path=str(Path(file.path).absolute())) if file.path else file

    def _ask_pack(self) -> None:
        text = Message(
            "{question} Leave it empty for the built-in pack.\nTo make one: {command}",
            question=Message("Which TOML file or spreadsheet?")
            if self.pack.collectable()
            else Message("Which TOML file?"),
            command=f"holotable pack export {self.game.name} --output mine.toml",
        )
        ask_pack(self.app, Message("A pack"), text, self.game, self._use_pack, self._pack_file.path)

    def action_rules(self) -> None:
        self.app.open_rules(self.game)

    def _start(self) -> None:
        with self.app.reporting(Message("The game can't begin")):
            self.begin()
            try:
                remember(self._remembered_as, self.answers())
            except SaveError as error:
                self.app.tell(
                    Message(
                        "These choices won't be remembered for the next game. {reason}", reason=error.message
                    )
                )


def _seat_label(index: int) -> Message:
    return Message("Seat {number}", number=index + 1)


def _default_name(index: int) -> str:
    """It goes into the log, so it is the same in every language."""
    return f"Player {index + 1}"


def _bot_label(bot: str) -> str:
    return _BOT_LABELS.get(bot, f"bot:{bot}")


def _kinds(seat: Seat, index: int, people: Sequence[str], rivals: Sequence[str]) -> list[tuple[str, str]]:
    """Who may sit there, each with a label."""
    name = shown_name(seat.name or _default_name(index))
    labels = {kind: Message("{player} (guest)", player=name) if kind == GUEST else name for kind in people}
    labels |= {bot: _bot_label(bot) for bot in BOTS}
    labels |= {key: Message("{rival} (rival)", rival=RIVALS[key].name) for key in rivals}
    if seat.for_keeps and seat.collection:
        labels[seat.kind] = Message("{player}, new album", player=labels[seat.kind])
    elif seat.for_keeps:
        labels[seat.kind] = Message("{player}, for keeps", player=labels[seat.kind])
    elif seat.collection:
        labels[seat.kind] = Message("{player}, own cards", player=labels[seat.kind])
    return [(label, kind) for kind, label in labels.items()]
