"""The box in which a line of chat is typed."""

from holotable_core.engine.messages import Message
from holotable_play.network.session import Session
from holotable_tui.screens.base_app import BaseApp

_RECALLED = 3


def ask_for_a_line(app: BaseApp, session: Session) -> None:
    said = [
        Message("{speaker} says: {text}", speaker=remark.name, text=remark.text)
        for remark in list(session.chat)[-_RECALLED:]
    ]
    text = Message("{lines:\n}", lines=tuple(said)) if said else Message("Everyone at the table will see it.")
    app.question(Message("Send a message"), text, session.say)
