from holotable_core.engine.messages import Message, listed, sentences
from holotable_core.playground.album import Album
from holotable_core.playground.rivals import RIVALS
from holotable_saves.albums.changes import open_albums
from holotable_saves.albums.opening import StoredAlbum
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.albums import NO_ALBUMS, albums_of
from holotable_tui.cli.help import A_NAME, examples
from holotable_tui.cli.output import (
    FAINT,
    GOOD,
    HEADING,
    columns,
    header,
    heading,
    notice,
    number,
    print_json,
    say,
)
from holotable_tui.playground import words


@declare.command(
    "album",
    help=Message("Show the albums: their cards, what they lack, and their rivals."),
    epilog=examples("album", "album Ana", "album Ana --history", "album --json"),
)
@declare.argument("name", metavar=Message("[{word}]", word=A_NAME), required=False, callback=parameters.text)
@declare.option("--history", is_flag=True, help=Message("Also tell where each card came from."))
@parameters.as_json
def command(name: str | None, history: bool, as_json: bool) -> None:
    albums = open_albums()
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


def _print(stored: StoredAlbum, friends: list[Album]) -> None:
    album, pack = stored.album, stored.album.pack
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
    for label, cards in words.families(pack):
        heading(label)
        columns(
            [
                header(Message("Card"), Message("Rarity"), Message("Copies"), Message("Known holders")),
                *[
                    (pack.shown(card), album.rarities[card].label, number(album.cards[card]), "")
                    if card in album.cards
                    else (
                        (pack.shown(card), FAINT),
                        (album.rarities[card].label, FAINT),
                        (Message("missing"), FAINT),
                        listed(holders.get(card, ())),
                    )
                    for card in cards
                ],
            ],
            indent=2,
            elastic=(3,),
        )
    heading(Message("Rivals"))
    for key, each in album.rivals.items():
        score = words.record(each.games, each.wins) if each.games else Message("not met yet")
        say(
            sentences(
                Message("{player}: {figures}.", player=RIVALS[key].name, figures=score), RIVALS[key].habit
            ),
            indent=2,
        )
    say()
    for line in words.next_steps(album, stored.open_log):
        say(line)


def _print_history(album: Album) -> None:
    for card in album.rarities:
        if moves := album.history.get(card):
            heading(album.pack.shown(card))
            columns([(words.told(move), (move.game or "", FAINT)) for move in moves], indent=2)
