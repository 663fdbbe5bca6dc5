"""Plays a battle with no database and no window: a state and an action in, events out."""
