"""A campaign: the aftermath of its last battle, and how its sides stand."""
