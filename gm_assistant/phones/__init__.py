"""Phones at the table: what each seat is shown and may send, and the server that carries it."""
