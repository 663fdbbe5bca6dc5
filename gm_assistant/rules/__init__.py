"""What a rule pack holds, where each figure came from, and how house rules lie over it."""
