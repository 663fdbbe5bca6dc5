"""Rolls on generators and tables, and sends the results where they are wanted."""
