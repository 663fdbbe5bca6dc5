"""The GM's whole brief for a battle in play, with every secret marked."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from gm_assistant.battle.audience import EVERYONE, Audience, audience_name
from gm_assistant.battle.setup import Battle, Paragraph
from gm_assistant.rules import names
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.wording import as_markdown, number

STORY, RULES, OBJECTIVES, TIMERS = "Brief", "Special rules", "Objectives", "Timers"


class Section(NamedTuple):
    """One passage, rule, objective or timer."""

    part: str
    heading: str
    text: str
    """In Markdown."""
    readers: str
    """Such as "Secret: for Orks"."""
    is_secret: bool

    def matches(self, search: str) -> bool:
        return names.matches(search, names.words(f"{self.part} {self.heading} {self.text} {self.readers}"))


def briefing(battle: Battle, scenario: Scenario | None, is_latest: bool = False) -> list[Section]:
    """As the battle began, or with the scenario's latest words. Those also serve a battle that kept no copy."""
    story, rules = battle.brief or (), battle.special_rules
    if scenario and (is_latest or battle.brief is None):
        story = scenario.story
    if scenario and is_latest:
        rules = scenario.special_rules

    def section(part: str, each: Paragraph) -> Section:
        readers = _readers(each.audience, battle.side_names)
        return Section(part, each.heading, each.text, readers, EVERYONE not in each.audience)

    parts = {STORY: story, RULES: rules, OBJECTIVES: tuple(_objectives(battle)), TIMERS: tuple(_timers(battle))}
    return [section(part, each) for part, own in parts.items() for each in own if each.heading or each.text.strip()]


def has_changed(battle: Battle, scenario: Scenario | None) -> bool:
    return briefing(battle, scenario) != briefing(battle, scenario, is_latest=True)


def _readers(audience: Audience, sides: dict[str, str]) -> str:
    if EVERYONE in audience:
        return "Open to everyone"
    return f"Secret: for {audience_name(audience, sides)}" if sides.keys() & audience else "Secret: GM only"


def _objectives(battle: Battle) -> Iterator[Paragraph]:
    for each in battle.objectives:
        points = f"{number(Fraction(str(each.points)))} {'point' if each.points == 1 else 'points'}"
        yield Paragraph(f"{battle.side_names.get(each.side, '')}, {points}", as_markdown(each.text), each.audience)


def _timers(battle: Battle) -> Iterator[Paragraph]:
    for each in battle.timers:
        text = as_markdown(f"Turns: {each.turns}. {each.text}")
        yield Paragraph(each.title, text, (EVERYONE,) if each.is_open else ())
