"""Setting up a game at one keyboard."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from holotable_core.albums.rivals import RIVALS
from holotable_core.engine.events import LocalDice, Stake, for_keeps
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.setup import check_text, usual_take_backs
from holotable_core.engine.text import MAX_SENTENCE
from holotable_play.host.new_game import begin_game
from holotable_saves.albums.seating import EditedPackError, which_albums
from holotable_saves.packs.collections import read_collection
from holotable_saves.preferences.last_setup import LastSetup
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.form_page import Field
from holotable_tui.screens.setup.own_cards import ask_collection
from holotable_tui.screens.setup.setup_form import PERSON, Seat, SetupForm

_DICE = {"seed": Message("rolled for you"), "real": Message("real dice")}
_ON_OR_OFF = {True: Message("on"), False: Message("off")}


class NewGameScreen(SetupForm):
    def __init__(self, game: Game) -> None:
        self._seed = ""
        self._dice: LocalDice = "seed"
        self._take_backs: bool | None = None  # Until someone chooses, it follows the players.
        self._hints: bool | None = None  # So does this.
        super().__init__(game, remembered_as=game.name)
        self.title = Message("{game} · new game", game=game.title)

    def answers(self) -> LastSetup:
        seats = list(enumerate(self.seats))
        return replace(
            super().answers(),
            dice=self._dice,
            for_keeps=tuple([index for index, seat in seats if seat.for_keeps]),
            rivals={index: seat.kind for index, seat in seats if seat.kind in RIVALS},
        )

    def recall(self, answers: LastSetup) -> None:
        self._dice, self.shows_more = answers.dice, answers.dice != "seed"
        super().recall(answers)  # If the pack is gone, it stops here: another pack would be another album.
        for index, seat in enumerate(self.seats):
            seat.for_keeps = (
                index in answers.for_keeps and seat.kind == PERSON and bool(self.pack.collectable())
            )
            if answers.rivals.get(index) in self.rivals():
                seat.kind = answers.rivals[index]

    def rivals(self) -> Sequence[str]:
        return list(RIVALS) if self.pack.collectable() else ()

    def usual_rules(self) -> list[Field]:
        # Their albums are read only when the game begins. Here it matters only who has one.
        staked = [
            replace(player, album=Stake(player.name, "")) if seat.for_keeps else player
            for seat, player in zip(self.seats, self.players(), strict=True)
        ]
        return [
            self.choice(
                Message("Take-backs"),
                Message("With take-backs on, a person may undo a choice."),
                _ON_OR_OFF,
                usual_take_backs(staked) if self._take_backs is None else self._take_backs,
                partial(setattr, self, "_take_backs"),
            ),
            self.choice(
                Message("Hints"),
                Message("With hints off, no move is suggested, there is no tutor, and the log says so."),
                _ON_OR_OFF,
                not for_keeps(staked) if self._hints is None else self._hints,
                partial(setattr, self, "_hints"),
            ),
        ]

    def more_rules(self) -> list[Field]:
        dice = Message("The computer rolls, or you roll and spin for real and type in every result.")
        seed = Message("The same seed gives the same cards and the same computer rolls.")
        return [
            self.choice(Message("Dice"), dice, _DICE, self._dice, partial(setattr, self, "_dice")),
            Field(Message("Seed"), seed, self._ask_seed, self._seed or Message("random")),
        ]

    def more_for(self, seat: Seat) -> list[Item]:
        if not self.pack.collectable() or seat.kind in RIVALS:
            return []
        items: list[Item] = [
            (Message("Bring a collection from a file…"), partial(self._ask_collection, seat))
        ]
        if seat.for_keeps:
            items.append((Message("Stop playing for keeps"), partial(self._toggle_keeps, seat)))
        elif seat.kind == PERSON:
            items.append((Message("Play for keeps, from their album"), partial(self._toggle_keeps, seat)))
        return items

    def _toggle_keeps(self, seat: Seat) -> None:
        seat.for_keeps = not seat.for_keeps
        if not any(each.for_keeps for each in self.seats):
            for each in self.seats:
                each.kind = self.newcomer if each.kind in RIVALS else each.kind
        self._take_backs = self._hints = None

    def _ask_collection(self, seat: Seat) -> None:
        def use(cards: tuple[str, ...], file: str) -> None:
            seat.collection = file

        text = Message("Which list or spreadsheet has their cards? Leave it empty to be dealt cards.")
        if seat.for_keeps:
            text = sentences(text, Message("For keeps, these cards start a new album."))
        ask_collection(
            self.app, Message("A collection"), text, self.pack, use, seat.collection, optional=True
        )

    def _ask_seed(self) -> None:
        def accept(seed: str) -> None:
            if seed:
                check_text(Message("The seed"), seed, MAX_SENTENCE)
            self._seed = seed

        text = Message("Type any text, or leave it empty for a random seed.")
        self.app.question(Message("The seed"), text, accept, self._seed)

    def begin(self) -> None:
        try:
            self._begin(accept_pack=False)
        except EditedPackError as error:
            no, yes = Message("Keep the album as it is"), Message("Change the album, and play")
            self.app.confirm(Message("An edited pack"), error.message, no, yes, self._accept_the_pack)

    def _accept_the_pack(self) -> None:
        with self.app.reporting(Message("The game can't begin")):
            self._begin(accept_pack=True)

    def _begin(self, *, accept_pack: bool) -> None:
        players = self.players()
        seats = list(zip(self.seats, players, strict=True))
        open_game = begin_game(
            self.game,
            players,
            seed=self._seed or None,
            options=self.options,
            pack=self.pack,
            collections={p.name: read_collection(s.collection, self.pack) for s, p in seats if s.collection},
            albums=[player.name for seat, player in seats if seat.for_keeps],
            accept_pack=accept_pack,
            take_backs=self._take_backs,
            hints=self._hints,
            dice=self._dice,
        )
        open_game.tell(*which_albums(open_game.table.started))
        self.app.open_table(open_game)
