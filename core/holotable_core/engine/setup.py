"""Record 0, built from what a person asks for, and checked the same way wherever it comes from."""

from collections.abc import Mapping, Sequence

from holotable_core.engine.chance import seed_commitment
from holotable_core.engine.errors import PackError, SetupError
from holotable_core.engine.events import FORMAT, MAX_COLLECTION, Dice, Player, Started, for_keeps
from holotable_core.engine.game import Game, Option
from holotable_core.engine.messages import Message, either, listed, plural
from holotable_core.engine.pack import Pack
from holotable_core.engine.text import MAX_NAME, MAX_SENTENCE, normalized, printable, quoted

# A log may leave these options out before format 3, and can't have them before their own format.
_FORMAT_OF_OPTION = {"smallest": 2, "duel": 2, "move": 3}


def set_up(
    game: Game,
    players: Sequence[Player],
    seed: str,
    *,
    seed_chosen: bool = True,
    options: Mapping[str, int | str] | None = None,
    pack: Pack | None = None,
    take_backs: bool | None = None,
    dice: Dice = "seed",
    hints: bool = True,
    hosted: bool = False,
) -> Started:
    """A checked record 0."""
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
        take_backs=usual_take_backs(players) if take_backs is None else take_backs,
        pack=pack or game.pack,
        dice=dice,
        commitment=seed_commitment(seed) if dice == "shared" else None,
        hints=hints,
        hosted=hosted or dice == "shared",
    )
    check_setup(game, started)
    return started


def usual_take_backs(players: Sequence[Player]) -> bool:
    """Unless someone says otherwise, they are on for one person who isn't playing for keeps."""
    return sum(player.bot is None for player in players) == 1 and not for_keeps(players)


def read_options(game: Game, typed: Mapping[str, int | str]) -> dict[str, int | str]:
    """Options as a person types them, in any case and with numbers as text, as the log holds them."""
    known = {option.key: option for option in game.options}
    options: dict[str, int | str] = {}
    for key, value in typed.items():
        if (option := known.get(normalized(key))) is None:
            raise SetupError(
                plural(
                    "{game} has no option {key}. Its only option is {options}.",
                    "{game} has no option {key}. Its options are {options}.",
                    len(known),
                    game=game.title,
                    key=quoted(key),
                    options=listed(known),
                )
            )
        by_word = {str(each): each for each in option.values}
        if (word := normalized(str(value))) not in by_word:
            raise SetupError(
                Message(
                    "The option {key} can't be {value}. Use {values}.",
                    key=option.key,
                    value=quoted(str(value)),
                    values=_values(option),
                )
            )
        options[option.key] = by_word[word]
    return options


def check_setup(game: Game, started: Started) -> None:
    """Raises `SetupError` unless a game can start from this record. Its pack must have been checked."""
    if len(started.players) not in game.seats:
        raise SetupError(
            Message(
                "{game} takes {least} to {most} players, not {number}.",
                game=game.title,
                least=game.seats[0],
                most=game.seats[-1],
                number=len(started.players),
            )
        )
    check_text(Message("The seed"), started.seed, MAX_SENTENCE)
    check_names(started.names)
    _check_options(game, started)
    _check_format(started)
    _check_shared_dice(started)
    if started.take_backs and started.for_keeps:
        raise SetupError(Message("A game for keeps has no take-backs. Turn one of the two off."))
    has_help = started.hints or started.take_backs or started.parent
    if started.daily and (has_help or started.hosted or started.people != (0,)):
        raise SetupError(
            Message("A daily challenge is one person's whole game, with no hints or take-backs.")
        )
    for player in started.players:
        if player.collection or player.album:
            _check_collection(game, started.pack, player)
    game.start(started)


def check_text(what: str, text: str, limit: int = MAX_NAME) -> None:
    """`what` names the text, as in "The seed"."""
    if not text:
        raise SetupError(Message("{what} is empty. Type at least one character.", what=what))
    if len(text) > limit:
        raise SetupError(
            Message(
                "{what} {text} has {length} characters. Use {limit} at most.",
                what=what,
                text=quoted(text),
                length=len(text),
                limit=limit,
            )
        )
    if printable(text) != text:
        raise SetupError(
            Message(
                "{what} {text} contains a control code. Use only characters that print.",
                what=what,
                text=quoted(text),
            )
        )


def check_name(what: str, name: str) -> None:
    """One of nothing but spaces and invisible marks counts as empty."""
    check_text(what, name if normalized(name) else "")


def _check_options(game: Game, started: Started) -> None:
    usual = read_options(game, started.options)
    lacking = game.default_options.keys() - {*usual, *(_FORMAT_OF_OPTION if started.format < 3 else ())}
    if lacking or started.options != usual:
        keys = listed(sorted({*usual, *lacking}))
        raise SetupError(Message("The options must be exactly {keys}, in their usual form.", keys=keys))


def _check_format(started: Started) -> None:
    needs_2, needs_3 = started.dice != "seed" or not started.hints, started.hosted or started.daily
    needed = max(
        [3 if needs_3 else 2 if needs_2 else 1, *[_FORMAT_OF_OPTION.get(key, 1) for key in started.options]]
    )
    if started.format < needed:
        raise SetupError(
            Message(
                "Its dice or options need format {needed}, but it has format {format}.",
                needed=needed,
                format=started.format,
            )
        )
    if started.format >= 3 and started.guests and not started.hosted:
        raise SetupError(Message("A game with guests must be marked as hosted."))


def _check_shared_dice(started: Started) -> None:
    shared = started.dice == "shared"
    if shared != bool(started.commitment) or shared != any(player.chain for player in started.players):
        raise SetupError(Message("Shared dice, and no others, have a commitment and at least one chain."))
    if started.guests and (started.take_backs or not set(started.guests) <= set(started.people)):
        raise SetupError(Message("A game with guests has no take-backs, and only people have chains."))


def _check_pack(game: Game, pack: Pack) -> None:
    if not isinstance(pack, game.pack_type):
        raise SetupError(Message("That pack is not for {game}. Use one that is, or none.", game=game.title))
    if problems := list(pack.problems()):
        raise PackError(Message("The pack {name}", name=pack.quoted_name), problems)


def check_names(names: Sequence[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        check_name(Message("A player's name"), name)
        if (key := normalized(name)) in seen:
            raise SetupError(
                Message(
                    "The names {one} and {other} are too alike. Change one.",
                    one=quoted(seen[key]),
                    other=quoted(name),
                )
            )
        seen[key] = name


def _check_collection(game: Game, pack: Pack, player: Player) -> None:
    cards = set(pack.collectable())
    if not cards:
        raise SetupError(
            Message("{game} has no cards to collect. Play it with no collection or album.", game=game.title)
        )
    if len(player.collection) > MAX_COLLECTION:
        raise SetupError(
            Message(
                "{player} brings too many cards. Bring {limit:,} cards at most.",
                player=player.name,
                limit=MAX_COLLECTION,
            )
        )
    for card in player.collection:
        if card not in cards:
            raise SetupError(
                Message(
                    "{player} brings {name}, which isn't in the pack. Use a pack that has it.",
                    player=player.name,
                    name=quoted(card),
                )
            )


def _values(option: Option) -> Message:
    if isinstance(option.values, range):
        return Message("a number from {least} to {most}", least=option.values[0], most=option.values[-1])
    return either(map(str, option.values))
