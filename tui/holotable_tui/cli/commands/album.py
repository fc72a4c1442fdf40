from collections.abc import Sequence
from pathlib import Path

import click

from holotable_core.albums.album import Album
from holotable_core.albums.rivals import RIVALS
from holotable_core.engine.messages import Message, listed, plural, sentences
from holotable_core.engine.text import quoted
from holotable_play.words import albums as words
from holotable_saves.albums import changes
from holotable_saves.albums.opening import StoredAlbum
from holotable_saves.albums.stored import Albums
from holotable_saves.errors import FileError
from holotable_saves.files.shell import shell_word
from holotable_saves.library.names import index_of_name
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.albums import NO_ALBUMS, albums_of, one_album
from holotable_tui.cli.help import A_FILE, A_NAME, examples
from holotable_tui.cli.output import (
    FAINT,
    GOOD,
    HEADING,
    Part,
    columns,
    heading,
    notice,
    number,
    print_json,
    say,
    table,
)
from holotable_tui.cli.paths import FILE


@declare.command(
    "album",
    help=Message("Show the albums: their cards, what they lack, and their rivals."),
    epilog=examples("album", "album Ana", "album Ana --history", "album --json", "album Anna --delete"),
)
@declare.argument("name", metavar=Message("[{word}]", word=A_NAME), required=False, callback=parameters.text)
@declare.option("--history", is_flag=True, help=Message("Also tell where each card came from."))
@declare.option("--delete", is_flag=True, help=Message("Move this album to the bin."))
@declare.option("--restore", is_flag=True, help=Message("Bring this album back from the bin."))
@declare.option(
    "--set-aside", is_flag=True, help=Message("Set aside the games that name this album and don't count.")
)
@declare.option(
    "--pack", type=FILE, metavar=A_FILE, help=Message("Which album to delete, if the person has several.")
)
@parameters.as_json
def command(
    name: str | None,
    history: bool,
    delete: bool,
    restore: bool,
    set_aside: bool,
    pack: Path | None,
    as_json: bool,
) -> None:
    albums = changes.open_albums()
    if pack and not delete:
        raise click.UsageError(Message("--pack is only for --delete."))
    if not (delete or restore or set_aside):
        _show(name, albums, history=history, as_json=as_json)
    elif name is None or delete + restore + set_aside + history + as_json > 1:
        raise click.UsageError(
            Message("--delete, --restore and --set-aside each need a name, and no other option.")
        )
    elif delete:
        changes.bin_album(album := one_album(name, albums, pack))
        back = f"holotable album {shell_word(album.name)} --restore"
        say(
            Message(
                "{album} is in the bin. To bring it back: {command}", album=words.title(album), command=back
            )
        )
    elif restore:
        _restore(name, albums)
    else:
        say(words.set_aside(sum(changes.set_aside(stored.album) for stored in albums_of(name, albums))))


def _restore(name: str, albums: Albums) -> None:
    """Of several, it is the one with the most games, since the others are likely mistakes."""
    if (index := index_of_name(name, [each.started.name for each in albums.binned])) is None:
        raise FileError(Message("{name} has no album in the bin.", name=quoted(name)))
    changes.restore_album(binned := albums.binned[index])
    say(
        plural(
            "The album is back, with its {count} game.",
            "The album is back, with its {count} games.",
            binned.games,
        )
    )


def _show(name: str | None, albums: Albums, *, history: bool, as_json: bool) -> None:
    chosen = list(albums) if name is None else albums_of(name, albums)
    problems = [list(stored.problems()) for stored in chosen]
    if as_json:
        print_json([_described(*each) for each in zip(chosen, problems, strict=True)])
    elif not chosen:
        say(NO_ALBUMS)
    for index, stored in enumerate(() if as_json else chosen):
        if index:
            say()
        _print(stored, albums.friends_of(stored.album))
        if history:
            _print_history(stored.album)
    for problem in dict.fromkeys([*[each for found in problems for each in found], *albums.problems]):
        notice(problem)


def _described(stored: StoredAlbum, problems: list[Message]) -> dict[str, object]:
    album = stored.album
    return {
        "name": album.name,
        "pack": album.pack.name,
        "cards": album.in_order(album.cards),
        "missing": album.missing,
        "variations": _variations(album),
        "games": album.games,
        "wins": album.wins,
        "rivals": [
            {"name": RIVALS[key].name, "games": each.games, "wins": each.wins, "size": each.cards.total()}
            for key, each in album.rivals.items()
        ],
        "completed_after": album.completed_after,
        "open_game": album.open_game.game if album.open_game else None,
        "problems": problems,
    }


def _variations(album: Album) -> list[str]:
    return [card for card in album.pack.cards if card in album.variations]


def _print(stored: StoredAlbum, friends: list[Album]) -> None:
    album = stored.album
    say((words.title(album), HEADING))
    say(
        Message(
            "{progress}, after {games}.",
            progress=words.progress(album),
            games=words.record(album.games, album.wins),
        )
    )
    if album.completed_after is not None:
        say((words.completion(album), GOOD))
    holders = words.holders(album, friends)
    headings = Message("Card"), Message("Rarity"), Message("Copies"), Message("Known holders")
    for label, cards in words.families(album.pack):
        heading(label)
        table(headings, [_row(album, card, holders.get(card, ())) for card in cards], indent=2, elastic=(3,))
    heading(words.variations(album))
    owned = listed(map(album.pack.shown, _variations(album)))
    about = Message("Each fighter has a misprinted variation, which only mail order brings.")
    say(owned if album.variations else about, indent=2)
    heading(Message("Rivals"))
    for key, each in album.rivals.items():
        score = words.score_against(each.games, each.wins)
        say(
            sentences(
                Message("{player}: {figures}.", player=RIVALS[key].name, figures=score), RIVALS[key].habit
            ),
            indent=2,
        )
    say()
    for line in words.next_steps(album, stored.open_log):
        say(line)


def _row(album: Album, card: str, holders: Sequence[str]) -> list[Part]:
    name, rarity = album.pack.shown(card), album.rarities[card].label
    if card in album.cards:
        return [name, rarity, number(album.cards[card]), ""]
    return [(name, FAINT), (rarity, FAINT), (Message("missing"), FAINT), listed(holders)]


def _print_history(album: Album) -> None:
    for card in album.rarities:
        if moves := album.history.get(card):
            heading(album.pack.shown(card))
            columns([(words.told(move), (move.game or "", FAINT)) for move in moves], indent=2)
