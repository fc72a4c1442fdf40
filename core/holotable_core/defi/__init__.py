"""Le défi du Jedi: a trick-taking game played for keeps."""

from holotable_core.defi.default_choice import default_choice
from holotable_core.defi.events import EVENTS
from holotable_core.defi.judge import judge
from holotable_core.defi.labels import kind_of_choice, label
from holotable_core.defi.pack import FEWEST_FIGHTERS, LARGEST_ARMY, SEATS, DefiPack
from holotable_core.defi.padawan import padawan
from holotable_core.defi.reason import reason
from holotable_core.defi.rules import start
from holotable_core.defi.state import DefiView
from holotable_core.defi.story import tell
from holotable_core.defi.why_better import why_better
from holotable_core.engine.game import Game, Option
from holotable_core.engine.messages import Message

OPTIONS = (
    Option(
        "battles",
        range(1, 51),
        1,
        Message("One battle is the printed game; more make a campaign."),
        # Translators: an option in the new-game form. 12 characters fit, and 19 for its values.
        label=Message("Battles"),
    ),
    Option(
        "cards",
        range(FEWEST_FIGHTERS, LARGEST_ARMY + 1),
        8,
        Message("How many fighters each player is dealt."),
        label=Message("Cards"),
    ),
    Option(
        "smallest",
        range(2, FEWEST_FIGHTERS + 1),
        FEWEST_FIGHTERS,
        Message("The smallest army that may be chosen."),
        label=Message("Smallest"),
    ),
    Option(
        "ties",
        ("tied", "everyone"),
        "tied",
        Message("Who rolls after equal Force or equal BN points."),
        label=Message("Ties"),
        value_labels=(Message("those tied"), Message("everyone")),
    ),
    Option(
        "prisoners",
        ("aside", "fight"),
        "aside",
        Message("Prisoners are set aside, or fight for their captors."),
        label=Message("Prisoners"),
        value_labels=(Message("set aside"), Message("fight")),
    ),
)

DEFI = Game(
    name="defi",
    title="Le défi du Jedi",
    package=__name__,
    seats=SEATS,
    events=EVENTS,
    pack_type=DefiPack,
    view_type=DefiView,
    options=OPTIONS,
    start=start,
    tell=tell,
    label=label,
    kind_of_choice=kind_of_choice,
    padawan=padawan,
    default_choice=default_choice,
    reason=reason,
    why_better=why_better,
    judge=judge,
    curve_share=0.33,
)
