"""Shows pages as they will print, and saves or prints them."""

from ui.panels.printing.panel import PrintPanel

__all__ = ["PrintPanel"]
