"""A seat's scenes as lines of text, and typed lines as its actions."""

import asyncio
from collections import deque
from contextlib import closing, suppress
from typing import NoReturn

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message, sentences
from holotable_play.host.host import Host
from holotable_play.host.open_game import OpenGame, SaveFile
from holotable_play.host.protocol import RefusedError
from holotable_play.scene import Prompt
from holotable_play.seat.actions import Action, AskForHint, LeaveToBot, Pick, ToggleCover, Undo
from holotable_play.seat.seat import Seat
from holotable_play.tasks import first_of
from holotable_play.words import narration
from holotable_saves.files.shell import shell_word
from holotable_saves.library.saved_games import name_in_command
from holotable_saves.preferences.settings import change_settings, load_settings
from holotable_tui.language import language, translated
from holotable_tui.plain.commands import HOW_TO_AGREE, UNCOVER, command_in, help_lines, is_yes
from holotable_tui.plain.console import erase, say
from holotable_tui.plain.keyboard import Keyboard
from holotable_tui.plain.questions import NOTHING_TO_CHOOSE, advice_lines, answer, instruction, question
from holotable_tui.plain.rule_text import rule_lines

LULL = 0.3  # Seconds without a scene, after which commands are read even though no question is asked.

_MOST_REFUSALS = 100  # In a row. A script that never answers would otherwise never end.
_TOLD_AGAIN = 8  # Lines of news, after the screen has been erased.


class QuitError(Exception):
    pass


