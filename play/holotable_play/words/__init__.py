"""What is said to the people who play, whatever shows it."""
