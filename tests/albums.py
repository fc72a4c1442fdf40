"""Albums for the tests, made as the screens make them."""

from holotable_core import BOTS
from holotable_core.albums import swaps
from holotable_core.albums.results import seat_for
from holotable_core.albums.rivals import RIVALS
from holotable_core.defi import DEFI
from holotable_core.engine.events import Player
from holotable_play.host.new_game import begin_game
from holotable_saves.albums.changes import swap_with_rival
from holotable_saves.albums.stored import Albums

PACK = DEFI.pack


def stored(name="Ana", pack=PACK):
    return Albums().get(name, pack)


def album(name="Ana", pack=PACK):
    return stored(name, pack).album


def begin_with(*rivals, names=("Ana",), seed="hoth", **request):
    players = [*map(Player, names), *[seat_for(RIVALS[key], names) for key in rivals]]
    return begin_game(DEFI, players, seed=seed, albums=names, **request)


def finish(open_game, loser=None):
    """Every seat plays as the padawan does, except that a `loser` plays at random."""
    trial = open_game.table.copy()
    trial.run([BOTS["random" if seat == loser else "padawan"] for seat in range(len(trial.bots))])
    open_game.play(*[event for _, event in trial.history[len(open_game.table.history) :]])
    open_game.close()
    return open_game.path


def play_games(count, name="Ana", pack=PACK, *, swapping=True):
    """Against the rivals that the binder suggests. Returns the paths of the logs."""
    paths = []
    for _ in range(count):
        before = stored(name, pack)
        rival, games = (before.album.next_rival.key, before.album.games) if before else ("moustique", 0)
        paths.append(finish(begin_with(rival, names=[name], seed=f"game {games}", pack=pack)))
        after = album(name, pack) if swapping else None
        for each in RIVALS.values() if swapping else ():
            if offer := swaps.offer(after, each):
                assert swap_with_rival(after, each, offer).accepted
                after = album(name, pack)
    return paths


def with_an_offer(name="Ana"):
    """An album, a rival, and the swap that the rival offers."""
    for _ in range(20):
        play_games(1, name, swapping=False)
        after = album(name)
        for rival in RIVALS.values():
            if offer := swaps.offer(after, rival):
                return after, rival, offer
    raise AssertionError("No rival made an offer.")


def with_doubles(pack=PACK):
    """An album that began with 5 of every card but the first two, and has played a game."""
    finish(begin_with("turbo", pack=pack, collections={"Ana": pack.collectable()[2:] * 5}))
    return album(pack=pack)
