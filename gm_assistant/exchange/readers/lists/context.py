"""Whom a sentence is about, and what the sentences before it have left."""

from typing import NamedTuple

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.lists.drafts import Group, Soldier, UnitDraft
from gm_assistant.exchange.readers.lists.roster_builder import RosterBuilder
from gm_assistant.exchange.readers.lists.words import Sort


class _Subject(NamedTuple):
    depth: int
    group: Group
    soldiers: list[Soldier]


class Context:
    """The unit, the group and the models that the next words are for."""

    def __init__(self, builder: RosterBuilder) -> None:
        self._builder = builder
        self.unit = UnitDraft()
        self.group: Group | None = None
        self._outer: list[_Subject] = []
        """The subjects of the lines that this one is indented beneath."""
        self._since_all = self._until_all = 0

    def turn_to(self, unit: UnitDraft) -> None:
        self.unit, self.group, self._outer, self._since_all, self._until_all = unit, None, [], 0, 0

    def begin(self, unit: UnitDraft) -> None:
        self._builder.units.append(unit)
        self.turn_to(unit)

    def start_sentence(self, depth: int) -> None:
        self.depth = depth
        while self._outer and self._outer[-1].depth >= depth:
            self._outer.pop()
        self.parent = self._outer[-1] if self._outer else None
        self.group = self.parent.group if self.parent else self.group
        self.scope = self.parent.soldiers if self.parent else []
        self.link: Sort | None = None
        self.is_each = self.has_subject = self.expects_gear = self.is_exception = False
        self.is_optional = self.may_mean_squads = False
        self.brackets: list[tuple[Group | None, list[Soldier]]] = []
        self.first_group, self.first_scope = len(self.unit.groups), list[Soldier]()

    def end_sentence(self) -> None:
        if self.group and self.has_subject:
            has_models = len(self.unit.groups) > self.first_group
            self._outer.append(
                _Subject(self.depth, self.group, self.group.soldiers if has_models else self.first_scope)
            )

    def add(self, called: str, soldiers: list[Soldier]) -> Group:
        self._builder.enlist(len(soldiers))
        self.group = Group(self._builder.row, called, soldiers, self.depth)
        self.unit.groups.append(self.group)
        self.turn(soldiers)
        return self.group

    def turn(self, soldiers: list[Soldier], is_each: bool = False) -> None:
        """Makes them the subject."""
        self.first_scope = self.first_scope or soldiers
        self.scope, self.is_each, self.has_subject, self.expects_gear = soldiers, is_each, True, False
        self.link = None

    def name(self, name: str) -> None:
        for each in self.soldiers():
            each.name = name

    def everyone(self) -> list[Soldier]:
        """Those of this line, or of the line that it is beneath, or else of the unit since "all" was last said."""
        self.remark()
        groups = self.unit.groups[self.first_group :]
        if not groups and self.parent:
            return self.parent.soldiers
        if not groups:
            if len(self.unit.groups) > self._until_all:
                self._since_all, self._until_all = self._until_all, len(self.unit.groups)
            groups = self.unit.groups[self._since_all :]
        soldiers = [each for group in groups for each in group.soldiers]
        troops = self._builder.lexicon.troop_kind
        return [each for each in soldiers if not each.profile or each.profile.kind == troops] or soldiers

    def remark(self) -> None:
        self.unit.remarks += 1
        limits.REMARKS.check(self.unit.remarks, "The unit")

    def last_group(self) -> Group:
        if self.group is None:
            raise UserError("It names no models, and there are none before it.")
        return self.group

    def main_group(self) -> Group:
        """The last, unless that is a lone model that came after its squad."""
        group = self.last_group()
        if len(group.soldiers) > 1 or group.needs_count or self.parent:
            return group
        start = self.first_group if len(self.unit.groups) > self.first_group else 0
        return next((each for each in reversed(self.unit.groups[start:][-9:]) if len(each.soldiers) > 1), group)

    def soldiers(self) -> list[Soldier]:
        """The subject. A line that has none carries on from the one above."""
        group = self.last_group()
        if not self.scope and self.depth < group.depth:
            self.scope = self.everyone()
        elif not self.scope:
            for before in (each for each in self.unit.groups[-2:-1] if not each.is_pattern and not each.is_unread):
                first = before.soldiers[0]
                if not (
                    any(each.gear or each.stats for each in before.soldiers) or (first.profile and first.profile.gear)
                ):
                    raise UserError(f"This could be for “{before.called}” too. Begin it with “All have”, or indent it.")
            self.scope = group.soldiers
        return self.scope
