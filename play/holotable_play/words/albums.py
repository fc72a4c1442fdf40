"""An album in words."""

import time
from calendar import timegm
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from holotable_core.albums import orders, swaps
from holotable_core.albums.album import Album, Move
from holotable_core.albums.events import GameEnded
from holotable_core.albums.results import rivals_in
from holotable_core.albums.rivals import RIVALS, Rival
from holotable_core.defi import DEFI
from holotable_core.defi.pack import DefiPack
from holotable_core.defi.words import FAMILY_NAMES
from holotable_core.engine.chance import digest
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Started
from holotable_core.engine.messages import Message, listed, plural, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.pack import Pack
from holotable_core.language.dates import shown_date
from holotable_play.words.phrases import counted
from holotable_saves.albums.changes import see_news
from holotable_saves.albums.stored import Albums
from holotable_saves.files.shell import shell_word
from holotable_saves.library.saved_games import is_own_log
from holotable_saves.log.reader import Log
from holotable_saves.log.records import DATE_FORMAT


def title(album: Album) -> Message:
    return Message("{player}'s album · {pack}", player=album.name, pack=album.pack.shown(album.pack.name))


def progress(album: Album) -> Message:
    return Message("{owned} of {total} cards", owned=len(album.cards), total=len(album.rarities))


def variations(album: Album) -> Message:
    owned, total = len(album.variations), len(album.pack.cards)
    return plural("{count} of {total} variations", "{count} of {total} variations", owned, total=total)


def record(games: int, wins: int) -> Message:
    # Translators: how many of some games were won.
    won = plural("{count} won", "{count} won", wins)
    return plural("{count} game, {won}", "{count} games, {won}", games, won=won)


def score_against(games: int, wins: int) -> Message:
    """Beside a rival's name, it must say whose the wins are."""
    if not games:
        return Message("not met yet")
    # Translators: under a rival's name. 23 characters fit.
    return plural("you won {wins} of {count} game", "you won {wins} of {count} games", games, wins=wins)


def completion(album: Album) -> Message:
    if not album.completed_after:
        return Message("{player} began with every card!", player=album.name)
    return plural(
        "{player} completed the album in {count} game!",
        "{player} completed the album in {count} games!",
        album.completed_after,
        player=album.name,
    )


def families(pack: DefiPack, *, planets: bool = True) -> list[tuple[Message, list[str]]]:
    """Those that the pack has, each with its cards."""
    fighters = [
        (label, [each.name for each in pack.fighters if each.family == family])
        for family, label in FAMILY_NAMES.items()
    ]
    pages = [*fighters, (Message("Planets"), list(pack.planets) if planets else [])]
    return [(label, cards) for label, cards in pages if cards]


def holders(album: Album, friends: Sequence[Album]) -> dict[str, list[str]]:
    """By card, who is known to have it."""
    known = [(RIVALS[key].name, standing.known) for key, standing in album.rivals.items()]
    found: dict[str, list[str]] = {}
    for name, cards in [*known, *[(shown_name(friend.name), list(friend.cards)) for friend in friends]]:
        for card in cards:
            found.setdefault(card, []).append(name)
    return found


def held_by(holders: Sequence[str], *, too: bool) -> Message:
    """Who else has the card. If the album has it `too`, theirs is another copy."""
    count, players = len(holders), listed(holders)
    if too:
        return plural("{players} has one too.", "{players} have one too.", count, players=players)
    return plural("{players} has one.", "{players} have one.", count, players=players)


def told(move: Move) -> Message:
    player, date = move.other, _day(move.date)
    return {
        "dealt": Message("Dealt on {date}", date=date),
        "brought": Message("Brought from your own cards"),
        "packet": Message("Found in a packet on {date}", date=date),
        "won": Message("Won from {player} on {date}", player=player, date=date),
        "lost": Message("Lost to {player} on {date}", player=player, date=date),
        "got": Message("Got in a swap with {player} on {date}", player=player, date=date),
        "gave": Message("Swapped away to {player} on {date}", player=player, date=date),
        "ordered": Message("Came by mail order on {date}", date=date),
        "variation": Message("Its variation came by mail order on {date}", date=date),
        "sent": Message("Sent off with an order on {date}", date=date),
    }[move.way]


def _day(date: str | None) -> str:
    """Records have it in UTC, and a person remembers their own day."""
    try:
        return shown_date(*time.localtime(timegm(time.strptime(date or "", DATE_FORMAT)))[:3])
    except (ValueError, OverflowError, OSError):
        return Message("an unknown day")


