"""Which panels there are, and where each mode puts them."""

from typing import NamedTuple

from ui.state.workspace import WindowMode

NARROWEST_FOR_THREE = 1240

# Saved layouts know the panels by these ids, so an id never changes. A panel's module is loaded when it is first seen.
PANELS = {
    "forces": ("Forces", "forces.panel:ForcesPanel"),
    "tracker": ("Turn tracker", "tracker.panel:TrackerPanel"),
    "timers": ("Timers", "timers:TimersPanel"),
    "score": ("Score", "score:ScorePanel"),
    "catch-up": ("Catch up", "catch_up:CatchUpPanel"),
    "combat": ("Combat", "combat.panel:CombatPanel"),
    "generators": ("Generators", "generators.panel:GeneratorsPanel"),
    "rules": ("Rules", "rules.panel:RulesPanel"),
    "log": ("Log", "log:LogPanel"),
    "dice": ("Dice", "dice:DicePanel"),
    "profiles": ("Profiles", "stand_ins:StandInsPanel"),
    "compare": ("Compare", "compare:ComparePanel"),
    "scenario": ("Scenario", "scenario:ScenarioPanel"),
    "roster": ("Roster", "roster.panel:RosterPanel"),
    "set-up": ("Set-up", "set_up.panel:SetUpPanel"),
    "brief": ("Brief", "brief:BriefPanel"),
    "map": ("Map", "map.panel:MapPanel"),
    "balance": ("Balance", "balance:BalancePanel"),
    "campaign": ("Campaign", "campaign.panel:CampaignPanel"),
    "print": ("Print", "printing.panel:PrintPanel"),
    "import": ("Import", "importing.panel:ImportPanel"),
    "library": ("Library", "library:LibraryPanel"),
    "manual": ("Manual", "manual:ManualPanel"),
}


class Column(NamedTuple):
    """One column of a layout: its width, and its stacks of tabs."""

    width: int
    """A share of the window, as are the heights."""
    stacks: tuple[tuple[int, tuple[str, ...]], ...]
    """From top to bottom, each a height and its tabs."""


def _tabs(width: int, *panels: str) -> Column:
    return Column(width, ((1, panels),))


PARTS = ("roster", "set-up", "brief", "map", "balance", "campaign", "rules")
WIDE = {
    WindowMode.PLAY: (
        _tabs(460, "forces", "timers", "score", "catch-up", "profiles"),
        _tabs(540, "combat", "map", "compare", "rules", "generators", "roster"),
        Column(340, ((14, ("tracker",)), (6, ("log", "dice")))),
    ),
    WindowMode.PREP: (
        _tabs(310, "scenario"),
        _tabs(650, *PARTS, "combat", "compare"),
        _tabs(380, "print", "generators", "profiles", "dice"),
    ),
}
NARROW = {
    WindowMode.PLAY: (
        _tabs(400, "forces", "timers", "score", "catch-up", "log", "dice"),
        _tabs(520, "tracker", "combat", "map", "rules", "generators", "roster"),
    ),
    WindowMode.PREP: (_tabs(360, "scenario", "print", "generators", "dice"), _tabs(560, *PARTS, "combat")),
}
"""For a small screen, or large text. The other panels open from the View menu."""
