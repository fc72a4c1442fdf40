"""One module a command. Each has a `command`, and is imported only when that is called for."""
