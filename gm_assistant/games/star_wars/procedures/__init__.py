"""What the calculator can work out."""
