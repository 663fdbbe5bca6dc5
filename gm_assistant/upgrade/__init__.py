"""Brings what an earlier release stored up to date. No other package knows the old shapes."""
