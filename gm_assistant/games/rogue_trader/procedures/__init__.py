"""Every roll that the calculator makes."""
