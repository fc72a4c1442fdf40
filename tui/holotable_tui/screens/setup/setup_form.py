"""What every form for a new game has: who sits where, and which rules and pack they play by."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ClassVar

from holotable_core.albums.results import seat_for
from holotable_core.albums.rivals import RIVALS
from holotable_core.bots.players import browser_named, guest_named, read_players
from holotable_core.bots.roster import BOTS
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Player
from holotable_core.engine.game import USUAL_OPTIONS, Game, Option
from holotable_core.engine.messages import Message, listed, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.pack import Pack
from holotable_core.engine.setup import read_options
from holotable_play.art.colours import seat_colour
from holotable_saves.errors import SaveError
from holotable_saves.packs.pack_files import read_pack_with_note
from holotable_saves.preferences.last_setup import LastSetup, last_setups, remember
from holotable_tui import screens
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.seating import draw_seating
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.form_page import Field, FormPage
from holotable_tui.screens.setup.own_cards import PackFile, ask_pack

PERSON, BROWSER, GUEST = "person", "browser", "guest"
_ABOUT = {
    PERSON: Message("A person at this keyboard."),
    BROWSER: Message("A friend with a phone, or any browser."),
    GUEST: Message("A friend in their own terminal."),
    "random": Message("A bot that chooses at random."),
    "padawan": Message("A bot with sensible rules of thumb."),
    "master": Message("A bot that thinks ahead, and sees only its own cards."),
    **dict.fromkeys(RIVALS, Message("A rival, who keeps the cards that they win.")),
}
_BOT_LABELS = {
    # Translators: this and the next two are who may take a seat.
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
        return self.kind not in (PERSON, BROWSER, GUEST)

    @property
    def typed(self) -> str:
        """As in a list of players."""
        bot = self.kind if self.kind in BOTS else "padawan"  # A list can't name a rival.
        return (
            f"bot:{bot}" if self.is_bot else self.name if self.kind == PERSON else f"{self.kind}:{self.name}"
        )


class SetupForm(FormPage):
    people: tuple[str, ...] = (PERSON,)  # The kinds of seat that it offers, besides bots.
    newcomer = "padawan"  # The kind of a seat that is added.
    START: ClassVar[Message] = Message("Start the game")

    BINDINGS = bind(
        choose=Message("Go"), up=Message("Choose"), left=Message("Change"), rules=Message("Rules")
    )

    def __init__(self, game: Game, remembered_as: str) -> None:
        super().__init__()
        self._ui, self.game, name = GAME_UIS[game.name], game, self.app.settings.name
        self.shows_more = False
        self.seats = [Seat(PERSON, name), Seat(self.newcomer, _default_name(1))]
        self.options = self.game.default_options
        self._pack_file, self.pack = PackFile(), self.game.pack
        self._own_name, self._remembered_as = name, remembered_as
        with suppress(HolotableError):  # Whatever no longer fits stays as usual.
            self.recall(last_setups().get(remembered_as, LastSetup()))

    # For each form to give

    def usual_rules(self) -> list[Field]:
        """Those that aren't the game's own options."""
        return []

    def more_rules(self) -> list[Field]:
        return []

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
            self.seats = [*map(self.seat_for, read_players(answers.players))]
        self.options |= read_options(self.game, answers.options)
        # A rule that has been changed is never out of sight.
        self.shows_more |= any(
            self.options[each.key] != each.default for each in self.game.options[USUAL_OPTIONS:]
        )
        if answers.pack:
            pack, note = read_pack_with_note(Path(answers.pack), self.game, answers.tab, answers.planets)
            self._use_pack(pack, PackFile(answers.pack, answers.tab, answers.planets))
            self.app.tell(note)

    def seat_for(self, player: Player) -> Seat:
        if player.bot:
            return Seat(player.bot)
        for kind, name in (GUEST, guest_named(player.name)), (BROWSER, browser_named(player.name)):
            if name and kind in self.people:
                return Seat(kind, name)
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
        most, options = self.game.seats[-1], [*map(self._option_field, self.game.options)]
        about = Message("Up to {most} people and bots can play.", most=most)
        more = options[USUAL_OPTIONS:] + self.more_rules()
        if more and not self.shows_more:
            hidden = Message(
                "The other house rules are {rules}.", rules=listed([each.label for each in more])
            )
            more = [Field(Message("+ More"), hidden, self._show_more)]
        return [
            Field(self.START, self._ui.pitch, self._start, ink="bold primary"),
            Message("Players"),
            *map(self._seat_field, range(len(self.seats))),
            *[Field(Message("+ Add a player"), about, self._add_seat)] * (len(self.seats) < most),
            Message("House rules"),
            *options[:USUAL_OPTIONS],
            *self.usual_rules(),
            Field(
                Message("Pack"),
                Message("Play with the built-in cards, or with your own."),
                self._ask_pack,
                self.pack.shown(self.pack.name),
            ),
            *more,
        ]

    def _show_more(self) -> None:
        self.shows_more = True
        self.redraw()

    def _option_field(self, option: Option) -> Field:
        """Enter lists the values that have names, and asks for a number."""
        stored: Sequence[int | str] = option.values
        label, value = option.label or option.key.capitalize(), self.options[option.key]
        names = dict(zip(stored, option.value_labels or map(str, stored), strict=True))
        field = self.choice(
            label, option.meaning, names, value, partial(self.options.__setitem__, option.key)
        )
        if not isinstance(value, int):
            return field
        wanted = Message("Type a number from {least} to {most}.", least=stored[0], most=stored[-1])

        def accept(typed: str) -> None:
            if typed not in names.values():
                raise HolotableError(wanted)
            self.options[option.key] = int(typed)

        text = sentences(option.meaning, wanted)
        return field._replace(press=partial(self.app.question, label, text, accept, str(value)))

    def draw_picture(self, canvas: Canvas) -> None:
        if canvas.height >= 30:
            poster, canvas = canvas.split_y(canvas.height * 2 // 5)
            self._ui.poster(poster)
        draw_seating(canvas, self.players())

    # Seats

    def _seat_field(self, index: int) -> Field:
        seat = self.seats[index]
        about = sentences(
            _ABOUT.get(seat.kind), Message("Press {key} for more.", key=self.app.key_names["choose"])
        )
        label, kinds = (
            Message("Seat {number}", number=index + 1),
            _kinds(seat, index, self.people, self.rivals()),
        )
        field = self.choice(label, Message("Who sits here?"), kinds, seat.kind, partial(self._seat, index))
        return field._replace(
            meaning=about, press=partial(self._seat_menu, index, field), ink=f"bold {seat_colour(index)}"
        )

    def _add_seat(self) -> None:
        self.seats.append(Seat(self.newcomer, _default_name(len(self.seats))))
        self.redraw()

    def _seat(self, index: int, kind: str) -> None:
        seat = self.seats[index]
        seat.kind, seat.name = kind, seat.name or _default_name(index)
        seat.for_keeps &= kind == PERSON
        people = [each for each in self.seats if each.kind == PERSON]
        if kind in RIVALS and people and not any(each.for_keeps for each in people):
            people[0].for_keeps = True  # Rivals play for nothing less.

    def _seat_menu(self, index: int, field: Field) -> None:
        seat = self.seats[index]

        def rename(name: str) -> None:
            seat.kind, seat.name = self.people[-1] if seat.is_bot else seat.kind, name

        name = seat.name or _default_name(index)
        items: list[Item] = [
            (
                Message("Seat a person") if seat.is_bot else Message("Change the name"),
                partial(self.app.ask_name, field.label, field.meaning, name, rename),
            ),
            (
                Message("Seat a bot or a rival…") if self.rivals() else Message("Seat someone else…"),
                field.press,
            ),
            *self.more_for(seat),
        ]
        if len(self.seats) > self.game.seats[0]:
            items.append((Message("Remove this seat"), partial(self.seats.pop, index)))
        self.app.menu(field.label, Message("{player} sits here.", player=self.players()[index].name), items)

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
        self.app.push_screen(screens.RulesScreen(self.game))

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


def _default_name(index: int) -> str:
    """It goes into the log, so it is the same in every language."""
    return f"Player {index + 1}"


def _kinds(seat: Seat, index: int, people: Sequence[str], rivals: Sequence[str]) -> dict[str, str]:
    """Who may sit there, each with a label."""
    name = shown_name(seat.name or _default_name(index))
    remote = {
        BROWSER: Message("{player} (phone)", player=name),
        GUEST: Message("{player} (guest)", player=name),
    }
    labels: dict[str, str] = {kind: remote.get(kind, name) for kind in people}
    labels |= {bot: _BOT_LABELS.get(bot, f"bot:{bot}") for bot in BOTS}
    labels |= {key: Message("{rival} (rival)", rival=RIVALS[key].name) for key in rivals}
    if seat.for_keeps and seat.collection:
        labels[seat.kind] = Message("{player}, new album", player=labels[seat.kind])
    elif seat.for_keeps:
        labels[seat.kind] = Message("{player}, for keeps", player=labels[seat.kind])
    elif seat.collection:
        labels[seat.kind] = Message("{player}, own cards", player=labels[seat.kind])
    return labels
