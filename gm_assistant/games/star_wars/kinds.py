"""The categories of unit. game.toml has the kinds of entry and their figures."""

TROOPS, HEAVY_WEAPONS, LEADERS, ELITES, HEROES = "Troops", "Heavy Weapons", "Leaders", "Elites", "Heroes"
ATTACK_VEHICLES, HEAVY_VEHICLES, TRANSPORTS = VEHICLES = "Attack Vehicles", "Heavy Vehicles", "Transports"
CATEGORIES = (TROOPS, HEAVY_WEAPONS, LEADERS, ELITES, HEROES, *VEHICLES)
SMALL_ARMS, HEAVY, MOUNTED = "Small arms", "Heavy weapons", "Vehicle weapons"
"""The groups of weapon."""
