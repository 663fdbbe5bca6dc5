"""The GM's desk: the one door for every change."""
