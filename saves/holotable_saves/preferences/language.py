"""Which language a person wants. A value that names none of ours is passed over."""

import os
import re
import sys
from contextlib import suppress

from holotable_core.language.catalogues import ENGLISH, languages
from holotable_saves.preferences.settings import Settings, load_settings


def language_named(text: str | None) -> str | None:
    """The code that `fr`, `FR`, `fr-CA` or `fr_FR.UTF-8` stands for, if there is such a language."""
    if not text:
        return None
    name = re.split("[.@]", text)[0].strip().lower().replace("-", "_")
    codes = {code.lower(): code for code in languages()}
    return codes.get(name) or codes.get(name.partition("_")[0])


def starting_language() -> str:
    """From `HOLOTABLE_LANG`, or else the settings, or else the system."""
    return language_named(os.environ.get("HOLOTABLE_LANG")) or preferred_language(load_settings()[0])


def preferred_language(settings: Settings) -> str:
    """From the settings, or else the system."""
    return language_named(settings.language) or next(filter(None, map(language_named, _locales())), ENGLISH)


def _locales() -> list[str]:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):  # As gettext orders them.
        if value := os.environ.get(variable):
            return value.split(":")
    return _display_languages()


def _display_languages() -> list[str]:
    """Windows sets none of those variables, and nor does every terminal on a Mac."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib
        from pathlib import Path

        with suppress(Exception):  # plistlib has no one error for a damaged file.
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return [str(each) for each in plistlib.loads(preferences.read_bytes())["AppleLanguages"]]
    return []
