"""What the GM is looking at, which the panels share."""