def offers(album: Album) -> dict[str, swaps.Swap]:
    """By rival, from the one played last."""
    keys = sorted(RIVALS, key=lambda key: -album.rivals[key].last_game)
    return {key: swap for key in keys if (swap := swaps.offer(album, RIVALS[key]))}


def offered(album: Album, rival: Rival, swap: swaps.Swap) -> Message:
    take, give = counted(album.pack, swap.take), counted(album.pack, swap.give)
    return Message("{rival} offers {card} for {cards}.", rival=rival.name, card=take, cards=give)


def swapped(album: Album, swap: swaps.Swap) -> Message:
    take, give = counted(album.pack, swap.take), counted(album.pack, swap.give)
    return Message("{player} gets {card} for {cards}.", player=album.name, card=take, cards=give)


def swapped_by_friend(friend: Album, swap: swaps.Swap) -> Message:
    """The other side of a swap between people."""
    return swapped(friend, swaps.Swap(swap.take, swap.give))


def request_to_agree(friend: Album, swap: swaps.Swap) -> Message:
    return sentences(swapped_by_friend(friend, swap), Message("{player}, do you agree?", player=friend.name))


def set_aside(games: int) -> Message:
    if not games:
        return Message("Every game of this album counts, so there is nothing to set aside.")
    return plural(
        "{count} game is set aside. It is still among the saved games.",
        "{count} games are set aside. They are still among the saved games.",
        games,
    )


def albums_changed_by(log: Log) -> list[Album]:
    """Those that have the result of this finished game. A copy of its log, or an import, changes none."""
    started = log.started
    if not started.for_keeps or not is_own_log(log.path, started):
        return []
    albums = Albums()
    at_stake = [albums.get(player.album.name, started.pack) for player in started.players if player.album]
    return [
        stored.album
        for stored in filter(None, at_stake)
        if any(
            isinstance(each, GameEnded) and each.fingerprint == log.fingerprint
            for each in stored.album.events
        )
    ]


def next_steps(album: Album, open_log: Path | None) -> Iterator[Message]:
    """With the commands for them."""
    name = shell_word(album.name)

    def with_pack(command: str) -> str:
        is_ours = album.pack == DEFI.pack
        return command if is_ours else Message("{command} --pack FILE", command=command)

    if open_log:
        yield Message(
            "The unfinished game counts once it ends: {command}", command=f"holotable resume {open_log.stem}"
        )
        return
    for key, swap in offers(album).items():
        command = with_pack(f"holotable swap {name} --with {RIVALS[key].name} --accept")
        yield sentences(offered(album, RIVALS[key], swap), Message("To accept: {command}", command=command))
    if orders.can_order(album):
        command = with_pack(f"holotable order {name}")
        yield Message("Your doubles can pay for a mail order: {command}", command=command)
    command = with_pack(f"holotable play defi --album {name} --rival {album.next_rival.name}")
    yield Message("For the next game: {command}", command=command)


def take_news(name: str, pack: Pack) -> Iterator[Message]:
    """What the screens show with ceremony. It is told once."""
    if stored := Albums().get(name, pack):
        album = stored.album
        yield from _news(album)
        owned = listed([progress(album), *[variations(album)] * bool(album.variations)])
        yield Message("{player} now has {progress}.", player=album.name, progress=owned)
        yield from next_steps(album, stored.open_log)
        with suppress(HolotableError):  # At worst, it is told again.
            see_news(album)


def _news(album: Album) -> Iterator[Message]:
    for packet in album.unopened:
        cards = [
            Message(
                "{card} ({rarity}, {status})",
                card=album.pack.shown(card),
                rarity=album.rarities[card].label,
                # Translators: this and the next say whether the album already had a card.
                status=Message("new") if copies == 1 else Message("a double"),
            )
            for card, copies in zip(packet.cards, packet.copies, strict=True)
            if card in album.rarities
        ]
        yield Message("{player} opens a packet: {cards}.", player=album.name, cards=listed(cards))
    if album.is_newly_complete:
        yield completion(album)


def greeting(rival: Rival, occasion: str) -> Message:
    """The `occasion` picks the line."""
    return rival.says(_one_of(rival.greetings, occasion))


def last_word(started: Started, winner: int) -> Message | None:
    """A rival who has won gets it, and otherwise the first."""
    if not (rivals := rivals_in(started)):
        return None
    rival = RIVALS[rivals.get(winner) or next(iter(rivals.values()))]
    return rival.says(_one_of(rival.after_winning if winner in rivals else rival.after_losing, started.seed))


def _one_of(lines: Sequence[Message], occasion: str) -> Message:
    return lines[digest(occasion) % len(lines)]
