"""What the turn tracker remembers."""
