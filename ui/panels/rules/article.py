"""One entry as a page, with real tables and links."""

from fractions import Fraction

from gm_assistant.app.house_rules import standard_gear
from gm_assistant.forces.roster import Model
from gm_assistant.plugin.game import Game
from gm_assistant.rules.checks import all_steps
from gm_assistant.rules.entry import MARKS_LEGEND, Entry, Origin, reference
from gm_assistant.rules.handling import handling_of
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.places import effect_figures
from gm_assistant.rules.presentation import Cell, Table, tables_of
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.sentences import amount_text
from ui.widgets import page

MOST_COLUMNS = 13
MOST_HEADING_LETTERS = 62
MOST_ROOMY_COLUMNS = 6
LONGEST_CENTRED = 12


def article(entry: Entry, game: Game, is_editing: bool, typing_at: str = "") -> str:
    rules = game.rules
    kind = rules.kind(entry.kind)
    original = rules.without_house_rules(entry.ref)
    changed = rules.house.figures.get(entry.ref, {}) if original else {}
    book_tables = [*tables_of(original, kind, True), _amounts(original, game)] if original and changed else []
    in_the_book = {cell.place: cell.text for table in book_tables for row in table.rows for cell in row}

    def cell(each: Cell, align: str) -> str:
        body = page.text(each.text)
        if is_editing and each.place:
            body = page.link(f"\N{NO-BREAK SPACE}{each.text}\N{NO-BREAK SPACE}", "figure", each.place)
        elif each.link:
            body = page.link(each.text, "entry", each.link)
        if is_editing and each.place and each.place == typing_at:
            body = f"<b><u>{body}</u></b>"
            if each.place not in changed:
                return f'<td class="house" align="{align}">{body}</td>'
        if each.place in changed:
            book = page.text(in_the_book.get(each.place, "–"))
            return f'<td class="house" align="center"><b>{body}</b><br><span class="fine">book {book}</span></td>'
        return f'<td align="{align}">{body}</td>'

    def drawn(table: Table) -> str:
        alignments = _alignments(table)
        is_tight = len(table.columns) > MOST_ROOMY_COLUMNS and len(table.rows) > 1
        return (
            (f"<h4>{page.text(table.title)}</h4>" if table.title else "")
            + ('<table class="tight">' if is_tight else "<table>")
            + f"<tr>{''.join(f'<th>{page.text(each)}</th>' for each in table.columns)}</tr>"
            + "".join(f"<tr>{''.join(map(cell, row, alignments))}</tr>" for row in table.rows)
            + "</table>"
        )

    tables = [
        drawn(table)
        for whole in tables_of(entry, kind, with_blanks=is_editing or bool(changed))
        for table in _narrowed(whole)
    ]
    amounts = _amounts(entry, game)
    if not rules.is_own(entry) and (is_editing or changed) and any(effect_figures(entry)):
        effects = drawn(amounts)
    else:
        effects = _effects(entry, game, can_change=is_editing and rules.is_own(entry))
    facts = [
        entry.kind.capitalize(),
        entry.group,
        entry.book,
        *kind.tags_of(entry),
        entry.origin.mark and f"{entry.origin}{entry.origin.mark}",
    ]
    stat_lines = len(tables) if kind.figures else 0
    body = "".join(
        [
            f"<h2>{page.text(entry.name)}</h2>{page.muted(' · '.join(filter(None, facts)))}",
            *tables[:stat_lines],
            "" if is_editing and rules.is_own(entry) else _gear(entry, rules),
            _formula_price(entry, game),
            page.prose(entry.summary),
            *(
                f"<p><b>{page.text(mode.name)}.</b> {page.text(mode.summary)}</p>"
                for mode in entry.modes
                if mode.summary
            ),
            *tables[stat_lines:],
            effects,
            _rolls(entry),
            _readings(entry, rules),
            _links(entry, rules),
        ]
    )
    footnotes = [
        handling_of(entry, game.vocabulary, game.rules).words,
        entry.aliases and f"Also called {', '.join(entry.aliases)}.",
        entry.section and f"In the book: {entry.section}.",
        MARKS_LEGEND if any(origin.mark in body for origin in Origin if origin.mark) else "",
    ]
    return body + "".join(f'<p class="fine">{page.text(note)}</p>' for note in footnotes if note)


