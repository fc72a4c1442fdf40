"""Waiting for whichever task comes first, and telling of one that broke."""

import asyncio
import traceback
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message


async def first_of(*jobs: Coroutine[Any, Any, object]) -> None:
    """Until one of them returns or raises. The others are cancelled."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome


def described(error: Exception) -> Message:
    """A bug is told without its text, which could have a code or a card in it."""
    if isinstance(error, HolotableError):
        return error.message
    place = traceback.extract_tb(error.__traceback__)[-1]
    return Message(
        "Something stopped because of a bug: {error} in {file}, line {line}.",
        error=type(error).__name__,
        file=Path(place.filename).name,
        line=place.lineno or 0,
    )
