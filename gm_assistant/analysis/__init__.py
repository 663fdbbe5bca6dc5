"""Balance and comparison: many calculations side by side."""
