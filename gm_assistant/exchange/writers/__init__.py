"""Rosters and reports as files."""
