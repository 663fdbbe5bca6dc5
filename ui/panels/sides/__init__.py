"""The forces that will meet: the rosters being matched, or the sides of their scenario."""
