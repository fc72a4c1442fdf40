"""Record 0, built from what a person asks for, and checked the same way wherever it comes from."""

from collections.abc import Mapping, Sequence

from holotable_core.engine.errors import PackError, SetupError
from holotable_core.engine.events import FORMAT, MAX_COLLECTION, Player, Started
from holotable_core.engine.game import Game, Option
from holotable_core.engine.messages import either, listed
from holotable_core.engine.pack import Pack
from holotable_core.engine.text import MAX_NAME, MAX_SENTENCE, counted, normalized, printable, quoted


def set_up(
    game: Game,
    players: Sequence[Player],
    seed: str,
    *,
    seed_chosen: bool = True,
    options: Mapping[str, int | str] | None = None,
    pack: Pack | None = None,
    take_backs: bool | None = None,
) -> Started:
    """A checked record 0. Unless told, take-backs are on for one person who isn't playing for keeps."""
    if take_backs is None:
        alone = sum(player.bot is None for player in players) == 1
        take_backs = alone and not any(player.album for player in players)
    if pack is not None:
        _check_pack(game, pack)
    started = Started(
        format=FORMAT,
        rules=game.rules_version,
        game=game.name,
        seed=seed,
        seed_chosen=seed_chosen,
        players=tuple(players),
        options=game.default_options | read_options(game, options or {}),
        take_backs=take_backs,
        pack=pack or game.pack,
    )
    check_setup(game, started)
    return started


def read_options(game: Game, typed: Mapping[str, int | str]) -> dict[str, int | str]:
    """Options as a person types them, in any case and with numbers as text, as the log holds them."""
    known = {option.key: option for option in game.options}
    options: dict[str, int | str] = {}
    for key, value in typed.items():
        if (option := known.get(normalized(key))) is None:
            hint = f"Its options are {listed(list(known))}" if known else "It has none"
            raise SetupError(f"{game.title} has no option {quoted(key)}. {hint}.")
        spelled = {str(each): each for each in option.values}
        if (word := normalized(str(value))) not in spelled:
            raise SetupError(f"The option {option.key} can't be {quoted(str(value))}. Use {_values(option)}.")
        options[option.key] = spelled[word]
    return options


def check_setup(game: Game, started: Started) -> None:
    """Raises `SetupError` unless a game can start from this record. Its pack is taken to be sound."""
    if len(started.players) not in game.seats:
        seats = f"{game.seats[0]} to {game.seats[-1]}"
        raise SetupError(f"{game.title} takes {seats} players, not {len(started.players)}.")
    check_text("The seed", started.seed, MAX_SENTENCE)
    _check_names(started.names)
    if started.options != game.default_options | read_options(game, started.options):
        raise SetupError(f"The options must be exactly {listed(list(game.default_options)) or 'none'}.")
    if started.take_backs and started.for_keeps:
        raise SetupError("A game for keeps has no take-backs. Turn one of the two off.")
    for player in started.players:
        if player.collection or player.album:
            _check_collection(game, started.pack, player)
    game.start(started)


def check_text(what: str, text: str, limit: int = MAX_NAME) -> None:
    if not text:
        raise SetupError(f"{what} is empty. Type at least one character.")
    if len(text) > limit:
        raise SetupError(f"{what} {quoted(text)} has {len(text)} characters. Use {limit} at most.")
    if printable(text) != text:
        raise SetupError(f"{what} {quoted(text)} holds a control code. Use only characters that print.")


def check_name(what: str, name: str) -> None:
    """One of nothing but spaces and invisible marks counts as empty."""
    check_text(what, name if normalized(name) else "")


def _check_pack(game: Game, pack: Pack) -> None:
    if not isinstance(pack, game.pack_type):
        raise SetupError(f"That is no pack for {game.title}. Use one of its own, or none.")
    if problems := list(pack.problems()):
        raise PackError(f"The pack {quoted(pack.name)}", problems)


def _check_names(names: Sequence[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        check_name("A player's name", name)
        if (key := normalized(name)) in seen:
            raise SetupError(f"The names {quoted(seen[key])} and {quoted(name)} are too alike. Change one.")
        seen[key] = name


def _check_collection(game: Game, pack: Pack, player: Player) -> None:
    cards = set(pack.collectable())
    if not cards:
        raise SetupError(f"{game.title} has no cards to collect. Play it with no collection or album.")
    if len(player.collection) > MAX_COLLECTION:
        raise SetupError(
            f"{player.name} brings too many cards. Bring {counted(MAX_COLLECTION, 'card')} at most."
        )
    for card in player.collection:
        if card not in cards:
            raise SetupError(
                f"{player.name} brings {quoted(card)}, which isn't in the pack. Use a pack that has it."
            )


def _values(option: Option) -> str:
    if isinstance(option.values, range):
        return f"a number from {option.values[0]} to {option.values[-1]}"
    return either([str(value) for value in option.values])
