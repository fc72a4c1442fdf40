"""The home screen, and the settings, rules and cards that it leads to."""
