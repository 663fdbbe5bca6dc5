"""The fan-made Star Wars battle game."""
