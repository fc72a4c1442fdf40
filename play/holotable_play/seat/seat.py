"""The one turn loop, under the screens, plain mode and any other front end."""

import asyncio
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from typing import Any, Self

from msgspec.structs import replace

from holotable_core.bots.moves import Move, completed, is_same
from holotable_core.bots.playout import any_state
from holotable_core.engine.events import HandedOver
from holotable_core.engine.messages import NO_MESSAGE, Message
from holotable_play.host.connection import Connection
from holotable_play.host.host import Host
from holotable_play.host.protocol import (
    ChoiceQuestion,
    Choose,
    Command,
    HandOver,
    MakeThrow,
    RefusedError,
    TakeBack,
)
from holotable_play.network.session import Session
from holotable_play.scene import Ability, Advice, Pace, Prompt, Scene
from holotable_play.seat import actions
from holotable_play.seat.advice import ask_the_master, ask_the_tutor, doubt
from holotable_play.seat.cover import Cover
from holotable_play.seat.feeds import Feeds
from holotable_play.seat.narrator import Narrator
from holotable_play.seat.prompts import (
    checked_picks,
    choice_prompt,
    cover_prompt,
    pause_prompt,
    throw_prompt,
    with_picks,
)
from holotable_play.seat.status import only_bots_are_left, status_of
from holotable_play.tasks import first_of
from holotable_play.words.games import GAME_WORDS

_FACE_DOWN = Pace(rest=0.06)
_CHAT_SHOWN = 20


