"""The games. Everything that one of them knows lives in its package here and its folder of rulesdata."""

from gm_assistant.plugin.game_info import GameInfo

GAMES = (
    GameInfo("rogue-trader", "Rogue Trader", f"{__name__}.rogue_trader.game:RogueTrader", "rogue_trader"),
    GameInfo("beamstrike", "Beamstrike", f"{__name__}.beamstrike.game:Beamstrike", "beamstrike"),
    GameInfo("star-wars", "Star Wars", f"{__name__}.star_wars.game:StarWars", "star_wars"),
    GameInfo("other", "Other games", f"{__name__}.other.game:OtherGames", "other"),
)
