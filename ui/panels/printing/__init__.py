"""Shows pages as they will print, and saves or prints them."""
