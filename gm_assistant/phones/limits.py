"""How much a phone may send, and how many may connect. docs/phones.md states these."""

LARGEST_MESSAGE = 16 * 1024
"""In bytes."""
LONGEST_TEXT, LONGEST_SEARCH = 1000, 100
MOST_SETTINGS, MOST_WOUNDS = 100, 100
MOST_WAITING = 20
"""Requests from one side."""
MOST_PHONES_TO_A_SEAT, MOST_SPECTATORS = 8, 24
MOST_CONNECTIONS = 200
"""With a token or without. A browser opens several to load the page."""
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 10, 40
"""From one phone."""
PATIENCE = 30
"""The seconds for which a phone may be silent, or fail to take what it is sent."""
LOG_LINES = 40
