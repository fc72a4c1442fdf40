"""Messages in the reader's language. Each language has a gettext catalogue in this folder."""
