"""The names that each built-in card goes by: in English, in French, and in the old French dubbing."""

from holotable_core.engine.text import normalized

# The planets are here too, since a collection lists them. Case and accents don't matter.
OTHER_NAMES: dict[str, tuple[str, ...]] = {
    "Luke Skywalker": ("Luke", "Luc Skywalker"),
    "Leia Organa": ("Leia", "Princess Leia", "Princesse Leia"),
    "Han Solo": ("Han", "Yan Solo", "Ian Solo"),
    "Chewbacca": ("Chiktabba",),
    "Obi-Wan Kenobi": ("Obi-Wan", "Ben Kenobi"),
    "Yoda": ("Master Yoda", "Maître Yoda"),
    "Lando Calrissian": ("Lando",),
    "R2-D2": ("D2-R2",),
    "C-3PO": ("Z-6PO",),
    "Wicket": (),
    "Admiral Ackbar": ("Amiral Ackbar", "Ackbar"),
    "Mon Mothma": (),
    "Wedge Antilles": ("Wedge",),
    "Biggs Darklighter": ("Biggs",),
    "Nien Nunb": (),
    "Lobot": (),
    "Tauntaun": (),
    "Darth Vader": ("Dark Vador", "Vader", "Vador"),
    "The Emperor": ("L'Empereur", "Emperor", "Empereur", "Palpatine"),
    "Boba Fett": (),
    "Jabba the Hutt": ("Jabba le Hutt", "Jabba", "Jabba le Forestier"),
    "Grand Moff Tarkin": ("Tarkin",),
    "General Veers": ("Veers",),
    "Admiral Piett": ("Amiral Piett", "Piett"),
    "Stormtrooper": ("Soldat impérial",),
    "Snowtrooper": ("Soldat des neiges",),
    "Scout Trooper": ("Soldat éclaireur", "Éclaireur impérial", "Éclaireur"),
    "Royal Guard": ("Garde royal", "Garde impérial"),
    "Bossk": (),
    "IG-88": (),
    "Greedo": (),
    "Tusken Raider": ("Homme des sables", "Pillard tusken", "Tusken"),
    "Jawa": (),
    "Wampa": (),
    "Probe Droid": ("Droïde sonde",),
    "Lightsaber": ("Sabre laser",),
    "Tatooine": (),
    "Yavin 4": ("Yavin", "Yavin IV"),
    "Hoth": (),
    "Dagobah": (),
    "Bespin": (),
    "Endor": (),
}


def _key(name: str) -> str:
    """`R2D2` is `R2-D2`."""
    return normalized(name).replace("-", "").replace(" ", "")


_CHARACTERS = {_key(name): card for card, others in OTHER_NAMES.items() for name in (card, *others)}


def character_named(name: str) -> str | None:
    """The built-in card that goes by this name, whatever the language in use."""
    return _CHARACTERS.get(_key(name))
