"""Choosing another album, or starting one."""

from collections.abc import Callable
from functools import partial

from holotable_core.albums.album import Album
from holotable_core.defi import DEFI
from holotable_core.defi.pack import DefiPack
from holotable_core.engine.messages import Message, plural
from holotable_core.engine.pack import Pack
from holotable_play.host.new_game import begin_against
from holotable_play.words import albums as words
from holotable_saves.albums import changes
from holotable_saves.albums.album_file import BinnedAlbum
from holotable_saves.albums.stored import Albums
from holotable_tui.albums.latest import latest_album
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.setup.own_cards import PackFile, ask_collection, ask_pack

_TITLE = Message("A new album")


def offer_albums(app: BaseApp, shown: Album, show: Callable[[str, DefiPack], None]) -> None:
    albums = Albums()
    items: list[Item] = [
        (words.title(stored.album), partial(show, stored.album.name, stored.album.pack)) for stored in albums
    ]
    items += [
        (Message("Start an album…"), partial(_ask_name_and_pack, app, show)),
        (
            Message("Start an album from real cards…"),
            partial(_ask_name_and_pack, app, partial(_ask_cards, app)),
        ),
    ]
    if shown.exists:
        items.append((Message("Move this album to the bin…"), partial(_offer_the_bin, app, shown, show)))
    items += [
        (
            plural(
                "Restore {player}'s album of {count} game from the bin",
                "Restore {player}'s album of {count} games from the bin",
                each.games,
                player=each.started.name,
            ),
            partial(_restore, app, each, show),
        )
        for each in albums.binned
    ]
    app.menu(Message("Albums"), Message("Each person has one album for each pack."), items)


def _offer_the_bin(app: BaseApp, album: Album, show: Callable[[str, DefiPack], None]) -> None:
    def move() -> None:
        with app.reporting(Message("Albums")):
            changes.bin_album(album)
            app.tell(
                Message("The album is in the bin. Press {key} to bring it back.", key=app.key_names["albums"])
            )
            other = latest_album(app.settings.name)
            show(other.name if other else app.settings.name, (other or album).pack)

    text = Message("Move this album to the bin?")
    app.confirm(words.title(album), text, Message("No"), Message("Yes, move it"), move)


def _restore(app: BaseApp, binned: BinnedAlbum, show: Callable[[str, DefiPack], None]) -> None:
    with app.reporting(Message("Albums")):
        changes.restore_album(binned)
        show(binned.started.name, binned.started.pack)


def _ask_name_and_pack(app: BaseApp, then: Callable[[str, DefiPack], None]) -> None:
    def use(name: str, pack: Pack, file: PackFile) -> None:
        assert isinstance(pack, DefiPack)
        then(name, pack)

    text = Message("Which TOML file or spreadsheet has the pack? Leave it empty for the built-in pack.")
    app.ask_name(
        _TITLE,
        Message("Whose album is it?"),
        app.settings.name,
        lambda name: ask_pack(app, _TITLE, text, DEFI, partial(use, name)),
    )


def _ask_cards(app: BaseApp, name: str, pack: DefiPack) -> None:
    def begin(cards: tuple[str, ...], file: str) -> None:
        with app.reporting(Message("The game can't begin")):
            album = Album.start(name, pack, "")
            app.open_table(begin_against(album, album.next_rival, cards))

    text = Message("Which list or spreadsheet has the cards? The album begins with its first game.")
    ask_collection(app, _TITLE, text, pack, begin)
