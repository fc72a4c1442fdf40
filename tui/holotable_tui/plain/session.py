"""Plain mode's client: it tells each update, and asks each question, a line at a time."""

import asyncio
import sys
from contextlib import closing, suppress

from msgspec.structs import replace

from holotable_core.bots.moves import is_same
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Event
from holotable_core.engine.messages import Message, listed, sentences
from holotable_play.host.open_game import SaveFile
from holotable_play.host.protocol import (
    ChoiceQuestion,
    Choose,
    Command,
    HandOver,
    MakeThrow,
    RefusedError,
    TakeBack,
    ThrowQuestion,
)
from holotable_saves.files.shell import shell_word
from holotable_saves.library.saved_games import name_in_command
from holotable_saves.preferences.settings import change_settings, load_settings
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.language import language
from holotable_tui.plain import narration
from holotable_tui.plain.commands import HOW_TO_AGREE, command_in, help_lines, is_yes
from holotable_tui.plain.console import as_answer, prepare_input, read_line, say
from holotable_tui.plain.questions import PlainChoice, PlainThrow, WrongAnswerError
from holotable_tui.plain.rule_text import rule_lines
from holotable_tui.table.advice import ask_the_master, rated, suggested
from holotable_tui.table.client import Client, throwing_notice
from holotable_tui.table.tutor import ask_the_tutor, both_moves

Question = PlainChoice | PlainThrow


class QuitError(Exception):
    pass


def play_plain(client: Client, file: SaveFile) -> None:
    """Until the game ends, the person quits, or someone who isn't here must choose."""
    prepare_input()
    with asyncio.Runner() as runner, closing(client):
        # Not `runner.run`, whose handler for Ctrl+C wouldn't interrupt the wait for a line.
        runner.get_loop().run_until_complete(_play_alone(PlainTable(client, file)))
    file.close()
    say(file.take_notices())


async def _play_alone(table: "PlainTable") -> None:
    with suppress(QuitError):
        await table.play()
    table.say_goodbye()


