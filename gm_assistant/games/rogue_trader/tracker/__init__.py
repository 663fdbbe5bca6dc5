"""What Rogue Trader has the turn tracker remember."""
