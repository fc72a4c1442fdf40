"""The six children of the playground, who are fiction, from the weakest player to the strongest."""

from collections.abc import Callable
from typing import NamedTuple

from holotable_core.albums import styles
from holotable_core.bots.roster import bot_named
from holotable_core.bots.search import Budget
from holotable_core.defi import DEFI
from holotable_core.defi.pack import DefiPack
from holotable_core.engine.errors import SetupError
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, either
from holotable_core.engine.text import normalized, quoted
from holotable_core.engine.turn import Bot


class Fancy(NamedTuple):
    """The cards that count double for a rival in a swap."""

    label: Message
    includes: Callable[[DefiPack, str], bool]


class Rival(NamedTuple):
    name: str
    style: Bot | None  # Without one, the master plays.
    fighters: int  # How many are drawn for them at the start, besides their share of the rarer cards.
    fancy: Fancy
    about: Message
    habit: Message  # How they play, and what to do about it.
    greetings: tuple[Message, ...]
    after_winning: tuple[Message, ...]
    after_losing: tuple[Message, ...]
    offering: Message

    @property
    def key(self) -> str:
        """Their `bot` in a log."""
        return self.name.lower()

    def says(self, line: Message) -> Message:
        return Message("{rival}: “{line}”", rival=self.name, line=line)


def _family(family: str) -> Callable[[DefiPack, str], bool]:
    return lambda pack, card: card in pack.cards and pack.cards[card].family == family


_REBELS = Fancy(Message("Rebel heroes"), _family("rebel"))
_EMPIRE = Fancy(Message("Empire heroes"), _family("empire"))
_DICE = Fancy(
    Message("cards with the die symbol"), lambda pack, card: card in pack.cards and pack.cards[card].die
)
_PLANETS = Fancy(Message("planets"), lambda pack, card: card in pack.planets)

_RIVALS = (
    Rival(
        "Moustique",
        styles.show_off,
        6,
        _REBELS,
        Message("The smallest boy in the playground. He has just learned to read numbers."),
        Message("He always plays his highest BN points. Spend your strongest cards early, and take them."),
        (Message("Look how big my numbers are!"), Message("I'm allowed to play until the bell.")),
        (Message("I won? I won! I'm telling everyone."), Message("See? Big numbers.")),
        (Message("But mine had a bigger number…"), Message("Don't tell my sister. That one was hers.")),
        Message("I'll give you this one if you give me those. Please?"),
    ),
    Rival(
        "Turbo",
        styles.charger,
        7,
        _EMPIRE,
        Message("He runs everywhere, and has never read a rule to the end."),
        Message("He always plays his highest Force. Give him cheap cards first, and win the last tricks."),
        (Message("Everyone in, right now, no thinking!"), Message("Quick, I'm in goal in five minutes.")),
        (Message("Too fast for you!"), Message("Done. Who's next?")),
        (Message("I ran out of good ones. Again!"), Message("That was only my warm-up.")),
        Message("This for that. Yes or no? Quick!"),
    ),
    Rival(
        "Biscotte",
        styles.hoarder,
        8,
        _PLANETS,
        Message("She keeps her cards in a biscuit tin, with a rubber band around it."),
        Message("She leaves her highest BN points at home. Call a large army to bring them out."),
        (Message("Have you washed your hands?"), Message("A small battle, please. Mind the corners.")),
        (Message("It will be safe in my tin."), Message("I'll take better care of it than you did.")),
        (Message("Promise that you won't bend it."), Message("This is why the good ones stay at home.")),
        Message("I could part with this one, if yours have no creases."),
    ),
    Rival(
        "Domino",
        styles.gambler,
        9,
        _DICE,
        Message("She has a lucky die, and a second one in case the first is tired."),
        Message(
            "She plays every die symbol as soon as she can. Meet them with a high Force, or a cheap card."
        ),
        (Message("I can feel a six coming."), Message("Blow on the die. No, not like that.")),
        (Message("Luck? I call it talent."), Message("The die and I had an agreement.")),
        (Message("The table must be sloping."), Message("That die is going back in my pocket.")),
        Message("It's your lucky day. Look what I've got for you."),
    ),
    Rival(
        "Pixel",
        styles.grabber,
        10,
        _EMPIRE,
        Message("He has copied every card into a notebook, in four colours."),
        Message("He takes every trick that he can. Lead cheap cards to draw out his strong ones."),
        (Message("I have a page about you."), Message("By my sums, this won't take long.")),
        (Message("Exactly as on page twelve."), Message("I'll underline this one in green.")),
        (Message("I must have forgotten to carry a one."), Message("Wait, let me write that down.")),
        Message("My notes say that you lack this one. I've worked out the price."),
    ),
    Rival(
        "Nova",
        None,
        12,
        _REBELS,
        Message("The champion. She leaves for the big school next summer."),
        Message("She thinks ahead, but expects you to play by the book. A small army gives luck a chance."),
        (Message("Sit down. Show me what you've learned."), Message("Take your time. I did.")),
        (Message("You lost that three tricks ago."), Message("Closer. Come back tomorrow.")),
        (Message("Well played. I mean it."), Message("Someone has to look after this place when I'm gone.")),
        Message("You'll need this one. You know what it's worth."),
    ),
)
RIVALS = {rival.key: rival for rival in _RIVALS}


def rival_named(name: str) -> Rival:
    if (rival := RIVALS.get(normalized(name))) is None:
        raise SetupError(
            Message(
                "There is no rival called {name}. Use {rivals}.",
                name=quoted(name),
                rivals=either([each.name for each in _RIVALS]),
            )
        )
    return rival


def rival_of(game: Game, bot: str | None) -> Rival | None:
    """The rival that a seat's `bot` names, if any. They play only the card game."""
    return RIVALS.get(bot or "") if game is DEFI else None


def bot_or_rival(game: Game, bot: str, budget: Budget) -> Bot:
    if rival := rival_of(game, bot):
        return rival.style or bot_named("master", budget)
    return bot_named(bot, budget)
