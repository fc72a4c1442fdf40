"""The templates, in each language, and all that they may call. A `Message` is translated as it is written."""

from collections.abc import Iterable
from functools import cache, lru_cache, partial
from html import escape
from typing import Any

import segno
from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from holotable_core.bots.roster import BOTS
from holotable_core.engine.game import USUAL_OPTIONS
from holotable_core.engine.messages import Message, plural
from holotable_core.engine.names import shown_name
from holotable_core.games import GAMES
from holotable_core.language.catalogues import ENGLISH, language_named, languages, name_of_language
from holotable_core.language.translation import translated
from holotable_play.art import (
    board,
    colours,
    dice,
    duellists,
    holotable,
    lettering,
    planets,
    portraits,
    roadside,
)
from holotable_play.art.themes import COLOURS
from holotable_play.network.host_side import next_game
from holotable_play.words import audit, club, people, phrases
from holotable_play.words.defi import cards, middle
from holotable_play.words.defi import table as card_table
from holotable_play.words.path import drama, event_card, on_the_board, rows
from holotable_play.words.path import table as board_table
from holotable_web.compiler import DirectCode
from holotable_web.pictures import lone_picture, names_in, paint, picture, symbols
from holotable_web.road import road_of


def first_language(wanted: Iterable[str]) -> str:
    return next(filter(None, map(language_named, wanted)), ENGLISH)


@cache
def shell(language: str) -> str:
    """The page before it has connected."""
    return environment(language).get_template("shell.html").render(names_in=names_in, symbols=symbols)


@cache
def theme() -> str:
    return environment(ENGLISH).get_template("theme.css").render(colours=COLOURS)


@cache
def macros(language: str, template: str) -> Any:
    return environment(language).get_template(f"{template}.html").module


@cache
def environment(language: str) -> Environment:
    def as_html(value: object) -> str:
        if isinstance(value, str):
            return value if type(value) is Markup else escape(translated(value, language))
        return escape(str(value))

    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=as_html,
    )
    templates.code_generator_class = DirectCode
    art = (board, colours, dice, duellists, holotable, lettering, planets, portraits, roadside)
    words = (audit, club, people, phrases, cards, middle, drama, event_card, on_the_board, rows)
    templates.globals |= {module.__name__.rpartition(".")[2]: module for module in (*art, *words)}
    templates.globals |= {
        "card_table": card_table,
        "board_table": board_table,
        "Message": lru_cache(maxsize=1_000, typed=True)(Message),
        # For a macro that is given only plain values. All pages share what it has drawn.
        "cached": lru_cache(maxsize=1_000, typed=True),
        "picture": picture,
        "lone_picture": lone_picture,
        "macros": partial(macros, language),
        "plural": plural,
        "language": language,
        "languages": {code: name_of_language(code) for code in languages()},
        "games": GAMES,
        "USUAL_OPTIONS": USUAL_OPTIONS,
        "road_of": road_of,
        "next_game": next_game,
        "bots": BOTS,
    }
    templates.filters |= {
        "colour": colours.seat_colour,
        "markdown": _markdown,
        "name": shown_name,
        "paint": paint,
        "points": _points,
        "qr": _qr,
        "said": lambda text: translated(text, language),
    }
    return templates


def _markdown(text: str) -> Markup:
    return Markup(MarkdownIt("js-default").disable(["link", "image"]).render(text))


@lru_cache(maxsize=8)
def _qr(link: str) -> Markup:
    return Markup(segno.make_qr(link, "l").svg_inline(light="white", border=3, omitsize=True, svgclass="qr"))


def _points(points: Iterable[Any]) -> str:
    return " ".join([f"{x},{y}" for x, y in points])
