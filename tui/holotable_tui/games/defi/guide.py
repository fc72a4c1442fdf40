"""A first game of Le défi du Jedi, one idea at a time."""

from holotable_core.defi.rules import ChoosePlanet, ChooseSize, Enlist, OfferRoll, PlayCard, TakeTrick
from holotable_tui.table.game_ui import Guide, Tip, throwing_for, under

GUIDE = Guide(
    seed="first lesson 376",
    options={"cards": 6},
    tips=[
        Tip(
            throwing_for(ChoosePlanet),
            "These fighters are yours. A battle opens with a roll for the planet: press {choose}.",
        ),
        Tip(
            under(ChoosePlanet),
            "A fighter's Force, its stars, depends on the planet. Try the arrow keys and watch yours change.",
        ),
        Tip(
            under(ChooseSize),
            "You also say how many fighters each side sends. Few is good if few are strong.",
        ),
        Tip(
            under(Enlist),
            "Your strongest are ticked. Whatever is highlighted is a fair move, so {choose} is safe.",
        ),
        Tip(
            under(PlayCard),
            "One card of each army is a prisoner: the prize. Each plays a card, and the higher Force wins.",
        ),
        Tip(
            under(OfferRoll),
            "Your card has the die symbol. Roll at least the other card's Force to steal the trick.",
        ),
        Tip(
            throwing_for(TakeTrick),
            "Equal Force is settled by the die.",
        ),
        Tip(
            under(PlayCard),
            "A trick is worth the BN points at the top of its cards. The most points keep all the prisoners.",
        ),
        Tip(
            under(PlayCard),
            "Unsure? {hint} asks for a hint, {take_back} takes a move back, and {rules} shows the rule.",
        ),
        Tip(
            under(PlayCard),
            "Every move is saved as it is made. Quit with {quit} at any time, and continue later.",
        ),
    ],
)