class Seat:
    """The place of one person, of several who share a keyboard, or of a spectator.

    A front end shows each `next_scene` for as long as it likes, and meanwhile can `send` actions, which are
    taken in order. With a `session`, there are people on other machines too.
    """

    has_tutor = False
    auto_throw = False  # Then nothing waits that isn't a decision.
    keeps_up = False  # Whether it hurries through what a person elsewhere has already moved on from.
    is_instant = False  # Then moves that came together are shown in one scene.
    pauses = False  # Whether to wait after a great moment.

    def __init__(
        self, connections: Iterable[Connection], session: Session | None = None, *, is_a_script: bool = False
    ) -> None:
        self.feeds, self.session = Feeds(connections), session
        self.info = self.feeds.public.info
        self.words = GAME_WORDS[self.info.game]
        self._cover = Cover(self.feeds, secrets=self.words.secrets, lifts_itself=is_a_script)
        self._narrator = Narrator(self.feeds, self.words)
        self._actions: deque[actions.Action] = deque()
        self._woken = asyncio.Event()
        if session:
            session.followers.add(self._woken)
        self._prompt: Prompt | None = None
        self._prompts = count()
        self._is_asked = False  # About the latest update.
        self._pause: Prompt | None = None
        self._advice: Advice | None = None
        self._accepted: list[Move] = []  # The tutor has nothing to say about these, or nothing more.
        self._thinking: asyncio.Task[Advice] | None = None
        self._shown: Scene[Any] | None = None
        self.before = self.scene  # The table just before the latest move, on which to show that arriving.

    @classmethod
    def at(cls, host: Host, seat: int | None = None, *, is_a_script: bool = False) -> Self:
        """For one seat of a game in this process, or else for all of its people."""
        spectator = host.connect(None)
        seats = spectator.first_update.info.people if seat is None else [seat]
        return cls([spectator, *map(host.connect, seats)], is_a_script=is_a_script)

    def send(self, action: actions.Action) -> None:
        self._actions.append(action)
        self._woken.set()

    def close(self) -> None:
        self._forget_the_advice()
        if self.session:
            self.session.followers.discard(self._woken)
        for feed in self.feeds.each:
            feed.connection.close()

    async def next_scene(self) -> Scene[Any]:
        """A move comes in one scene, and any question about it in the next.

        On `SaveError` nothing has changed, and it may be called again.
        """
        if self._shown is None:
            return self._show(news=self._narrator.recap())
        while True:
            self._woken.clear()
            if self._actions and (scene := await self._take_an_action()):
                return scene
            if self._has_a_move_to_show:
                return self._show_the_move()
            if not (self._is_asked or self._pause) and (news := await self._ask()):
                return self._show(news=news)
            if self._thinking and self._thinking.done():
                self._advice, self._thinking = self._thinking.result(), None
            held_for = self._cover.held_for
            if self.scene != self._shown:
                return self._show()
            await self._wait(held_for or None)

    @property
    def scene(self) -> Scene[Any]:
        """How things stand."""
        feeds, cover, session, prompt = self.feeds, self._cover, self.session, self._pause or self._prompt
        if prompt and prompt.is_choice and cover.is_down:
            prompt = None if cover.held_for else cover_prompt(feeds.public.view, prompt)
        abilities: dict[Ability, object] = {
            "hint": self.info.hints,
            "take_back": self.info.take_backs,
            "cover": self.words.secrets,
            "chat": session,
        }
        phase, status = status_of(feeds, session)
        return replace(
            feeds[None if cover.is_down else cover.seat].scene(),
            seat=cover.seat,
            covered=cover.is_down,
            prompt=prompt,
            advice=None if cover.is_down else self._advice,  # It names cards.
            phase=phase,
            status=status,
            abilities=tuple([name for name, has in abilities.items() if has]),
            playing=tuple(feeds.playing),
            only_bots_are_left=only_bots_are_left(feeds, self.words),
            attendance=session.attendance if session else None,
            chat=tuple(session.chat)[-_CHAT_SHOWN:] if session else (),
        )

    def _show(self, **news: Any) -> Scene[Any]:
        self._shown = self.scene
        return replace(self._shown, **news)

    async def _wait(self, seconds: float | None) -> None:
        """A session moves its game on by itself. Any other moves only while a seat is waiting for it."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                if self.session or self._pause:
                    await self._woken.wait()
                else:
                    await first_of(self._woken.wait(), self.feeds[None].connection.ready())

    # From the host

    @property
    def _has_a_move_to_show(self) -> bool:
        return self.feeds.has_news and not self._pause

    def _show_the_move(self) -> Scene[Any]:
        feeds, cover = self.feeds, self._cover
        question, passed = feeds.question, list[Message]()
        while self.is_instant and len(feeds[None].connection.waiting) > 1:
            feeds.take_in_news()
            passed += self._narrator.news()
        scenes, known = {seat: feed.scene() for seat, feed in feeds.items()}, len(feeds[None].seen)
        feeds.take_in_news()
        cover.follow_the_turn()
        last, is_choosing = feeds.public.seen[-1], self._prompt and self._prompt.is_choice
        if is_choosing and not passed and isinstance(last.event, HandedOver) and feeds.question == question:
            return self._show(news=self._narrator.news())  # Another's seat: what is picked here stays.
        self.before = replace(
            scenes[None if cover.is_down else cover.seat], seat=cover.seat, covered=cover.is_down
        )
        self._prompt, self._prompts, self._is_asked, self._accepted = None, count(), False, []
        self._forget_the_advice()
        pace = self.words.pace(self.before.view, last.event) if last.event else _FACE_DOWN
        is_no_move = feeds.public.start < known or last.by == "table"  # A take-back, or a seat handed over.
        if is_no_move or (self.keeps_up and feeds.is_overtaken):
            pace = Pace(rest=0)
        elif last.by == "player" and last.rule.seat == feeds.answering and feeds.question:
            pace = pace._replace(rest=0)  # Nobody needs time to take in their own move.
        scene = self._show(pace=pace, news=(*passed, *self._narrator.news()))
        if pace.held and self.pauses and feeds.playing and not self.auto_throw:
            self._pause = self._numbered(pause_prompt(feeds.playing[0], scene.story))
            return replace(scene, pace=pace._replace(rest=0))
        return scene

    async def _ask(self) -> tuple[str, ...]:
        """Makes the prompt, if anyone here must be asked. Otherwise it returns what should be said."""
        feeds, question, session = self.feeds, self.feeds.question, self.session
        if question is None:
            self._is_asked = True
            is_current = session is not None and session.latest == feeds.public.n
            return self._narrator.whose_turn(session.asked) if session and is_current else ()
        scene = feeds[feeds.answering].scene()
        if isinstance(question, ChoiceQuestion):
            hints, is_collector = self.info.hints, feeds.answering in self.info.collectors
            prompt = choice_prompt(self.words, scene.view, question.options, hints, is_collector)
        else:
            prompt = throw_prompt(self.words, scene.view, question)
        is_automatic = self.auto_throw and prompt.kind in ("roll", "spin")
        if is_automatic:
            await self._answer(MakeThrow(feeds.public.n))
        self._is_asked = True
        context = self._narrator.context(replace(scene, prompt=prompt))
        self._prompt = None if is_automatic else self._numbered(replace(prompt, context=context))
        return context if is_automatic else ()

    def _numbered(self, prompt: Prompt) -> Prompt:
        return replace(prompt, id=f"{self.feeds.public.n}.{next(self._prompts)}")

    # From the front end

    async def _take_an_action(self) -> Scene[Any] | None:
        """Each action gets a scene in reply. None stands for that of the move which is waiting."""
        refusal = NO_MESSAGE
        try:
            await self._act(self._actions[0])
        except RefusedError as error:
            if self._has_a_move_to_show:  # It is tried again once the seat has caught up.
                return None
            refusal = error.message
        self._actions.popleft()
        return None if self._has_a_move_to_show else self._show(refusal=refusal)

    async def _act(self, action: actions.Action) -> None:
        prompt, n = self.scene.prompt, self.feeds.public.n
        match action:
            case actions.Pick(id, options) if prompt and prompt.id == id and prompt.kind != "cover":
                await self._pick(prompt, checked_picks(prompt, options))
            case actions.Undo() if prompt and prompt.picked:
                self._ask_again(prompt, ())
            case actions.Undo():
                await self._command(self.feeds.last_to_choose(), TakeBack(n))
            case actions.LeaveToBot(seat, bot):
                await self._command(seat if seat in self.feeds.seats else None, HandOver(n, bot))
            case actions.AskForHint():
                self._think(prompt)
            case actions.ToggleCover() if self.words.secrets:
                self._cover.toggle()

    async def _command(self, seat: int | None, command: Command) -> None:
        self._pause = None
        await self.feeds[seat].connection.send(command)

    async def _answer(self, command: Command) -> None:
        with suppress(RefusedError):  # It can only be stale, and then an update is on its way.
            await self._command(self.feeds.answering, command)
        self._prompt = None

    async def _pick(self, prompt: Prompt, picked: tuple[int, ...]) -> None:
        n, move = self.feeds.public.n, prompt.events(picked)
        if prompt.kind == "pause":
            self._pause = None
        elif not prompt.is_choice:
            await self._answer(MakeThrow(n, prompt.options[picked[0]].number if move else None))
        elif len(picked) < prompt.count:
            self._ask_again(prompt, picked)
        elif not await self._is_doubted(prompt, picked):
            await self._answer(Choose(n, move))

    def _ask_again(self, prompt: Prompt, picked: tuple[int, ...]) -> None:
        view = self.feeds[prompt.seat].update.view
        self._prompt = self._numbered(with_picks(self.words.game, view, replace(prompt, context=()), picked))
        self._forget_the_advice()

    # Advice

    async def _is_doubted(self, prompt: Prompt, picked: tuple[int, ...]) -> bool:
        """A doubted move becomes the default, and is made if it is chosen again. Advice is never doubted."""
        game, view, move = self.words.game, self.feeds[prompt.seat].update.view, prompt.events(picked)
        if not (self.has_tutor and self.info.hints):
            return False
        if self._advice:
            self._accepted.append(prompt.events(prompt.picked + self._advice.options))
        suggested = completed(any_state(view), [], game.padawan)
        if any(is_same(move, each) for each in (suggested, *self._accepted)):
            return False
        if finding := await ask_the_tutor(game, view, move):
            self._forget_the_advice()
            self._advice = doubt(game, view, prompt, finding)
            self._accepted.append(move)
            self._prompt = self._numbered(replace(prompt, context=(), picked=(), default=picked))
        return finding is not None

    def _think(self, prompt: Prompt | None) -> None:
        if not self.info.hints:
            raise RefusedError(Message("Hints are off in this game."))
        if prompt and prompt.kind == "cover":
            raise RefusedError(Message("Lift the cover first."))
        if not (prompt and prompt.is_choice):
            raise RefusedError(Message("A hint comes when you have a choice to make."))
        self._forget_the_advice()
        self._advice, view = Advice("thinking"), self.feeds[prompt.seat].update.view
        self._thinking = asyncio.create_task(ask_the_master(self.words.game, view, prompt))
        self._thinking.add_done_callback(lambda _: self._woken.set())

    def _forget_the_advice(self) -> None:
        if self._thinking:
            self._thinking.cancel()
        self._advice = self._thinking = None
