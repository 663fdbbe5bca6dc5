"""A campaign's standings: each force's games and victory points, the best first."""

from fractions import Fraction
from typing import NamedTuple

from gm_assistant.scenarios.campaign import Campaign, Contingent
from gm_assistant.wording import counted, number

HEADINGS = ("Place", "Force", "Player", "Played", "Won", "Drawn", "Lost", "Victory points")
ORDER = "Ranked by wins, then draws, then victory points."


class Tally(NamedTuple):
    """How one force has done."""

    force: Contingent
    won: int
    drawn: int
    lost: int
    points: Fraction

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def merit(self) -> tuple[int, int, Fraction]:
        return self.won, self.drawn, self.points


def tally(campaign: Campaign, force: Contingent) -> Tally:
    """Where one force has won a game, every other force in it has lost."""
    games = [(chapter, each) for chapter in campaign.chapters for each in chapter.scores if each.force == force.id]
    won = sum(chapter.winner == force.id for chapter, _ in games)
    drawn = sum(not chapter.winner for chapter, _ in games)
    return Tally(force, won, drawn, len(games) - won - drawn, sum((each.exact for _, each in games), Fraction(0)))


def standings(campaign: Campaign) -> list[tuple[Contingent, list[str]]]:
    """Each force with its cells under `HEADINGS`. Forces that are level share a place."""
    tallies = sorted((tally(campaign, each) for each in campaign.contingents), key=lambda each: each.force.name)
    tallies.sort(key=lambda each: each.merit, reverse=True)
    rows = []
    for each in tallies:
        place = 1 + sum(other.merit > each.merit for other in tallies)
        counts = map(str, (each.played, each.won, each.drawn, each.lost))
        rows.append((each.force, [str(place), each.force.name, each.force.player, *counts, number(each.points)]))
    return rows


def caption(campaign: Campaign) -> str:
    return f"Standings on day {campaign.day}, after {counted(len(campaign.chapters), 'game')}"


def as_text(campaign: Campaign) -> str:
    """A line for each force, which reads in any typeface."""
    lines = [campaign.name, caption(campaign), ""]
    for _, (place, name, player, played, won, drawn, lost, points) in standings(campaign):
        who = f"{name} ({player})" if player else name
        lines.append(f"{place}. {who}: played {played}, won {won}, drawn {drawn}, lost {lost}, {points} VP")
    return "\n".join(lines) + "\n"
