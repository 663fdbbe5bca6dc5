"""The application layer. Every change to the library goes through it."""
