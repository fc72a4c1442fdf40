"""What every game shares: events, steps, rules, chance, and the table that drives a game."""
