"""What a game is waiting for, when it isn't for an answer from this seat."""

from holotable_core.engine.messages import NO_MESSAGE, Message
from holotable_core.engine.rules import Win
from holotable_play.network.session import Session
from holotable_play.scene import Phase
from holotable_play.seat.feeds import Feeds
from holotable_play.words.game_words import GameWords


def status_of(feeds: Feeds, session: Session | None) -> tuple[Phase, Message]:
    update, rule = feeds.public, feeds.public.view.rule
    name = update.view.names[rule.seat]
    if update.winner is not None and session and not session.has_log:
        return "unchecked", Message("This result is unchecked until the host's log has come.")
    if update.winner is not None:
        return "over", NO_MESSAGE
    if session and update.n == session.latest and (delay := session.delay()):
        return "delayed", delay
    if update.chooser is None or update.chooser in feeds.playing:
        return "playing", NO_MESSAGE if isinstance(rule, Win) else Message("{player} is next.", player=name)
    if update.bots[update.chooser] or update.info.is_hosted:
        return "playing", Message("{player} is thinking…", player=name)
    return "absent", Message("{player} must choose now.", player=name)


def only_bots_are_left(feeds: Feeds, words: GameWords) -> bool:
    view, bots = feeds.public.view, feeds.public.bots
    are_done = all(bot or words.is_done(view, seat) for seat, bot in enumerate(bots))
    return are_done and bool(feeds.playing and bots[view.rule.seat]) and not words.is_finale(view)
