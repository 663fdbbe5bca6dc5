"""The games. Everything that one of them knows lives in its package here and its folder of rulesdata."""

from gm_assistant.game.box import Box

GAMES = (
    Box("rogue-trader", "Rogue Trader", f"{__name__}.rogue_trader.game:RogueTrader", "rogue_trader"),
    Box("beamstrike", "Beamstrike", f"{__name__}.beamstrike.game:Beamstrike", "beamstrike"),
    Box("star-wars", "Star Wars", f"{__name__}.star_wars.game:StarWars", "star_wars"),
    Box("other", "Other games", f"{__name__}.other.game:OtherGames", "other"),
)
