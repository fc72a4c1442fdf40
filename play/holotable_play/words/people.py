"""The people at a game across machines, in words."""

from holotable_core.engine.messages import NO_MESSAGE, Message, plural
from holotable_play.network.session import Session
from holotable_play.people import Remark


def said(remark: Remark) -> Message:
    return Message("{speaker} says: {text}", speaker=remark.name, text=remark.text)


def presence_of(session: Session, seat: int, *, elsewhere: bool = False) -> Message:
    """For a reader `elsewhere` than at the session's keyboard, its people are like any others."""
    presence = session.attendance.seats[seat]
    if presence == "bot":
        return Message("played by a bot")
    if seat in session.seats and not elsewhere:
        return Message("at this keyboard")
    if presence == "here":
        return Message("connected")
    return (
        Message("not here yet")
        if seat in session.awaited and not session.has_begun
        else Message("not connected")
    )


def waiting_for(session: Session) -> Message:
    everyone = NO_MESSAGE if "away" in session.attendance.seats else Message("Everyone is here.")
    return session.delay() or everyone


def about_notices(topic: str | None) -> Message:
    if topic:
        return Message(
            "To be told when it is your turn, subscribe to this address with ntfy: {topic}", topic=topic
        )
    return Message("You will get no more notices from this table.")


def spectators(session: Session) -> Message:
    if count := session.attendance.spectators:
        return plural("{count} spectator", "{count} spectators", count)
    return Message("nobody is watching")


def checked(session: Session) -> Message:
    """What is known of the log, at the end."""
    if not session.is_host and session.given_away:
        players = session.names_of(session.given_away)
        return Message(
            "The log matches, but a bot replaced {players}, which weakens the dice.", players=players
        )
    if not session.is_host:
        return Message("Checked: the log matches all that you were sent, and its dice.")
    if session.owed:
        return plural(
            "{count} guest has yet to get the log.",
            "{count} guests have yet to get the log.",
            len(session.owed),
        )
    if session.link:
        return Message("The table's link works until you leave, for the next game too.")
    return Message("Every guest has received the log.")
