"""Beamstrike 1.2."""
