"""Reads army lists as people type them. The rows of a roster sheet go through the same grammar."""
