"""The games. Everything that one of them knows lives in its package here and its folder of rulesdata."""

from gm_assistant.loading import folder_of
from gm_assistant.plugin.game_info import GameInfo

PACKS = folder_of("rulesdata")
GAMES = (
    GameInfo(
        "rogue-trader",
        "Rogue Trader",
        f"{__name__}.rogue_trader.game:RogueTrader",
        PACKS / "rogue_trader",
        ("Mutation", "Psychic power", "Vehicle", "Loadout", "Hero", "Force", "Plot"),
    ),
    GameInfo(
        "beamstrike",
        "Beamstrike",
        f"{__name__}.beamstrike.game:Beamstrike",
        PACKS / "beamstrike",
        ("Squad", "Hero", "Vehicle", "Loadout", "Alien race", "Force", "Plot"),
    ),
    GameInfo(
        "star-wars",
        "Star Wars",
        f"{__name__}.star_wars.game:StarWars",
        PACKS / "star_wars",
        ("Hero", "Vehicle", "Loadout", "Force", "Plot"),
    ),
    GameInfo("other", "Other games", f"{__name__}.other.game:OtherGames", PACKS / "other"),
)