class PlainTable:
    def __init__(self, client: Client, file: SaveFile) -> None:
        self._client, self._file, self._ui = client, file, GAME_UIS[client.public_update.info.game]
        self._settings = load_settings()[0]
        self._heard: set[str] = set()  # In this trick or turn, so that it needn't be said again.

    async def play(self) -> None:
        """Raises `QuitError` if the person quits."""
        client = self._client
        say(
            *narration.opening(client, self._ui, for_keeps=self._file.is_for_keeps), self._file.take_notices()
        )
        if client.public_update.n:
            say(
                *narration.recap(client),
                *self._ui.plain.table(client.main_feed.view, client.main_feed.update.seat),
            )
        while client.public_update.winner is None and client.absent is None:
            await self._next_update()
            client.accept()
            self._tell_the_news()

    async def _next_update(self) -> None:
        if question := self._client.question:
            await self._ask(self._in_words(question))
        await self._client.receive()

    async def _next_line(self) -> str | None:
        line = read_line(sys.stdin)
        return line and as_answer(line)

    def _tell_the_news(self) -> None:
        update = self._client.main_feed.update
        last = update.seen[-1].event
        detail = self._ui.plain.detail(update.view, last) if last else None
        lines = narration.news(update.story, detail)
        if any(line.chapter or line.is_take_back for _, line in update.story):
            # A trick may have been announced already, before its leader was asked.
            lines, self._heard = [line for line in lines if line not in self._heard], set()
        self._heard.add(detail or "")
        say(*lines, self._file.take_notices())

    def _in_words(self, question: ChoiceQuestion[Event] | ThrowQuestion) -> Question:
        client = self._client
        scene, n = client.feeds[client.answering].scene(), client.public_update.n
        if isinstance(question, ThrowQuestion):
            return PlainThrow(self._ui, scene, question, n)
        selection = suggested(self._ui, scene.view, question.options, hints=client.public_update.info.hints)
        return PlainChoice(self._ui, scene, selection, n)

    async def _ask(self, question: Question) -> None:
        """Until the host has accepted a command."""
        context = [line for line in self._ui.plain.context(question.scene) if line not in self._heard]
        self._heard.update(context)
        if self._throws_unasked(question):
            say(*context)
            with suppress(RefusedError):  # It can only be stale, and then an update is on its way.
                await self._client.send(self._client.answering, MakeThrow(self._client.public_update.n))
            return
        say(*context, *question.lines())
        while (line := await self._next_line()) is not None and command_in(line) != "quit":
            try:
                if command := await self._read(line, question):
                    await self._client.send(*command)
                    return
                say(question.instruction())
            except (WrongAnswerError, RefusedError) as error:
                say(error.message, *question.lines())
        raise QuitError

    def _throws_unasked(self, question: Question) -> bool:
        return self._settings.auto_throw and isinstance(question, PlainThrow) and not question.is_typed

    async def _read(self, line: str, question: Question) -> tuple[int | None, Command] | None:
        """The seat and the command that a line comes to. One that only asks for help is answered here."""
        client = self._client
        match command_in(line):
            case "help":
                self._say_the_commands()
            case "hint":
                await self._give_a_hint(question)
            case "table":
                may_look = isinstance(question, PlainChoice) or not self._ui.secrets
                feed = client.feeds[client.answering] if may_look else client.main_feed
                say(*self._ui.plain.table(feed.view, feed.update.seat), *question.lines()[:-1])
            case "rules":
                say(*self._rule_in_play(), *question.lines()[:-1])
            case "undo" if isinstance(question, PlainChoice) and question.picked:
                question.picked.clear()
                say(*question.lines()[:-1])
            case "undo":
                return client.last_to_choose(), TakeBack(client.public_update.n)
            case "bot":
                if client.answering is None and len(client.playing) != 1:
                    raise WrongAnswerError(Message("You can hand over your seat when it is your turn."))
                seat = client.playing[0] if client.answering is None else client.answering
                if await self._means_to_leave():
                    return seat, HandOver(client.public_update.n, "padawan")
            case "auto":
                self._toggle_throwing()
                if self._throws_unasked(question):
                    return client.answering, MakeThrow(client.public_update.n)
            case _ if (command := question.answer(line)) and not await self._is_doubted(question, command):
                return client.answering, command
        return None

    async def _means_to_leave(self) -> bool:
        """One stray letter must not cost a person their cards."""
        if not (self._file.is_for_keeps and sys.stdin.isatty()):
            return True
        warning = Message("The padawan would play the rest of this game, with your cards at stake.")
        say(sentences(warning, Message("Hand it your seat?"), HOW_TO_AGREE))
        return is_yes(await self._next_line() or "")

    def _toggle_throwing(self) -> None:
        """It applies to this game even if it can't be saved."""
        self._settings = replace(self._settings, auto_throw=not self._settings.auto_throw)
        say(throwing_notice(automatic=self._settings.auto_throw))
        try:
            change_settings(auto_throw=self._settings.auto_throw)
        except HolotableError as error:
            say(error.message)

    async def _is_doubted(self, question: Question, command: Command) -> bool:
        """Whether the tutor has something against a move, and has said so. It says it only once."""
        if not (self._settings.tutor and isinstance(question, PlainChoice) and isinstance(command, Choose)):
            return False
        if question.selection.neutral or is_same(command.events, question.doubted):
            return False
        game, view = self._ui.game, question.scene.view
        if finding := await ask_the_tutor(game, view, command.events):
            played, better = both_moves(game, view, finding)
            numbers = listed([str(place + 1) for place in sorted(question.selection.places(finding.better))])
            advice = Message("The tutor would pick {numbers}.", numbers=numbers)
            say(sentences(advice, better, played), finding.reason(game, view))
            question.doubted, question.picked = command.events, []
        return bool(finding)

    def _say_the_commands(self) -> None:
        info = self._client.public_update.info
        say(*help_lines(hints=info.hints, take_backs=info.take_backs))

    def _rule_in_play(self) -> list[str]:
        sections = self._ui.game.rule_sections(language())
        section = next(each for each in sections if each.id == self._client.main_feed.view.rule.section)
        return [section.title, *rule_lines(section.text)]

    async def _give_a_hint(self, question: Question) -> None:
        if not self._client.public_update.info.hints:
            raise WrongAnswerError(Message("Hints are off in this game."))
        if not isinstance(question, PlainChoice):
            say(Message("A hint comes when you have a choice to make."))
            return
        game, view, selection = self._ui.game, question.scene.view, question.selection
        hint = await ask_the_master(game, view, selection, question.picked)
        best, *others = hint.ratings
        numbers = listed([str(place + 1) for place in sorted(hint.places)])
        advice = Message("The master would pick {numbers}.", numbers=numbers)
        say(sentences(advice, rated(game, view, best), game.reason(view, best.event)))
        if others:
            say(sentences(Message("Next best:"), *[rated(game, view, each) for each in others]))

    def say_goodbye(self) -> None:
        client, save = self._client, name_in_command(self._file.path)
        names, people = client.public_update.view.names, client.public_update.info.people
        if client.public_update.winner is not None:
            say(*narration.result(self._ui, client.public_update.view, self._file.finished_log()))
            say(Message("To read the whole game: {command}", command=f"holotable show {save}"))
            return
        seat, command = client.main_feed.update.seat, f"holotable resume {save} --plain"
        if seat is not None and len(client.seats) < len(people):
            command += f" --seat={shell_word(names[seat])}"
        if client.absent is not None:
            say(Message("{player} must choose now.", player=names[client.absent]))
        say(Message("The game is saved. To go on: {command}", command=command))
