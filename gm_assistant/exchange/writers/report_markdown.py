"""A battle report as Markdown."""

from collections.abc import Iterable, Iterator

from gm_assistant.battle.report import Report, SideReport
from gm_assistant.wording import as_markdown, number

WIDEST_BAR = 20


def report_markdown(report: Report) -> str:
    return "\n\n".join(_blocks(report)) + "\n"


def _blocks(report: Report) -> Iterator[str]:
    yield f"# {as_markdown(report.title)}"
    yield as_markdown(report.subtitle)
    if report.result:
        yield f"**{as_markdown(report.result)}**"
    yield "## Strength"
    most = max(count for side in report.sides for count in side.strength) or 1
    yield _table(
        ["Models in play", *(side.name for side in report.sides)],
        (
            [f"After turn {turn}" if turn else "At the start", *(_bar(count, most) for count in counts)]
            for turn, counts in enumerate(zip(*(side.strength for side in report.sides), strict=True))
        ),
    )
    for side in report.sides:
        yield from _side(side)
    for turn in report.turns:
        yield f"## Turn {turn.number}"
        yield as_markdown(turn.losses)
        for heading, lines in turn.phases:
            yield f"### {as_markdown(heading)}"
            yield "\n".join(f"- {as_markdown(line)}" for line in lines)


def _side(side: SideReport) -> Iterator[str]:
    yield f"## {as_markdown(side.name)}"
    yield _table(["Unit", "Began", "Left", "State"], side.units)
    if side.objectives:
        scored = [(text, times, number(points)) for text, times, points in side.objectives]
        yield _table(["Objective", "Times", "Points"], [*scored, ("Total", "", number(side.points))])


def _bar(count: int, most: int) -> str:
    return f"{'█' * round(count * WIDEST_BAR / most)} {count}".strip()


def _table(columns: list[str], rows: Iterable[Iterable[object]]) -> str:
    heading, *body = ("| " + " | ".join(as_markdown(str(cell)) for cell in row) + " |" for row in (columns, *rows))
    return "\n".join([heading, "|" + "---|" * len(columns), *body])
