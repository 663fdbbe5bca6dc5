"""A campaign: the aftermath of its last battle, its standings, its forces and its next games."""
