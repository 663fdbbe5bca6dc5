"""Lays out handouts as PDFs with reportlab."""