def _effects(entry: Entry, game: Game, can_change: bool) -> str:
    lines = (
        page.link(f"{sentence}.", "effect", str(index))
        if can_change and index < len(entry.effects)
        else page.text(f"{sentence}.")
        for index, sentence in enumerate(game.sentences.of(entry))
    )
    return f"<p><b>Effects</b></p>{''.join(map(page.bullet, lines))}" if entry.all_effects() else ""


def _amounts(entry: Entry, game: Game) -> Table:
    """Its effects, with the amounts that a house rule can change."""
    rows = [[Cell(sentence), Cell("")] for sentence in game.sentences.of(entry)]
    for index, place, operation, amount in effect_figures(entry):
        cell = Cell(amount_text(operation, Fraction(str(amount))) + entry.effects[index].origin.mark, place)
        if rows[index][1].place:
            rows.append([rows[index][0], cell])
        else:
            rows[index][1] = cell
    return Table("", ["Effect", "Amount"], rows)


def _narrowed(table: Table) -> list[Table]:
    """A long stat line goes on in a second table."""
    if len(table.rows) > 1 or table.title or not table.rows:
        return [table]
    fits = 1
    while (
        fits < min(len(table.columns), MOST_COLUMNS)
        and len(" ".join(table.columns[: fits + 1])) <= MOST_HEADING_LETTERS
    ):
        fits += 1
    rest = Table("", table.columns[fits:], [table.rows[0][fits:]])
    return [Table("", table.columns[:fits], [table.rows[0][:fits]]), *(_narrowed(rest) if rest.columns else [])]


def _gear(entry: Entry, rules: Rulebook) -> str:
    links = [page.link(str(item), "entry", item.entry.ref) for item in standard_gear(entry, rules)]
    return f"<p>Standard gear: {', '.join(links)}</p>" if links else ""


def _formula_price(entry: Entry, game: Game) -> str:
    if game.rules.kind(entry.kind).use is not Use.PROFILE or "points" in entry.figures or not entry.figures:
        return ""
    price = game.price(Model("", entry, gear=standard_gear(entry, game.rules)))
    return f"<p>{price} points by the formula, {'with' if entry.gear else 'before'} its gear.</p>"


def _rolls(entry: Entry) -> str:
    links = (page.link(f"⚄ {each.name} ({each.dice})", "roll", str(place)) for place, each in enumerate(entry.throws()))
    return "".join(f"<p><b>{link}</b></p>" for link in links)


def _readings(entry: Entry, rules: Rulebook) -> str:
    return "".join(
        f"<p><b>● {page.text(each.name)}</b> {page.muted('(in use)')}</p>"
        if each == rules.reading(entry)
        else f"<p>{page.link(f'○ {each.name}', 'reading', each.name)}</p>"
        for each in entry.readings
    )


def _alignments(table: Table) -> list[str]:
    return [
        "left" if any(each.link or len(each.text) > LONGEST_CENTRED for each in column) else "center"
        for column in zip(*table.rows, strict=True)
    ]


def _links(entry: Entry, rules: Rulebook) -> str:
    rulings = [each for each in rules.entries("ruling") if entry.ref in map(reference, each.see)]
    steps = [f"{kind}:{step.recipe}" for step in all_steps(entry) if step.recipe for kind in ("recipe", "generator")]
    linked = {each.ref: each for each in [*filter(None, map(rules.get, [*entry.see, *steps])), *rulings]}
    links = (
        page.link(each.name + (" (ruling)" if each.readings else ""), "entry", ref) for ref, each in linked.items()
    )
    return f"<p>See also: {' · '.join(links)}</p>" if linked else ""
