"""The box in which a line of chat is typed."""

from holotable_core.engine.messages import Message
from holotable_play.network.session import Session
from holotable_play.words.people import said
from holotable_tui.screens.base_app import BaseApp

_RECALLED = 3


def ask_for_a_line(app: BaseApp, session: Session) -> None:
    lines = tuple(map(said, list(session.chat)[-_RECALLED:]))
    text = Message("{lines:\n}", lines=lines) if lines else Message("Everyone at the table will see it.")
    app.question(Message("Send a message"), text, session.say)
