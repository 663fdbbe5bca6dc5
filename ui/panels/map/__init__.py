"""The battlefield: laid out in Prep, and kept up to date in Play."""
