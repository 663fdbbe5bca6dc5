"""The values that Beamstrike's figures and groups can have. Its kinds of entry are in the pack's game.toml."""

TRAININGS = ("Civilian", "Regular", "Veteran", "Elite", "Hero")
ARMOURS = ("UA", "FI", "LA", "PA", "AD")
POWERED = ("PA", "AD")
DAMAGE_CLASSES = ("Stun", "Low", "Standard", "High", "Power", "Total 1", "Total 2", "Total 3")
VARIES = "Varies"
BANDS = ("point_blank", "close", "medium", "long", "extreme")
GROUNDS = {key: key.replace("_", " ").capitalize() for key in ("road", "open", "light", "difficult", "very_difficult")}
COVERS = ("", "soft_cover", "hard_cover", "reinforced_cover")
"""The key of a rule's figure for each depth of cover."""
COVER_CHOICES = ("Open ground", "Soft cover", "Hard cover", "Reinforced cover")
VEHICLE_SORTS = ("Bike", "Car", "Aircraft", "Tank", "Walker", "Mecha")
INFANTRY, SUPPORT, HEAVY, TANK_GUN = "Infantry", "Support", "Heavy", "Tank gun"
REINFORCEMENT = "Reinforcement"
