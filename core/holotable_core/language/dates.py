"""Dates as a reader writes them. The pattern and the months come from the catalogue."""

from holotable_core.engine.messages import Message

_MONTHS = (
    # Translators: 01 to 12 are the months as a date shows them, such as "janv." for this one.
    Message("01"),
    Message("02"),
    Message("03"),
    Message("04"),
    Message("05"),
    Message("06"),
    Message("07"),
    Message("08"),
    Message("09"),
    Message("10"),
    Message("11"),
    Message("12"),
)


def shown_date(year: int, month: int, day: int) -> Message:
    # Translators: a date. For "25 déc. 2026", write "{day} {month} {year}".
    return Message("{year:04}-{month}-{day:02}", year=year, month=_MONTHS[month - 1], day=day)


def shown_iso_date(text: str) -> Message:
    """One that is written as YYYY-MM-DD."""
    return shown_date(*map(int, text.split("-")))


def shown_time(year: int, month: int, day: int, hour: int, minute: int) -> Message:
    """A date with its time of day, as in `shown_time(*time.localtime()[:5])`."""
    # Translators: a date and a time of day, in a narrow column.
    return Message(
        "{date} {hour:02}:{minute:02}", date=shown_date(year, month, day), hour=hour, minute=minute
    )
