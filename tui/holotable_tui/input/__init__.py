"""Keys and typed paths: what a person pressed, and what they meant by it."""
