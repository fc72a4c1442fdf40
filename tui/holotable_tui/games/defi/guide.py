"""A first game of Le défi du Jedi, one idea at a time."""

from holotable_core.defi.rules import ChoosePlanet, ChooseSize, Enlist, OfferRoll, PlayCard, TakeTrick
from holotable_core.engine.messages import Message, sentences
from holotable_play.words.defi import DEFI_WORDS
from holotable_tui.games.defi.cards import DIE_SYMBOL
from holotable_tui.table.game_ui import Guide, Tip, throwing_for, under

GUIDE = Guide(
    seed="first lesson 50",
    options={"cards": 7},
    tips=[
        Tip(
            throwing_for(ChoosePlanet),
            lambda keys: sentences(
                DEFI_WORDS.goal,
                Message("These fighters are yours. First, roll for the planet: press {choose}.", **keys),
            ),
        ),
        Tip(
            under(ChoosePlanet),
            lambda keys: Message(
                "The stars are a fighter's Force, which depends on the planet. Try the arrow keys."
            ),
        ),
        Tip(
            under(ChooseSize),
            lambda keys: Message(
                "You also choose the size of the armies. Go small if few of your fighters are strong."
            ),
        ),
        Tip(
            under(Enlist),
            lambda keys: Message(
                "Your strongest are ticked. Whatever is highlighted is a fair move, so {choose} is safe.",
                **keys,
            ),
        ),
        Tip(
            under(PlayCard),
            lambda keys: Message(
                "One card of each army is taken prisoner, as the prize. Now the higher Force wins each trick."
            ),
        ),
        Tip(
            under(OfferRoll),
            lambda keys: Message(
                "{symbol} on your card is the die symbol. "
                "Roll at least the other card's Force to steal the trick.",
                symbol=DIE_SYMBOL,
            ),
        ),
        Tip(
            throwing_for(TakeTrick),
            lambda keys: Message(
                "The two cards have equal Force. You both roll, and the higher takes the trick."
            ),
        ),
        Tip(
            under(PlayCard),
            lambda keys: Message(
                "A trick is worth its cards' BN points. Whoever has the most keeps the prisoners."
            ),
        ),
        Tip(
            under(PlayCard),
            lambda keys: Message(
                "Unsure? {hint} asks for a hint, {take_back} takes a move back, and {rules} shows the rule.",
                **keys,
            ),
        ),
        Tip(
            under(PlayCard),
            lambda keys: Message(
                "Every move is saved as it is made. Quit with {quit} at any time, and continue later.", **keys
            ),
        ),
    ],
)
