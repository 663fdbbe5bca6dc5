"""SQLite: the rebuildable rules store, and the GM's library."""
