"""The roster builder."""
