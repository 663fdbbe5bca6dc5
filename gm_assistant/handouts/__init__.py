"""What goes in one recipient's pack, with no word on how it is laid out."""
