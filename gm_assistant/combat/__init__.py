"""Target numbers with their reasons, and fights that give both exact odds and a result."""
