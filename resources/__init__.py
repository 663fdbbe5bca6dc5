"""Fonts, icons and style sheets, with their licences."""
