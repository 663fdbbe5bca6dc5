"""The grammar of a sentence in an army list. Every token either does something or is reported.

    sentence = { subject | gear | change | figures }, parted by commas, "and", "with", colons or brackets
    subject  = squads | models | some | leader | everyone
    squads   = "2 squads of" | "2 x" before another count
    models   = "5 Orks" | "Orks x5" | "Regulars in LA" | "2 Stormtrooper squads"
    some     = "one with" | "2 of them have" | "one Ork has" | "half with" | "the rest"
    leader   = "the sergeant" | "led by a sergeant"
    everyone = "all" | "each"
    gear     = piece { "," | "and" | "with" piece }
    piece    = [ count ] name [ "x2" ] [ "(a note)" ] [ "each" | "in all" ]
    change   = "replace" gear "with" gear | gear "replaced by" gear | gear "instead of" gear | "without" gear
             | "no armour"
    figures  = "WS 4" | "WS=4" | "+1 WS" | "4 3 3 3 4 1 3 1 7 7 7 7"

Gear, changes and figures are for the last subject.
"""

import re
from collections.abc import Sequence

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.lists.context import Context
from gm_assistant.exchange.readers.lists.cursor import Cursor
from gm_assistant.exchange.readers.lists.gear import GearClauses
from gm_assistant.exchange.readers.lists.gear_shares import Quartermaster
from gm_assistant.exchange.readers.lists.roster_builder import RosterBuilder
from gm_assistant.exchange.readers.lists.subjects import Subjects
from gm_assistant.exchange.readers.lists.words import Sort, Token
from gm_assistant.rules import names

LINKS = (Sort.COMMA, Sort.AND, Sort.COLON, Sort.WITH, Sort.HAS, Sort.IS, Sort.STOP, Sort.LED_BY, Sort.INCLUDING)
STAT = re.compile(
    r"(?P<sign>[-+]\d) ?(?P<after>.+)|(?P<word>[^=]+)=(?P<text>.+)|(?P<before>\D+?)[ :]*(?P<figure>[-+–—\d¼½¾].*)"
)
FEWEST_UNHEADED_FIGURES = 8


class Grammar:
    """Reads sentences, one after another, into the builder's units."""

    def __init__(self, builder: RosterBuilder, is_sheet: bool = False) -> None:
        self._builder, self._stores = builder, Quartermaster(builder, is_sheet)
        self._cursor, self.context = Cursor(), Context(builder)
        self._subjects = Subjects(self._cursor, self.context, builder, self._stores, is_sheet)
        self._gear = GearClauses(self._cursor, self.context, builder, self._stores)
        self.stat_header: list[str] = []

    def read(self, tokens: Sequence[Token], text: str, depth: int = 0) -> None:
        """`text` is what the tokens were made of."""
        self._cursor.start(tokens, text)
        self.context.start_sentence(depth)
        while self._cursor.place < len(tokens):
            self._clause()
        self.context.end_sentence()

    def _clause(self) -> None:
        cursor, context = self._cursor, self.context
        if token := cursor.take(*LINKS):
            self._linked(token.sort)
            context.is_exception = context.is_exception or token.text.casefold().startswith(("but", "except", "apart"))
        elif cursor.take(Sort.OPEN):
            context.brackets.append((context.group, context.scope))
            context.link = Sort.OPEN
        elif cursor.take(Sort.CLOSE):
            if context.brackets and (before := context.brackets.pop())[0]:
                context.group, context.scope = before
        elif not (
            self._subjects.squads()
            or self._subjects.subject()
            or self._about()
            or self._gear.change()
            or self._gear.gear()
        ):
            raise cursor.not_understood()

    def _linked(self, sort: Sort) -> None:
        context = self.context
        if sort is not Sort.COMMA or context.link is not Sort.AND:
            context.link = sort
        if sort is Sort.STOP and context.group and context.has_subject:
            context.scope, context.is_each = context.group.soldiers, False
        if sort in (Sort.WITH, Sort.HAS, Sort.COLON):
            context.expects_gear = context.group is not None
        elif sort in (Sort.LED_BY, Sort.INCLUDING):
            context.expects_gear = False

    def _about(self) -> bool:
        cursor, context = self._cursor, self.context
        if token := cursor.take(Sort.TIMES_AFTER, Sort.BRACKETED):
            self._subjects.size_or_price(token, context.last_group())
        elif token := cursor.take(Sort.QUOTED):
            context.name(token.value)
        elif token := cursor.take(Sort.POST):
            for each in context.soldiers():
                is_vehicles = each.profile is not None and each.profile.kind == "vehicle" and each.grades
                each.post = each.post if is_vehicles else token.value
        elif token := cursor.take(Sort.STAT):
            self._stats([_stat(token)])
        elif token := cursor.take(Sort.STAT_ROW):
            self._stat_row(re.split(r"[ |/]+|,(?!\d\b)|(?<=\d),(?=\d+,)", token.text.replace(", ", " ")))
        elif cursor.take(Sort.OPTIONS):
            context.is_optional = True
        elif cursor.take(Sort.STANDARD):
            self._stores.add_standard_gear(context.soldiers())
        elif cursor.take(Sort.NONE):
            for each in context.soldiers():
                each.is_listed = True
        elif cursor.take(Sort.NO_ARMOUR):
            for each in context.soldiers():
                each.take_off_armour()
        else:
            return False
        return True

    def _stat_row(self, figures: list[str]) -> None:
        profile, words = self.context.soldiers()[0].profile, self.stat_header
        if not words and profile and len(figures) >= FEWEST_UNHEADED_FIGURES:
            specs = self._builder.game.rules.kind(profile.kind).figures
            words = [spec.key for spec in specs if spec.in_play and not spec.words][: len(figures)]
        if self.context.last_group().is_unread:
            return
        if len(words) != len(figures):
            raise UserError(f"It is not clear what its {len(figures)} figures are. Head them, as in “WS 4, BS 3”.")
        pairs = zip(words, figures, strict=True)
        self._stats([(word, text, False) for word, text in pairs if names.key(word) not in ("pts", "points", "cost")])

    def _stats(self, stats: list[tuple[str, str, bool]]) -> None:
        for each in self.context.soldiers():
            limits.GEAR.check(len(each.stats), "It")
            each.stats += tuple(stats)


def _stat(token: Token) -> tuple[str, str, bool]:
    """The characteristic, its figure, and whether it is written as a change."""
    found = STAT.fullmatch(token.text)
    if found is None:
        raise UserError(f"“{token.text}” is not understood.")
    word, text = found["after"] or found["word"] or found["before"], found["sign"] or found["text"] or found["figure"]
    return word.strip(), text.strip(), not found["before"]
