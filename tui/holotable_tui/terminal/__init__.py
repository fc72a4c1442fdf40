"""The real terminal: reading whatever it sends, and noticing when it has gone."""
