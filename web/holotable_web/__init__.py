"""The page that phones and other browsers play on, and its server. It draws scenes, and has no rules."""
