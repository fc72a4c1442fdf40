"""A first game of Le défi du Jedi, one idea at a time."""

from holotable_core.defi.rules import ChoosePlanet, ChooseSize, Enlist, OfferRoll, PlayCard, TakeTrick
from holotable_core.engine.messages import Message
from holotable_tui.table.game_ui import Guide, Tip, throwing_for, under

GUIDE = Guide(
    seed="first lesson 376",
    options={"cards": 6},
    tips=[
        Tip(
            throwing_for(ChoosePlanet),
            lambda keys: Message(
                "These fighters are yours. A battle opens with a roll for the planet: press {choose}.", **keys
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
                "Your card has the die symbol. Roll at least the other card's Force to steal the trick."
            ),
        ),
        Tip(
            throwing_for(TakeTrick),
            lambda keys: Message("Equal Force is settled by the die."),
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
