"""Which language a person wants. A value that names none of ours is passed over."""

import os
import sys
from contextlib import suppress

from holotable_core.language.catalogues import ENGLISH, language_named
from holotable_saves.preferences.settings import Settings, load_settings


def starting_language() -> str:
    """From `HOLOTABLE_LANG`, or else the settings, or else the system."""
    return language_named(os.environ.get("HOLOTABLE_LANG")) or preferred_language(load_settings()[0])


def preferred_language(settings: Settings) -> str:
    """From the settings, or else the system."""
    return language_named(settings.language) or next(filter(None, map(language_named, _locales())), ENGLISH)


def _locales() -> list[str]:
    """As gettext reads them: `LANGUAGE` comes first, except in the C locale."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    if locale not in ("C", "POSIX") and (wanted := os.environ.get("LANGUAGE")):
        return wanted.split(":")
    return [locale] if locale else _display_languages()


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
