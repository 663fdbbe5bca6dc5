"""The forecast: who wins, under which tactics, and what would make it fair."""
