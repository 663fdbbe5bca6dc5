"""Snowballs: an invented game, as small as one can be. docs/adding-a-game.md walks through it."""
