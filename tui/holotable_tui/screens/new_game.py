"""Setting up a game: who sits where, and which rules they play by."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace
from textual.binding import BindingType

from holotable_core.bots.players import read_players
from holotable_core.bots.roster import BOTS
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Dice, Player, Stake
from holotable_core.engine.game import Option
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.setup import check_name, check_text, read_options, usual_take_backs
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
from holotable_tui.screens.form_page import FormPage
from holotable_tui.table.game_ui import GameUI
from holotable_tui.widgets.fields import ButtonField, Command, Field, SelectField

_PERSON = "person"
_ABOUT = {
    _PERSON: Message("A person at this keyboard."),
    "random": Message("A bot that chooses at random."),
    "padawan": Message("A bot with sensible rules of thumb."),
    "master": Message("A bot that thinks ahead, and sees only its own cards."),
}
_BOT_LABELS = {
    # Translators: this and the next two are who may take a seat. They also fill "Seat {bot}".
    "random": Message("bot:random"),
    "padawan": Message("bot:padawan"),
    "master": Message("bot:master"),
}
_DICE: list[tuple[str, Dice]] = [(Message("rolled for you"), "seed"), (Message("real dice"), "real")]


@dataclass
class _Seat:
    kind: str
    name: str = ""  # Of the person, kept while a bot is tried in their place.
    collection: str = ""  # A file.
    for_keeps: bool = False


class NewGameScreen(FormPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(choose=Message("Go"), up=Message("Choose"), left=Message("Change"), rules=Message("Rules"))
    ]

    def __init__(self, ui: GameUI, name: str) -> None:
        super().__init__()
        self.title = Message("{game} · new game", game=ui.game.title)
        self._ui, self._game = ui, ui.game
        self._seats = [_Seat(_PERSON, name), _Seat("padawan")]
        self._options = self._game.default_options
        self._pack_file, self._pack = "", self._game.pack
        self._seed = ""
        self._dice: Dice = "seed"
        self._take_backs: bool | None = None  # Until someone chooses, it follows the players.
        self._own_name = name
        with suppress(HolotableError):  # Whatever no longer fits stays as usual.
            self._recall(last_setups().get(self._game.name, LastSetup()))

    def _recall(self, answers: LastSetup) -> None:
        self._dice = answers.dice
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

    # The form

    def form(self) -> list[Field | str]:
        most = self._game.seats[-1]
        self._seat_fields = [self._seat_field(index) for index in range(most)]
        self._add = Command(
            Message("+ Add a player"),
            Message("Up to {most} people and bots can play.", most=most),
            self._add_seat,
        )
        self._option_fields = {option.key: self._option_field(option) for option in self._game.options}
        self._take_backs_field = SelectField(
            Message("Take-backs"),
            Message("With take-backs on, a person may undo a choice."),
            [(Message("on"), True), (Message("off"), False)],
            partial(setattr, self, "_take_backs"),
        )
        self._dice_field = SelectField(
            Message("Dice"),
            Message("The computer rolls, or you roll and spin for real and type in every result."),
            _DICE,
            partial(setattr, self, "_dice"),
        )
        self._pack_field = ButtonField(
            Message("Pack"), Message("Play with the built-in cards, or with your own."), self._ask_pack
        )
        self._seed_field = ButtonField(
            Message("Seed"),
            Message("The same seed gives the same cards and the same computer rolls."),
            self._ask_seed,
        )
        return [
            Command(Message("Start the game"), self._ui.pitch, self._start, "bold primary"),
            Message("Players"),
            *self._seat_fields,
            self._add,
            Message("House rules"),
            *self._option_fields.values(),
            self._take_backs_field,
            self._dice_field,
            self._pack_field,
            self._seed_field,
        ]

    def _seat_field(self, index: int) -> SelectField[str]:
        return SelectField(
            _seat_label(index),
            "",
            _kinds(_Seat(_PERSON), index),
            partial(self._seat, index),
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
            partial(self._options.__setitem__, option.key),
        )

    def show_values(self) -> None:
        key, players = self.app.key_names["choose"], self._players()
        more = Message("Press {key} for more.", key=key)
        for index, field in enumerate(self._seat_fields):
            field.display = index < len(self._seats)
            if field.display:
                seat = self._seats[index]
                field.show(seat.kind, _kinds(seat, index))
                field.meaning = sentences(_ABOUT.get(seat.kind), more)
        self._add.display = len(self._seats) < len(self._seat_fields)
        for name, option_field in self._option_fields.items():
            option_field.show(self._options[name])
        # Their albums are read only when the game begins. Here it matters only who has one.
        staked = [
            replace(player, album=Stake(player.name, "")) if seat.for_keeps else player
            for seat, player in zip(self._seats, players, strict=True)
        ]
        self._take_backs_field.show(
            usual_take_backs(staked) if self._take_backs is None else self._take_backs
        )
        self._dice_field.show(self._dice)
        self._pack_field.show(self._pack.shown(self._pack.name))
        self._seed_field.show(self._seed or Message("random"))

    def draw_picture(self, canvas: Canvas) -> None:
        if canvas.height >= 30:
            poster, canvas = canvas.split_y(canvas.height * 2 // 5)
            self._ui.poster(poster)
        draw_seating(canvas, self._players())

    # Seats

    def _add_seat(self) -> None:
        if len(self._seats) < len(self._seat_fields):
            self._seats.append(_Seat("padawan"))
            self.show_values()
            self.set_focus(self._seat_fields[len(self._seats) - 1])
            self.redraw()

    def _seat(self, index: int, kind: str) -> None:
        seat = self._seats[index]
        seat.kind, seat.name = kind, seat.name or _default_name(index)
        seat.for_keeps &= kind == _PERSON
        self.redraw()

    def _seat_menu(self, index: int) -> None:
        seat = self._seats[index]
        naming = Message("Change the name") if seat.kind == _PERSON else Message("Seat a person")
        items: list[Item] = [(naming, partial(self._ask_name, index))]
        items += [
            (Message("Seat {bot}", bot=_bot_label(bot)), partial(self._seat, index, bot))
            for bot in BOTS
            if bot != seat.kind
        ]
        if self._pack.collectable():
            items.append((Message("Bring a collection from a file…"), partial(self._ask_collection, seat)))
            if seat.for_keeps:
                items.append((Message("Stop playing for keeps"), partial(self._toggle_keeps, seat)))
            elif seat.kind == _PERSON:
                items.append((Message("Play for keeps, from their album"), partial(self._toggle_keeps, seat)))
        if len(self._seats) > self._game.seats[0]:
            items.append((Message("Remove this seat"), partial(self._remove_seat, index)))
        self.app.menu(
            _seat_label(index), Message("{player} sits here.", player=self._players()[index].name), items
        )

    def _remove_seat(self, index: int) -> None:
        del self._seats[index]
        self.set_focus(self._seat_fields[min(index, len(self._seats) - 1)])
        self.redraw()

    def _toggle_keeps(self, seat: _Seat) -> None:
        seat.for_keeps, seat.collection, self._take_backs = not seat.for_keeps, "", None
        self.redraw()

    def _ask_name(self, index: int) -> None:
        def accept(name: str) -> None:
            check_name(Message("The name"), name)
            self._seats[index].kind, self._seats[index].name = _PERSON, name

        self.app.question(
            _seat_label(index), Message("Who sits here?"), accept, shown_name(self._seats[index].name)
        )

    def _ask_collection(self, seat: _Seat) -> None:
        def accept(file: str) -> None:
            if file:
                read_collection(Path(file), self._pack)
            seat.collection, seat.for_keeps = file, False

        text = Message("Which file lists their cards, one name a line? Leave it empty to be dealt cards.")
        self.app.question(Message("A collection"), text, accept, seat.collection, path=True)

    # The rest

    def _use_pack(self, file: str) -> None:
        self._pack, note = read_pack_with_note(Path(file), self._game) if file else (self._game.pack, "")
        self.app.tell(note)
        self._pack_file = str(Path(file).absolute()) if file else ""

    def _ask_pack(self) -> None:
        text = Message(
            "{question} Leave it empty for the built-in pack.\nTo make one: {command}",
            question=Message("Which TOML file or spreadsheet?")
            if self._pack.collectable()
            else Message("Which TOML file?"),
            command=f"holotable pack export {self._game.name} --output mine.toml",
        )
        self.app.question(Message("A pack"), text, self._use_pack, self._pack_file, path=True)

    def _ask_seed(self) -> None:
        def accept(seed: str) -> None:
            if seed:
                check_text(Message("The seed"), seed, MAX_SENTENCE)
            self._seed = seed

        text = Message("Type any text, or leave it empty for a random seed.")
        self.app.question(Message("The seed"), text, accept, self._seed)

    def action_rules(self) -> None:
        self.app.open_rules(self._game)

    def _start(self) -> None:
        players = self._players()
        seats = list(zip(self._seats, players, strict=True))
        with self.app.reporting(Message("The game can't begin")):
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
                dice=self._dice,
            )
            # The owner's name is left blank, so that it follows the settings.
            typed = [f"bot:{p.bot}" if p.bot else "" if p.name == self._own_name else p.name for p in players]
            options = self._game.recorded_options(self._options)
            self.app.open_table(open_game)
            try:
                remember(self._game.name, LastSetup(tuple(typed), options, self._pack_file, self._dice))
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


def _kinds(seat: _Seat, index: int) -> list[tuple[str, str]]:
    """Who may sit there, each with a label."""
    labels = {_PERSON: shown_name(seat.name or _default_name(index))} | {bot: _bot_label(bot) for bot in BOTS}
    if seat.for_keeps:
        labels[seat.kind] = Message("{player}, for keeps", player=labels[seat.kind])
    elif seat.collection:
        labels[seat.kind] = Message("{player}, own cards", player=labels[seat.kind])
    return [(label, kind) for kind, label in labels.items()]
