"""A battle is a log of events, and its state is what replaying them gives."""
