"""Plays a battle many times with nobody at the table, to say who is likely to win."""
