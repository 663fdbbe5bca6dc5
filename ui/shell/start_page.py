"""What the GM sees first: something to play, something to make, and their recent work."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from gm_assistant.scenarios.samples import Sample, read_sample
from gm_assistant.store.library import Listing
from gm_assistant.wording import listed
from ui.panels.panel import Panel
from ui.widgets.basics import (
    STRETCH,
    MenuItem,
    Stretched,
    button,
    column,
    frame,
    label,
    menu_button,
    refill,
    row,
    scrolling,
)
from ui.widgets.card import Card
from ui.widgets.flow import Flow
from ui.widgets.recycler import Chip, Recycler, Showing
from ui.widgets.theme import colours, icon

MOST_RECENT = 7
WIDEST = 1240
NOTHING_YET = "The rosters, scenarios, battles and campaigns that you make will be listed here."
NOTICE = "An unofficial aid that holds no rulebook text or artwork. Everything that you do is saved as you go."


class StartPage(Panel):
    """The samples, the ways to start, and recent work."""

    def build(self) -> QLayout:
        self._ways, self._recent = column(spacing=8), column()
        halves = row(
            Stretched(scrolling(column(self._ways, STRETCH)), 5),
            Stretched(frame(column(label("RECENT WORK", "section"), scrolling(self._recent), spacing=8)), 3),
            spacing=36,
        )
        heading = column(
            label("GM Assistant", "hero"),
            label("Prepare a scenario, print what the players need, and run the battle.", "muted"),
            spacing=2,
        )
        self._games = Recycler(row(spacing=4))
        top = row(heading, STRETCH, self._games)
        problems = (frame(column(label(each, wrap=True), margin=9), "warning") for each in self.app.plug_in_problems)
        page = frame(column(top, *problems, halves, label(NOTICE, "small"), spacing=14, margin=12))
        page.setMaximumWidth(WIDEST)
        return row(STRETCH, Stretched(page, 100), STRETCH)

    def refresh(self) -> None:
        space = self.workspace
        games, system = self.app.registry.games, space.system
        self._games.present(
            Showing(Chip, (self._choose_game, ""), (each.name, key == system)) for key, each in games.items()
        )
        own = {key: sample for key, sample in self.app.scenarios.samples.items() if key.startswith(f"{system}/")}
        samples = [self._sample(key, sample) for key, sample in own.items()]
        grid = QGridLayout()
        grid.setSpacing(6)
        for place, card in enumerate(self._ways_to_start(has_samples=bool(samples))):
            grid.addWidget(card, *divmod(place, 2))
            grid.setColumnStretch(place % 2, 1)
        ready = [label("PLAY NOW", "section"), *samples] if samples else []
        refill(self._ways, label("PREPARE A GAME", "section"), grid, *self._rolls(), *ready)
        not_theirs = self.app.scenarios.untouched_samples()
        work = [self._work(each) for each in [each for each in space.work() if each.id not in not_theirs][:MOST_RECENT]]
        more = button("All your work, the bin and the backups", partial(space.show, "library"), "quiet")
        refill(self._recent, *(work or [label(NOTHING_YET, "empty", wrap=True, centred=True)]), more, STRETCH)

    def _ways_to_start(self, has_samples: bool) -> Iterator[Card]:
        space = self.workspace
        yield _card("roster", "New roster", "Build a force, and roll an enemy to match.", space.new_roster)
        forces = listed(roster.name for roster in space.lineup.values())
        about = f"Write one for {forces}." if forces else "Choose the sides, and write their briefs."
        yield _card("scenario", "New scenario", about, space.new_scenario)
        if has_samples:
            yield _card("surprise", "Surprise me", "A plot, two forces and a map, ready to play.", self._surprise)
        yield _card("campaign", "New campaign", "Carry survivors from battle to battle.", space.new_campaign)
        about = "A spreadsheet, a list or a BattleScribe file."
        yield _card("import", "Import", about, partial(space.show_prep, "import"))
        yield _card("odds", "Calculator", "Scores and odds for any two profiles.", space.calculate_freely)

    def _rolls(self) -> tuple[QLayout, QWidget]:
        space = self.workspace
        shortcuts = self.app.registry.games[space.system].shortcuts
        rolls = [button(name, partial(space.open_generator, f"generator:{name}"), icon="dice") for name in shortcuts]
        every = button("All generators", partial(space.show_prep, "generators"), "quiet", name="Generators")
        return row(label("ROLL", "section"), STRETCH, every), frame(Flow(rolls))

    def _surprise(self) -> None:
        # Imported here, since it brings the generators and the readiness check, which a usual start does not need.
        from ui.services.new_scenario import surprise

        surprise(self.workspace)

    def _choose_game(self, name: str) -> None:
        self.workspace.choose_game(self.app.registry.system_named(name))

    def _sample(self, scenario_id: str, sample: Sample) -> QWidget:
        def with_sample(action: Callable[[str], None]) -> None:
            self.app.scenarios.restore_sample(scenario_id)
            action(scenario_id)

        play = button(f"Play {sample.nickname}", partial(with_sample, self.workspace.play), "primary", "play")
        packs = button(
            "Print its packs", partial(with_sample, partial(self.workspace.prepare, panel="print")), icon="print"
        )
        edit = button("Open", partial(with_sample, self.workspace.prepare), icon="edit", name=f"Open {sample.nickname}")
        for each in (play, packs, edit):
            each.setStyleSheet("min-height: 42px; padding: 0 18px; font-size: 15px;")
        about = label(sample.blurb, "muted", wrap=True)
        system = self.workspace.system
        more = [self._further_samples(system)] if self.app.scenarios.further_samples(system) else []
        heading = row(label(sample.name, "title"), STRETCH, *more)
        return frame(column(heading, about, row(play, packs, edit, STRETCH), spacing=10, margin=14), "card")

    def _further_samples(self, system: str) -> QWidget:
        def prepare(scenario_id: str) -> None:
            self.app.scenarios.restore_sample(scenario_id, "add a sample scenario")
            self.workspace.prepare(scenario_id)

        def by_book() -> list[MenuItem]:
            books = defaultdict[str, list[MenuItem]](list)
            for key, file in self.app.scenarios.further_samples(system).items():
                sample = read_sample(file)
                books[sample.book or "Others"].append((sample.name, partial(prepare, key)))
            return list(books.items())

        return menu_button("More scenarios", by_book, "More scenarios", "scenario")

    def _work(self, listing: Listing) -> QWidget:
        when = datetime.fromtimestamp(listing.touched).strftime("%d %b %Y, %H:%M")
        delete = partial(self.workspace.delete, listing.id, listing.name)
        more = menu_button(f"More for {listing.name}", lambda: [(f"Delete this {listing.kind}", delete)])
        game = self.app.registry.games.get(listing.system)
        about = f"{listing.kind.capitalize()} · {game.name if game else listing.system} · {when}"
        return _card(listing.kind, listing.name, about, partial(self.workspace.open, listing), more)


def _card(picture: str, title: str, about: str, action: Callable[[], object], *extras: QWidget) -> Card:
    symbol = label()
    symbol.setPixmap(icon(picture, colours().accent).pixmap(QSize(26, 26)))
    symbol.setFixedWidth(28)
    words = column(label(title, "strong"), label(about, "muted", wrap=True), spacing=1)
    layout = row(symbol, Stretched(words), *extras, spacing=12, margin=9)
    return Card(title, layout, action)
