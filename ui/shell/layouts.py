"""Which panels there are, and where Play and each step of Prep put them."""

from typing import NamedTuple

from ui.state.steps import Step

NARROWEST_FOR_THREE = 1240

# Saved layouts know the panels by these ids, so an id never changes. A panel's module is loaded when it is first seen.
PANELS = {
    "forces": ("Forces", "forces.panel:ForcesPanel"),
    "tracker": ("Turn tracker", "tracker.panel:TrackerPanel"),
    "briefing": ("Briefing", "briefing:BriefingPanel"),
    "timers": ("Timers", "timers:TimersPanel"),
    "score": ("Score", "score:ScorePanel"),
    "catch-up": ("Catch up", "catch_up:CatchUpPanel"),
    "phones": ("Phones", "phones.panel:PhonesPanel"),
    "combat": ("Combat", "combat.panel:CombatPanel"),
    "generators": ("Generators", "generators.panel:GeneratorsPanel"),
    "rules": ("Rules", "rules.panel:RulesPanel"),
    "log": ("Log", "log:LogPanel"),
    "dice": ("Dice", "dice:DicePanel"),
    "profiles": ("Profiles", "stand_ins:StandInsPanel"),
    "compare": ("Compare", "compare:ComparePanel"),
    "scenario": ("Scenario", "scenario:ScenarioPanel"),
    "sides": ("Sides", "sides.panel:SidesPanel"),
    "roster": ("Roster", "roster.panel:RosterPanel"),
    "set-up": ("Set-up", "set_up.panel:SetUpPanel"),
    "brief": ("Brief", "brief.panel:BriefPanel"),
    "map": ("Map", "map.panel:MapPanel"),
    "check": ("Check", "check:CheckPanel"),
    "forecast": ("Forecast", "forecast.panel:ForecastPanel"),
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


Layout = tuple[Column, ...]

PLAY = (
    _tabs(460, "forces", "briefing", "timers", "score", "catch-up", "profiles"),
    _tabs(540, "combat", "map", "compare", "rules", "generators", "roster", "phones"),
    Column(340, ((13, ("tracker",)), (8, ("log", "dice")))),
)
NARROW_PLAY = (
    _tabs(400, "forces", "briefing", "timers", "score", "catch-up", "log", "dice"),
    _tabs(520, "tracker", "combat", "map", "rules", "generators", "roster"),
)
"""For a small screen, or large text. The other panels open from the View menu."""
PLAY_WITH_MAP = (
    _tabs(530, "map", "forces", "briefing", "timers", "score", "catch-up"),
    _tabs(520, "combat", "compare", "rules", "generators", "roster", "phones"),
    Column(290, ((13, ("tracker",)), (8, ("log", "dice")))),
)
NARROW_PLAY_WITH_MAP = (
    _tabs(440, "map", "forces", "briefing", "timers", "score", "log"),
    _tabs(480, "tracker", "combat", "rules", "generators", "dice"),
)

PREP: dict[Step, Layout] = {
    Step.FORCES: (_tabs(270, "sides"), _tabs(1080, "roster", "rules")),
    Step.SCENARIO: (_tabs(400, "scenario"), _tabs(950, "brief", "set-up")),
    Step.MAP: (_tabs(1, "map"),),
    Step.CHECK: (_tabs(480, "check"), _tabs(870, "forecast", "balance")),
    Step.PRINT: (_tabs(1, "print"),),
    Step.GENERATORS: (_tabs(1, "generators"),),
    Step.CAMPAIGN: (_tabs(1, "campaign"),),
    Step.CALCULATOR: (_tabs(460, "profiles", "dice"), _tabs(890, "combat", "compare")),
    Step.LIBRARY: (_tabs(1, "library", "import", "rules", "manual"),),
}
NARROW_PREP = PREP | {
    Step.FORCES: (_tabs(1, "roster", "sides", "rules"),),
    Step.SCENARIO: (_tabs(340, "scenario"), _tabs(580, "brief", "set-up")),
    Step.CHECK: (_tabs(1, "check", "forecast", "balance"),),
    Step.CALCULATOR: (_tabs(400, "profiles", "dice"), _tabs(520, "combat", "compare")),
}
