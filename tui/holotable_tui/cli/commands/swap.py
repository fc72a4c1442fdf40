from pathlib import Path

import click

from holotable_core.albums import swaps
from holotable_core.albums.album import Album, AlbumError
from holotable_core.albums.rivals import RIVALS, Rival
from holotable_core.engine.messages import Message, either
from holotable_core.engine.names import shown_name
from holotable_core.engine.text import normalized, quoted
from holotable_play.words import albums as words
from holotable_saves.albums import changes
from holotable_saves.albums.stored import Albums
from holotable_saves.library.names import index_of_name
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.albums import A_CARD, REFUSED, cards_named, one_album
from holotable_tui.cli.asking import agrees, can_ask
from holotable_tui.cli.help import A_NAME, examples
from holotable_tui.cli.output import GOOD, say


@declare.command(
    "swap",
    help=Message("Swap cards from an album with a rival or a friend."),
    epilog=examples(
        "swap Ana",
        "swap Ana --with Turbo --accept",
        "swap Ana --with Turbo --give Greedo --give Bossk --take Wicket",
        "swap Ana --with Ben --give Jawa --take Hoth",
        note=Message(
            "With no cards, it lists the rivals' offers. The exit status is 1 if the swap is refused."
        ),
    ),
)
@declare.argument("name", metavar=A_NAME, callback=parameters.text)
@declare.option(
    "--with",
    "partner",
    metavar=A_NAME,
    callback=parameters.text,
    help=Message("A rival, or a person with an album."),
)
@declare.option("--accept", is_flag=True, help=Message("Take that rival's offer."))
@declare.option("--give", metavar=A_CARD, multiple=True, help=Message("A card to give; may be repeated."))
@declare.option("--take", metavar=A_CARD, multiple=True, help=Message("A card to get; may be repeated."))
@parameters.pack
@click.pass_context
def command(
    context: click.Context,
    name: str,
    partner: str | None,
    accept: bool,
    give: tuple[str, ...],
    take: tuple[str, ...],
    pack: Path | None,
) -> None:
    albums = changes.open_albums()
    album = one_album(name, albums, pack)
    if not (partner or accept or give or take):
        _list_offers(album)
        return
    if partner is None or accept == bool(give or take):
        raise click.UsageError(Message("Use --with, and then either --accept or --give and --take."))
    other = _partner(partner, album, albums)
    swap = _offer(album, other) if accept else swaps.Swap(cards_named(give, album), cards_named(take, album))
    if isinstance(other, Rival):
        accepted, reason = changes.swap_with_rival(album, other, swap)
        say(other.says(reason))
        if not accepted:
            context.exit(REFUSED)
    else:
        swaps.check_between(album, other, swap)
        if can_ask() and not agrees(words.request_to_agree(other, swap)):
            say(Message("Nothing was swapped."))
            context.exit(REFUSED)
        changes.swap_with_friend(album, other, swap)
        say((words.swapped_by_friend(other, swap), GOOD))
    say((words.swapped(album, swap), GOOD))
    for line in words.take_news(album.name, album.pack):
        say(line)


def _partner(name: str, album: Album, albums: Albums) -> Rival | Album:
    """If a friend has a rival's name, the rival is found with a 2 after it, as at the table."""
    friends = albums.friends_of(album)
    if (index := index_of_name(name, [each.name for each in friends])) is not None:
        return friends[index]
    if rival := RIVALS.get(normalized(name).removesuffix(" 2")):
        return rival
    names = [*[each.name for each in RIVALS.values()], *[shown_name(each.name) for each in friends]]
    raise AlbumError(
        Message(
            "{name} is no rival, and has no other album of this pack. Use {names}.",
            name=quoted(name),
            names=either(names),
        )
    )


def _offer(album: Album, partner: Rival | Album) -> swaps.Swap:
    if isinstance(partner, Rival) and (offer := swaps.offer(album, partner)):
        return offer
    raise AlbumError(
        Message("{player} has no offer just now. Propose one with --give and --take.", player=partner.name)
    )


def _list_offers(album: Album) -> None:
    offers = words.offers(album)
    willing = [RIVALS[key] for key, each in album.rivals.items() if each.will_swap and not album.open_game]
    if not willing:
        say(Message("Nobody will swap just now. A rival makes one swap after each game."))
    for rival in willing:
        if offer := offers.get(rival.key):
            say(words.offered(album, rival, offer))
        else:
            say(Message("{rival} has no offer, but will hear yours.", rival=rival.name))
        say(Message("In a swap, {cards} count double.", cards=rival.fancy.label), indent=2)
        for card, price in swaps.for_sale(album, rival).items():
            if card not in album.cards:
                say(
                    Message("{card} costs {price} points.", card=album.pack.shown(card), price=price),
                    indent=2,
                )
