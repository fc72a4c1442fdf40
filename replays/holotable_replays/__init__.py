"""Reading the past. The names here are the public API; every module below is private."""

from holotable_replays.auditing.report import Report, audit

__all__ = ["Report", "audit"]
