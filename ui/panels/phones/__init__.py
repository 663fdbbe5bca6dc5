"""The Phones panel, and the cards for what players ask."""
