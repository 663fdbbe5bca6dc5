"""Reads the words that give, swap or take away gear: "9 bolters", "a flamer instead", "without knives"."""

from dataclasses import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.figures import number_in
from gm_assistant.exchange.readers.lists.context import Context
from gm_assistant.exchange.readers.lists.cursor import Cursor, count_of
from gm_assistant.exchange.readers.lists.drafts import is_weapon
from gm_assistant.exchange.readers.lists.gear_shares import Piece, Quartermaster
from gm_assistant.exchange.readers.lists.roster_builder import RosterBuilder
from gm_assistant.exchange.readers.lists.words import COUNTS, VERBS, Sort, Token
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry

MOST_OF_ONE_ITEM = 4


class GearClauses:
    """Reads pieces of gear, and has the quartermaster hand them to the subject or take them back."""

    def __init__(self, cursor: Cursor, context: Context, builder: RosterBuilder, stores: Quartermaster) -> None:
        self._cursor, self._context, self._builder, self._stores = cursor, context, builder, stores

    def change(self) -> bool:
        cursor = self._cursor
        if cursor.take(Sort.WITHOUT):
            if cursor.peek().grades:
                raise cursor.not_understood()
            for piece in self._pieces(Sort.AND):
                self._stores.take_back(piece, self._context.soldiers())
        elif cursor.at(Sort.REPLACE, Sort.INSTEAD) and self._follows_gear():
            cursor.place += 1
            cursor.take(Sort.THE)
            if cursor.at(Sort.NAME, *COUNTS):
                for piece in self._pieces(Sort.AND):
                    piece.count, piece.form = piece.count if len(self._stores.bearers) == 1 else 0, None
                    self._stores.take_back(piece, self._stores.bearers)
            else:
                self._stores.take_back_other_weapon()
        elif cursor.take(Sort.REPLACE):
            self._replace(self._pieces(Sort.AND))
        else:
            return False
        return True

    def _follows_gear(self) -> bool:
        cursor = self._cursor
        back = -2 if cursor.at(Sort.OPEN, Sort.COMMA, ahead=-1) and cursor.at(Sort.INSTEAD) else -1
        back = (
            -2 if cursor.at(Sort.OPEN, ahead=-1) and not cursor.says(Sort.WITH) and not cursor.says(Sort.FOR) else back
        )
        return bool(cursor.peek(back).gear or cursor.peek(back).is_unknown) and bool(self._stores.bearers)

    def _replace(self, former: list[Piece]) -> None:
        cursor, context = self._cursor, self._context
        soldiers = context.soldiers()
        if not (cursor.take(Sort.WITH, Sort.FOR) or cursor.peek(-1).text.endswith((">", "→"))):
            raise cursor.not_understood()
        new = self._pieces(Sort.AND)
        if not (former or new):
            # One grade has taken the place of another.
            return
        if not (former and new):
            raise UserError("It does not say what gear replaces what.")
        first = former[0]
        is_whole = len(soldiers) > 1 and soldiers is context.last_group().soldiers and not context.is_each
        if is_whole and not (first.form or first.is_plural or new[0].is_plural or cursor.said(Sort.ALL)):
            if not new[0].count:
                raise UserError(f"It does not say how many replace their “{first.text}”.")
            first.count = new[0].count
        for piece in former:
            soldiers = self._stores.take_back(piece, soldiers)
        for piece in new:
            piece.is_each = piece.is_each or not piece.count
        self._stores.issue(new, soldiers, context.last_group())

    def gear(self) -> bool:
        cursor, context = self._cursor, self._context
        if not self._starts_piece(0):
            return False
        soldiers, pieces = context.soldiers(), self._pieces(Sort.AND, Sort.COMMA, Sort.WITH, Sort.COLON)
        is_passive = cursor.at(Sort.REPLACE) and (
            cursor.at(Sort.WITH, Sort.FOR, ahead=1) or not cursor.peek().text.isalpha()
        )
        self._stores.issue(pieces[:-1] if is_passive else pieces, soldiers, context.last_group())
        if is_passive and pieces:
            cursor.place += 1
            self._replace(pieces[-1:])
        elif context.is_exception and not cursor.says(Sort.INSTEAD) and self._is_second_weapon(pieces):
            # As in "with bolters, except one with a flamer".
            self._stores.take_back_other_weapon()
        context.expects_gear, context.is_exception = True, False
        return True

    def _is_second_weapon(self, pieces: list[Piece]) -> bool:
        bearers, last = self._stores.bearers, pieces[-1] if pieces else None
        is_new = last is not None and last.entry is not None and is_weapon(last.entry) and not last.is_extra
        return is_new and len(bearers) < len(self._context.last_group().soldiers) and len(bearers[0].weapons) > 1

    def _starts_piece(self, ahead: int) -> bool:
        cursor = self._cursor
        start = ahead
        while ahead < start + 3 and cursor.at(Sort.EXTRA, Sort.THE, *COUNTS, ahead=ahead):
            ahead += 1
        return cursor.at(Sort.NAME, ahead=ahead) and sum(cursor.at(*COUNTS, ahead=n) for n in range(start, ahead)) < 2

    def _pieces(self, *links: Sort) -> list[Piece]:
        cursor = self._cursor
        cursor.take(Sort.ALL)
        if not self._starts_piece(0):
            raise cursor.not_understood()
        pieces, is_fitted = list[Piece](), False
        while True:
            for piece in self._piece():
                piece.is_fitted = is_fitted and bool(pieces) and bool(pieces[-1].form or pieces[-1].is_fitted)
                pieces.append(piece)
            limits.GEAR.check(len(pieces), "It")
            ahead = 2 if cursor.at(Sort.COMMA) and cursor.at(Sort.AND, ahead=1) else 1
            if not (cursor.at(*links) and self._starts_piece(ahead)) or self._starts_models(ahead):
                return pieces
            # What is fitted to a piece runs on through "and", until the next count.
            runs_on = bool(pieces) and pieces[-1].is_fitted and not cursor.at(Sort.COUNT, Sort.TIMES, ahead=ahead)
            is_fitted = cursor.at(Sort.WITH, Sort.COLON) or (runs_on and cursor.at(Sort.AND))
            cursor.place += ahead

    def _starts_models(self, ahead: int) -> bool:
        cursor = self._cursor
        count = None
        while not cursor.at(Sort.NAME, ahead=ahead):
            count, ahead = cursor.peek(ahead) if cursor.at(*COUNTS, ahead=ahead) else count, ahead + 1
        noun, following = cursor.peek(ahead), cursor.peek(ahead + 1)
        if noun.profile:
            return noun.is_phrase or not noun.gear
        if noun.grades:
            return count is not None
        has_more = following.sort in (Sort.HAS, Sort.SQUAD) or (following.sort is Sort.WITH and count is not None)
        return noun.is_unknown and has_more

    def _piece(self) -> list[Piece]:
        """None for a grade, which is given at once."""
        cursor, context = self._cursor, self._context
        start, count, is_extra = cursor.peek().start, None, False
        while token := cursor.take(Sort.EXTRA, Sort.THE, *COUNTS):
            count, is_extra = token if token.sort in COUNTS else count, is_extra or token.sort is Sort.EXTRA
        noun = cursor.peek()
        cursor.place += 1
        cursor.take(Sort.MODELS)
        for each in context.soldiers() if noun.grades else ():
            kinds = {grade.kind for grade in noun.grades}
            each.grades = (*(grade for grade in each.grades if grade.kind not in kinds), *noun.grades)
        if noun.grades and not noun.is_phrase:
            return []
        entries = noun.gear or (() if noun.grades else (self._unknown_gear(noun),))
        if not count:
            count = cursor.take(Sort.TIMES_AFTER)
        note = self._note(entries[0] if entries else None)
        self._price_after()
        is_each = cursor.at(Sort.EACH) and not cursor.at(*VERBS, Sort.WITH, Sort.NAME, Sort.MODELS, ahead=1)
        after = cursor.take(Sort.EACH) if is_each else cursor.take(Sort.IN_ALL)
        number = count_of(count) if count and count.sort is not Sort.ARTICLE else 0
        is_ours = self._builder.is_ours and count is not None and count.text.endswith(" ×")
        piece = Piece(cursor.text[start : cursor.peek(-1).end], None, number, count.sort if count else None, note=note)
        piece.is_plural, piece.is_extra, piece.is_optional = noun.is_plural, is_extra, context.is_optional
        piece.is_total, piece.follows_each = bool(after) and not is_each, context.is_each and not after
        piece.is_each = is_each or is_ours or piece.follows_each or piece.form is Sort.PAIR
        is_bare_each = after.text.casefold() == "each" if after else piece.follows_each and context.may_mean_squads
        if is_bare_each and context.unit.copies > 1 and len(context.soldiers()) > 1:
            if number:
                raise UserError(f"“{piece.text}” could be for each squad or model. Write “per squad” or “per model”.")
            piece.is_each = False
        return [replace(piece, entry=entry) for entry in entries]

    def _unknown_gear(self, noun: Token) -> Entry | None:
        """A Stormtrooper's "blaster rifle" is its own Imperial blaster rifle."""
        stock = [item.entry for item in self._builder.stock_of(self._context.soldiers()[0].profile)]
        said = [names.spellings(word) for word in names.words(noun.text)]
        own = [each for each in stock if all(set(forms) & set(names.words(each.name)) for forms in said)]
        return own[0] if len(own) == 1 else self._builder.meant("gear", noun.text)

    def _note(self, entry: Entry | None) -> str:
        """Words in brackets after gear are a note on it, unless they say what someone has."""
        cursor = self._cursor
        if cursor.peek().text != "(":
            return ""
        length = next((ahead for ahead in range(1, 60) if cursor.at(Sort.CLOSE, ahead=ahead)), 0)
        inner = [cursor.peek(ahead) for ahead in range(1, length)]
        if not length or not (note := cursor.text[cursor.peek().end : cursor.peek(length).start].strip()) or not inner:
            return ""
        own = (item.note for item in self._builder.stock_of(self._context.soldiers()[0].profile) if item.entry == entry)
        is_aside = inner[0].sort in (Sort.FOR, Sort.IS) or note in own or (self._builder.is_ours and entry)
        acting = (*VERBS, *COUNTS, Sort.WITH, Sort.AND, Sort.INSTEAD, Sort.LEADER, Sort.EACH, Sort.ALL, Sort.STAT)
        if not is_aside and any(each.sort in (*acting, Sort.TIMES_AFTER, Sort.POST) or each.profile for each in inner):
            return ""
        others = [gear for each in inner for gear in each.gear if gear != entry]
        is_fitting = entry is not None and entry.kind == "equipment" and all(map(is_weapon, others))
        if others and not (is_aside or is_fitting):
            return ""
        if not self._builder.is_ours:
            self._builder.note(f"“({note[:60]})” is kept as a note on the gear, and changes nothing.")
        cursor.place += length + 1
        return note

    def _price_after(self) -> None:
        """A bare number after gear is a price only if it is too large or uneven to be a count."""
        cursor = self._cursor
        ahead = 1 if cursor.at(Sort.COLON) and cursor.at(Sort.COUNT, ahead=1) else 0
        is_last = cursor.peek(ahead + 1).sort in (Sort.STOP, Sort.COMMA, Sort.CLOSE)
        if cursor.at(Sort.BRACKETED) or (cursor.at(Sort.COUNT, ahead=ahead) and is_last):
            token = cursor.peek(ahead)
            value = number_in(token.value) or 0
            if self._context.last_group().needs_count or (
                value == int(value) and value <= max(len(self._context.soldiers()), MOST_OF_ONE_ITEM)
            ):
                raise UserError(f"“{token.text}” could be a count or a price. Write “x{value}” or “{value} pts”.")
            cursor.place += ahead + 1
