"""How each side takes the field in one scenario."""
