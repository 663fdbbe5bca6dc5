"""Any other game, as far as its rosters describe it."""
