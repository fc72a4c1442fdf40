"""The server that seats nobody: many tables, each of which is in memory only while it is in use."""
