"""From a file's bytes to what it holds."""
