"""Writing a scenario: its paragraphs, objectives and timers, beside what each player will read."""
