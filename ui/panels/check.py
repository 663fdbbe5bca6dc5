"""The readiness check: what the scenario lacks, each with its fix."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from gm_assistant.battle.audience import knows
from gm_assistant.scenarios.battle_setup import fielded
from gm_assistant.scenarios.readiness import Fix, Gap
from gm_assistant.scenarios.scenario import Scenario, Side
from gm_assistant.wording import counted
from ui.panels.panel import NO_SCENARIO, Panel
from ui.panels.roster.warning_box import answer_button
from ui.services import fixes
from ui.services.readiness import readiness_of
from ui.widgets.basics import STRETCH, Stretched, button, column, frame, label, rename, row, scrolling, swatch
from ui.widgets.flow import Flow
from ui.widgets.recycler import Stack, StackPart

MOST_IN_A_GROUP = 20
GROUPS = {
    "FORCES": (Fix.EDIT_ROSTER, Fix.CHOOSE_ROSTER, Fix.NAME_SIDE),
    "SCENARIO": (Fix.NAME_SCENARIO, Fix.EDIT_PASSAGE, Fix.ADD_BRIEF, Fix.ADD_OBJECTIVE, Fix.SET_UP),
    "MAP": (Fix.EDIT_MAP, Fix.ADD_ZONE),
}
ADVICE = "This is advice. You can print and play as things are."
NO_FORCE = "Each side needs a force before you can play. The rest is advice."
ALL_WELL = "The forces, briefs, objectives and deployment are in order, and no brief names a secret."
FIX_WIDTH = 128


class CheckPanel(Panel):
    """Lists the open scenario's gaps, and what each side will be handed."""

    def build(self) -> QLayout:
        self._readiness = readiness_of(self.workspace)
        self._readiness.changed.connect(self._show_gaps)
        self._verdict, self._about = label(look="title"), label(look="muted", wrap=True)
        self._gaps, self._sides = Stack(spacing=5), Stack(spacing=6)
        self._waived = button("", self._restore, "quiet")
        body = column(self._gaps, label("WHAT EACH PLAYER GETS", "section"), self._sides, STRETCH, spacing=10)
        return column(row(self._verdict, STRETCH, self._waived), self._about, scrolling(body), spacing=8)

    def refresh(self) -> str | None:
        if (scenario := self.workspace.scenario) is None:
            return NO_SCENARIO
        self._readiness.check()
        self._show_gaps()
        self._sides.show_parts(self._summary(scenario, side) for side in scenario.sides)
        rename(self._waived, f"Bring back {len(scenario.waived)} waived")
        self._waived.setVisible(bool(scenario.waived))
        return None

    def _show_gaps(self) -> None:
        gaps = self._readiness.gaps
        if gaps:
            verdict, about = (
                f"{counted(len(gaps), 'thing')} to look at",
                NO_FORCE if any(gap.leaves_no_force for gap in gaps) else ADVICE,
            )
        elif self._readiness.is_known:
            verdict, about = "✓ Ready to print and play", ALL_WELL
        else:
            verdict, about = "Checking…", ADVICE
        self._verdict.setText(verdict)
        self._about.setText(about)
        self._gaps.show_parts(self._grouped(gaps))

    def _grouped(self, gaps: list[Gap]) -> Iterator[StackPart]:
        for heading, sorts in GROUPS.items():
            if group := [gap for gap in gaps if gap.fix in sorts]:
                yield heading, partial(_words, heading, "section")
                yield from ((gap, partial(self._line, gap)) for gap in group[:MOST_IN_A_GROUP])
            if rest := len(group[MOST_IN_A_GROUP:]):
                yield (heading, rest), partial(_words, f"{rest} more will show as these are settled.", "muted")

    def _line(self, gap: Gap) -> QLayout:
        verb = fixes.VERBS[gap.fix]
        fix = button(verb, partial(fixes.fix, self.workspace, gap), name=f"{verb}: {gap.text}")
        fix.setMinimumWidth(FIX_WIDTH)
        waive = button("Waive", partial(fixes.waive, self.workspace, gap), "quiet", name=f"Waive: {gap.text}")
        waive.setEnabled(not gap.leaves_no_force)
        line = row(Stretched(label(gap.text, wrap=True)), fix, waive)
        card = column(line, spacing=2)
        card.setContentsMargins(10, 4, 4, 4)
        if titles := [each.title for each in fixes.roster_fixes(self.workspace, gap)]:
            card.addLayout(
                Flow(answer_button(each, partial(fixes.fix_roster, self.workspace, gap, each)) for each in titles)
            )
        return column(frame(card, "warning"))

    def _summary(self, scenario: Scenario, side: Side) -> StackPart:
        units = fielded(scenario, side, self.app.scenarios.forces(scenario, is_strict=False))
        told = [each for each in scenario.paragraphs if knows(side.id, each.audience) and each.text.strip()]
        aims = [each for each in scenario.objectives if each.side == side.id and knows(side.id, each.audience)]
        parts = (
            counted(sum(unit.size for unit in units if knows(side.id, side.audience_of(unit.id))), "model"),
            counted(len(told), "paragraph"),
            counted(len(aims), "objective"),
            "a map" if scenario.battlefield.known_to(side.id).marks else "no map",
        )

        def build() -> QLayout:
            words = column(label(side.name, "strong"), label(" · ".join(parts), "muted", wrap=True), spacing=1)
            return column(frame(row(swatch(side.colour), Stretched(words), spacing=10, margin=8), "card"))

        return (side.name, side.colour, parts), build

    def _restore(self) -> None:
        self.workspace.edit_scenario("bring back waived warnings", lambda was: replace(was, waived=()))


def _words(text: str, look: str) -> QLayout:
    return column(label(text, look))
