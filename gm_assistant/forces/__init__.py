"""Rosters, units and models, with their prices and problems."""
