"""What a game must offer, and neutral descriptions of its sheets and shapes."""
