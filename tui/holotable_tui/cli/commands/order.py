from pathlib import Path

import click

from holotable_core.albums import orders
from holotable_core.albums.album import Album
from holotable_core.engine.messages import Message, sentences
from holotable_play.words import orders as words
from holotable_play.words.albums import take_news
from holotable_play.words.phrases import counted
from holotable_saves.albums import changes
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.albums import A_CARD, REFUSED, cards_named, one_album
from holotable_tui.cli.help import A_NAME, examples
from holotable_tui.cli.output import GOOD, columns, heading, say


@declare.command(
    "order",
    help=Message("Send off doubles for a missing card or a variation."),
    epilog=examples(
        "order Ana",
        "order Ana Yoda",
        "order Ana Jawa --variation",
        note=Message("With no card, it lists the prices. The exit status is 1 if there are too few doubles."),
    ),
)
@declare.argument("name", metavar=A_NAME, callback=parameters.text)
@declare.argument("card", metavar=Message("[{word}]", word=A_CARD), required=False)
@declare.option("--variation", is_flag=True, help=Message("Order the fighter's variation."))
@parameters.pack
@click.pass_context
def command(context: click.Context, name: str, card: str | None, variation: bool, pack: Path | None) -> None:
    album = one_album(name, changes.open_albums(), pack)
    if card is None:
        _list_prices(album, only_variations=variation)
        return
    order = orders.Order(cards_named((card,), album)[0], variation)
    try:
        paid = changes.send_order(album, order)
    except orders.TooFewDoublesError as error:
        say(error.message)
        context.exit(REFUSED)
    sent = Message("{player} sends off {cards}.", player=album.name, cards=counted(album.pack, paid))
    say(sentences(sent, words.no_change(album, order, paid)))
    say((words.delivered(album, order), GOOD))
    for line in take_news(album.name, album.pack):
        say(line)


def _list_prices(album: Album, *, only_variations: bool) -> None:
    say(words.terms(album))
    for variation, title in (
        (False, Message("Missing cards")),
        (True, Message("Variations, with --variation")),
    ):
        rows = [
            (album.pack.shown(order.card), words.points(price))
            for order, price in orders.catalogue(album).items()
            if order.variation == variation
        ]
        if rows and (variation or not only_variations):
            heading(title)
            columns(rows, indent=2)
    if album.open_game:
        say()
        say(orders.at_stake(album))
