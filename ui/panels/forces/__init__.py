"""The armies in play, a row for each unit."""
