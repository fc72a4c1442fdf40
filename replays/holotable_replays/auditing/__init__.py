"""Checking a log against the rules, and its dice against fair ones."""
