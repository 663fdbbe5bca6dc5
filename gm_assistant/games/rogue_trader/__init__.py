"""Warhammer 40,000: Rogue Trader (1987)."""
