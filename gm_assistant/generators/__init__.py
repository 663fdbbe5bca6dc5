"""Runs the roll tables and recipes of any game."""
