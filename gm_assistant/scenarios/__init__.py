"""A scenario: its sides, its briefs, and what each side may know."""
