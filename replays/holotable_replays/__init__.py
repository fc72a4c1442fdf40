"""Reading the past. The names here are the public API; every module below is private."""

from holotable_replays.auditing import Report, audit

__all__ = ["Report", "audit"]
