"""Previews a file or pasted text, and brings it into the library."""
