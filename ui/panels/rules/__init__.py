"""The rules: looking them up, and changing them."""
