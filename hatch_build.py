"""Compiles the catalogues whenever the package is built or installed."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CATALOGUES = Path(__file__).parent / "core" / "holotable_core" / "language"
CLICKS_CATALOGUES = Path(__file__).parent / "tui" / "holotable_tui" / "cli" / "locale"


def compile_catalogues():
    for source in *CATALOGUES.glob("*.po"), *CLICKS_CATALOGUES.rglob("*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(text, abort_invalid=True))


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version, build_data):
        compile_catalogues()
