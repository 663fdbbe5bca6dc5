"""Checks what a file holds, before any of it is stored."""
