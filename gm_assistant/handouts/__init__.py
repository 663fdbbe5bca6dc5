"""What goes in one recipient's pack, with no word on how it is laid out."""

from gm_assistant.handouts.contents import Handout, Part, handout, usual_parts
from gm_assistant.handouts.sheets import further_stats, role

__all__ = ["Handout", "Part", "further_stats", "handout", "role", "usual_parts"]
