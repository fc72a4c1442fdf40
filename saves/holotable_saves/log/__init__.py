"""The log format: records, their hashes, and reading a log back."""
