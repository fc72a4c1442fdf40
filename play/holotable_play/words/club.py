"""A server's tables in a list, in words."""

from holotable_core.engine.messages import Message, listed, plural
from holotable_core.engine.names import shown_name
from holotable_play.club.files import DAY, TableFile, Wait


def state(room: TableFile, wait: Wait, seat: int | None = None) -> Message:
    """For whoever has that seat."""
    if wait.winner is not None and room.wishes and seat not in room.wishes:
        return Message("{player} would like another game", player=room.names[min(room.wishes)])
    if wait.winner is not None:
        return Message("{player} won", player=room.names[wait.winner])
    if wait.asked is not None:
        return (
            Message("Your turn")
            if wait.asked == seat
            else Message("Waiting for {player}", player=room.names[wait.asked])
        )
    if free := room.free_seats:
        return Message(
            "Waiting for {players} to sit down", players=listed([shown_name(room.names[s]) for s in free])
        )
    return Message("In play")


def age(seconds: float) -> Message:
    if seconds >= DAY:
        return plural("{count} day ago", "{count} days ago", int(seconds // DAY))
    if seconds >= 3600:
        return plural("{count} hour ago", "{count} hours ago", int(seconds // 3600))
    return (
        plural("{count} minute ago", "{count} minutes ago", int(seconds // 60))
        if seconds >= 60
        else Message("just now")
    )