class PlainTable:
    def __init__(self, seat: Seat, file: SaveFile, keyboard: Keyboard) -> None:
        self.seat, self.file, self.keyboard, self.scene = seat, file, keyboard, seat.scene
        settings = load_settings()[0]
        seat.has_tutor, seat.auto_throw = settings.tutor, settings.auto_throw
        self._hides_hands = keyboard.has_a_screen and seat.words.secrets and len(seat.feeds.seats) > 1
        self._prompt: Prompt | None = None  # While it is open to a line.
        self._asked = ""  # The id of the last that was printed.
        self._news: deque[str] = deque(maxlen=_TOLD_AGAIN)
        self._leaving: LeaveToBot | None = None  # While its person is asked whether they mean it.
        self._refusals = 0

    async def play(self) -> None:
        """Until the game ends, or someone who isn't here must choose. It may raise `QuitError`."""
        seat, update = self.seat, self.seat.feeds.public
        say(*narration.opening(seat.words, update, for_keeps=self.file.is_for_keeps))
        say(
            Message(
                "Every move is saved as it is made. Type ? for the commands, t for the table, or q to quit."
            )
        )
        try:
            await self._tell_the_next_scene()
            say(*(self._table() if update.n else ()))
            while self.scene.phase not in ("over", "absent", "unchecked"):
                await first_of(self._tell_the_next_scene(), self._obey_lines())
        finally:
            if self._hides_hands and not self.scene.covered:
                erase()

    async def _tell_the_next_scene(self) -> None:
        scene = await self.seat.next_scene()
        before, self.scene, self._prompt, prompt = self.scene, scene, None, scene.prompt
        if self._hides_hands and scene.covered and not before.covered:
            erase()
            say(*self._news)
        self._news += scene.news
        say(*scene.news, self.file.take_notices())
        if prompt is None or (scene.advice and scene.advice.kind == "thinking"):
            self._asked = prompt.id if prompt else ""
            say(scene.refusal)
            return
        advice = scene.advice if scene.advice is not before.advice else None
        if scene.refusal or advice or prompt.id != self._asked:
            await self.keyboard.before_a_question()
        if scene.refusal:
            self._refuse(scene.refusal, prompt)
        elif advice:
            say(*advice_lines(advice, prompt))
        elif prompt.id != self._asked:
            say(*prompt.context, *(() if prompt.picked else question(prompt)), instruction(prompt))
        self._prompt, self._asked = prompt, prompt.id
        self._refusals *= bool(scene.refusal)

    def _refuse(self, reason: Message, prompt: Prompt | None) -> None:
        self._refusals += 1
        if self._refusals >= _MOST_REFUSALS and not self.keyboard.is_a_person:
            problem = Message(
                "The input gave {count} invalid answers in a row. The game is saved.", count=_MOST_REFUSALS
            )
            raise HolotableError(sentences(reason, problem))
        say(reason, *([*question(prompt), instruction(prompt)] if prompt else ()))

    def _table(self) -> list[Message]:
        return [*self.seat.words.table(self.scene.view, None if self.scene.covered else self.scene.seat)]

    # Lines

    async def _obey_lines(self) -> NoReturn:
        while True:
            line = await (self.keyboard.line() if self._prompt else self.between_questions())
            if line is None or command_in(line) == "quit":
                raise QuitError
            try:
                self._obey(line, self._prompt)
            except RefusedError as error:
                self._refuse(error.message, self._prompt)

    async def between_questions(self) -> str | None:
        """A command. Here all of a script's lines wait for a question, so that it always plays alike."""
        await (asyncio.sleep(LULL) if self.keyboard.is_a_person else asyncio.Future())
        return await self.keyboard.command()

    def _obey(self, line: str, prompt: Prompt | None) -> None:
        leaving, self._leaving = self._leaving, None
        match command_in(line):
            case _ if leaving:
                self._send(leaving if is_yes(line) else None)
            case _ if line == translated(UNCOVER) and prompt and prompt.kind == "cover":
                self._send(ToggleCover())
            case "hint":
                self._send(AskForHint())
            case "undo":
                self._send(Undo())
            case "bot":
                self.leave(prompt)
            case "auto":
                self._toggle_throwing()
                self._send(
                    Pick(prompt.id)
                    if prompt and prompt.kind in ("roll", "spin") and self.seat.auto_throw
                    else None
                )
            case "help":
                say(*self.help())
                self._send(None)
            case "table" | "rules" as command:
                say(
                    *(self._table() if command == "table" else self._rule_in_play()),
                    *(question(prompt) if prompt else ()),
                )
                self._send(None)
            case _ if prompt:
                self._send(answer(prompt, line))
            case _:
                raise RefusedError(NOTHING_TO_CHOOSE)

    def _send(self, action: Action | None) -> None:
        """With no action, any question stays open."""
        if action:
            self._prompt = None
            self.seat.send(action)
        elif self._prompt:
            say(instruction(self._prompt))

    def help(self) -> list[Message | None]:
        info = self.seat.info
        return help_lines(hints=info.hints, take_backs=info.take_backs, bots=info.allows_bots)

    def leave(self, prompt: Prompt | None) -> None:
        """One stray letter must not cost a person their cards."""
        seats = [prompt.seat] if prompt and prompt.seat in self.scene.playing else self.scene.playing
        must_ask = self.file.is_for_keeps and self.keyboard.is_a_person
        if len(seats) != 1 or (must_ask and not prompt):
            raise RefusedError(Message("You can hand over your seat when it is your turn."))
        if must_ask:
            warning = Message("The padawan would play the rest of this game, with your cards at stake.")
            say(sentences(warning, Message("Hand it your seat?"), HOW_TO_AGREE))
            self._leaving = LeaveToBot(seats[0])
        else:
            self._send(LeaveToBot(seats[0]))

    def _toggle_throwing(self) -> None:
        """It applies to this game even if it can't be saved."""
        self.seat.auto_throw = not self.seat.auto_throw
        say(narration.throwing_notice(automatic=self.seat.auto_throw))
        try:
            change_settings(auto_throw=self.seat.auto_throw)
        except HolotableError as error:
            say(error.message)

    def _rule_in_play(self) -> list[str]:
        sections = self.seat.words.game.rule_sections(language())
        section = next(each for each in sections if each.id == self.scene.view.rule.section)
        return [section.title, *rule_lines(section.text)]


def say_the_result(file: SaveFile) -> None:
    say(*narration.result(file.finished_log()))
    say(Message("To read the whole game: {command}", command=f"holotable show {name_in_command(file.path)}"))


def say_how_to_go_on(save: str, *flags: str) -> None:
    command = " ".join(["holotable resume", save, "--plain", *flags])
    say(Message("The game is saved. To go on: {command}", command=command))


def play_plain(game: OpenGame, seat: int | None) -> None:
    """For one seat, or else for all of the game's people."""

    keyboard = Keyboard()
    table = PlainTable(Seat.at(Host(game), seat, is_a_script=not keyboard.has_a_screen), game, keyboard)

    async def play() -> None:
        with closing(table.seat), suppress(QuitError):
            await first_of(table.play(), keyboard.run())

    asyncio.run(play())
    game.close()
    if table.scene.phase == "over":
        say_the_result(game)
    else:
        say(table.scene.status if table.scene.phase == "absent" else None)
        takes_turns = seat is not None and len(table.seat.info.people) > 1
        flags = [f"--seat={shell_word(table.scene.view.names[seat or 0])}"] * takes_turns
        say_how_to_go_on(name_in_command(game.path), *flags)
    say(game.take_notices())
