"""The grammar of a sentence in an army list. Every token either does something or is reported.

    sentence = { subject | gear | change | figures }, parted by commas, "and", "with", colons or brackets
    subject  = squads | models | some | leader | everyone
    squads   = "2 squads of" | "2 x" before another count
    models   = "5 Orks" | "Orks x5" | "Regulars in LA" | "2 Stormtrooper squads"
    some     = "one with" | "2 of them have" | "one Ork has" | "the rest"
    leader   = "the sergeant" | "led by a sergeant"
    everyone = "all" | "each"
    gear     = piece { "," | "and" | "with" piece }
    piece    = [ count ] name [ "x2" ] [ "(a note)" ] [ "each" | "in all" ]
    change   = "replace" gear "with" gear | gear "replaced by" gear | gear "instead of" gear | "without" gear
    figures  = "WS 4" | "WS=4" | "+1 WS" | "4 3 3 3 4 1 3 1 7 7 7 7"

Gear, changes and figures are for the last subject.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.drafts import Group, Soldier, UnitDraft, is_weapon
from gm_assistant.exchange.readers.figures import number_in
from gm_assistant.exchange.readers.gear_shares import Piece, Quartermaster, picked
from gm_assistant.exchange.readers.list_words import Sort, Token
from gm_assistant.exchange.readers.roster_builder import RosterBuilder, count_in
from gm_assistant.forces.roster import Item, Model
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry

COUNTS = (Sort.COUNT, Sort.TIMES, Sort.ARTICLE, Sort.PAIR, Sort.SIZE)
VERBS = (Sort.HAS, Sort.IS, Sort.REPLACE, Sort.WITHOUT)
LINKS = (Sort.COMMA, Sort.AND, Sort.COLON, Sort.WITH, Sort.HAS, Sort.IS, Sort.STOP, Sort.LED_BY, Sort.INCLUDING)
END = Token(Sort.STOP, "")
STAT = re.compile(
    r"(?P<sign>[-+]\d) ?(?P<after>.+)|(?P<word>[^=]+)=(?P<text>.+)|(?P<before>\D+?)[ :]*(?P<figure>[-+–—\d¼½¾].*)"
)
FEWEST_UNHEADED_FIGURES, MOST_OF_ONE_ITEM, ROUND_SQUAD, LARGEST_SQUAD = 8, 4, 5, 50


class _Subject(NamedTuple):
    depth: int
    group: Group
    soldiers: list[Soldier]


class Grammar:
    """Reads sentences, one after another, into the builder's units."""

    def __init__(self, builder: RosterBuilder, is_sheet: bool = False) -> None:
        self._builder, self._is_sheet, self._stores = builder, is_sheet, Quartermaster(builder, is_sheet)
        self.stat_header: list[str] = []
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

    def read(self, tokens: Sequence[Token], text: str, depth: int = 0) -> None:
        """`text` is what the tokens were made of."""
        self._tokens, self._place, self._text, self._depth = tokens, 0, text, depth
        while self._outer and self._outer[-1].depth >= depth:
            self._outer.pop()
        self._parent = self._outer[-1] if self._outer else None
        self.group = self._parent.group if self._parent else self.group
        self._scope = self._parent.soldiers if self._parent else []
        self._link: Sort | None = None
        self._is_each = self._has_subject = self._expects_gear = self._is_exception = False
        self._is_optional = self._may_mean_squads = False
        self._brackets: list[tuple[Group | None, list[Soldier]]] = []
        self._first_group, self._first_scope = len(self.unit.groups), list[Soldier]()
        while self._place < len(tokens):
            self._clause()
        if self.group and self._has_subject:
            has_models = len(self.unit.groups) > self._first_group
            self._outer.append(_Subject(depth, self.group, self.group.soldiers if has_models else self._first_scope))

    def _peek(self, ahead: int = 0) -> Token:
        return self._tokens[self._place + ahead] if 0 <= self._place + ahead < len(self._tokens) else END

    def _at(self, *sorts: Sort, ahead: int = 0) -> bool:
        return self._peek(ahead).sort in sorts and self._peek(ahead) is not END

    def _take(self, *sorts: Sort) -> Token | None:
        if not self._at(*sorts):
            return None
        self._place += 1
        return self._peek(-1)

    def _not_understood(self) -> UserError:
        start = self._peek().start if self._peek() is not END else self._peek(-1).start
        return UserError(f"“{self._text[start : start + 60] or self._peek().text}” is not understood.")

    def _clause(self) -> None:
        if token := self._take(*LINKS):
            self._linked(token.sort)
            self._is_exception = self._is_exception or token.text.casefold().startswith(("but", "except", "apart"))
        elif self._take(Sort.OPEN):
            self._brackets.append((self.group, self._scope))
            self._link = Sort.OPEN
        elif self._take(Sort.CLOSE):
            if self._brackets and (before := self._brackets.pop())[0]:
                self.group, self._scope = before
        elif not (self._squads() or self._subject() or self._about() or self._change() or self._gear()):
            raise self._not_understood()

    def _linked(self, sort: Sort) -> None:
        if sort is not Sort.COMMA or self._link is not Sort.AND:
            self._link = sort
        if sort is Sort.STOP and self.group and self._has_subject:
            self._scope, self._is_each = self.group.soldiers, False
        if sort in (Sort.WITH, Sort.HAS, Sort.COLON):
            self._expects_gear = self.group is not None
        elif sort in (Sort.LED_BY, Sort.INCLUDING):
            self._expects_gear = False

    # Subjects

    def _squads(self) -> bool:
        """Reads "2 squads of", "2 tactical squads of" and the first half of "2 x 5 Orks"."""
        ahead = 1 if self._at(*COUNTS) else 0
        is_product = self._at(Sort.TIMES) and self._at(Sort.COUNT, Sort.SIZE, ahead=1)
        words = ahead + (1 if self._peek(ahead).is_unknown else 0)
        if self._is_sheet or not (is_product or self._at(Sort.SQUAD, ahead=words)):
            return False
        is_label = self._at(Sort.COLON, ahead=words + 1) and bool(self._peek(words + 2).gear)
        if self._at(Sort.HAS, ahead=words + 1) and ahead:
            raise self._not_understood()
        if (is_label or self._at(*VERBS, Sort.WITH, ahead=words + 1)) and not ahead and self.unit.groups:
            self._place += words + 1
            self._turn(self._everyone())
            return True
        if self._at(Sort.SIZE):
            # As in "10-man squad of Marines".
            self._tokens = [*self._tokens[: self._place + 1], *self._tokens[self._place + words + 1 :]]
            return False
        copies = self._count(self._peek()) if ahead else 1
        name = self._text[self._peek(ahead).start : self._peek(words).end] if words > ahead and not is_product else ""
        self._place += 1 if is_product else words + 1
        self._begin_squads(copies, name)
        return True

    def _begin_squads(self, copies: int, name: str = "") -> None:
        if self.unit.groups:
            self.begin(UnitDraft())
            self._first_group, self._parent, self._scope = 0, None, []
        self.unit.copies, self.unit.name = copies, name[:1].upper() + name[1:] or self.unit.name
        self.unit.squad_row, self._expects_gear = self._builder.row, False

    def _subject(self) -> bool:
        ahead = 0
        while ahead < 4 and self._at(Sort.THE, Sort.EACH, Sort.ALL, Sort.REST, Sort.EXTRA, *COUNTS, ahead=ahead):
            ahead += 1
        before = {self._peek(place).sort: self._peek(place) for place in range(ahead)}
        counts = [self._peek(place) for place in range(ahead) if self._at(*COUNTS, ahead=place)]
        count, noun = counts[-1] if counts else None, self._peek(ahead)
        if len([each for each in counts if each.sort is not Sort.ARTICLE]) > 1:
            return False
        if self._at(Sort.LEADER, ahead=ahead):
            return self._leader(ahead, count, Sort.THE in before)
        if self._names_models(noun, self._peek(ahead + 1), count):
            is_known = self._at(*VERBS, ahead=ahead + 1) or before.keys() & {Sort.THE, Sort.REST, Sort.ALL, Sort.EACH}
            if not (is_known and (group := self._mentioned(noun))):
                self._place += ahead + 1
                self._models(noun, count, Sort.EXTRA in before)
                return True
            self.group, self._place = group, self._place + ahead + 1
        elif self._at(Sort.MODELS, Sort.SQUAD, ahead=ahead):
            self._place += ahead + 1
            group = None
        elif ahead and (noun.sort is not Sort.NAME or noun is END) and (count or Sort.THE not in before or ahead > 1):
            self._place += ahead
            group = None
        elif before.keys() & {Sort.ALL, Sort.EACH, Sort.REST}:
            # As in "all bolters".
            self._place += ahead - (1 if count else 0)
            count = group = None
        else:
            return False
        self._some(count, before, group)
        if noun.sort is Sort.SQUAD:
            self._is_each = False
        self._may_mean_squads = Sort.EACH in before and noun.sort not in (Sort.MODELS, Sort.SQUAD) and not group
        return True

    def _names_models(self, noun: Token, following: Token, count: Token | None) -> bool:
        if noun.sort is not Sort.NAME:
            return False
        is_gear_place = self._expects_gear or (self._parent is not None and not self._has_subject)
        if noun.profile:
            return noun.is_phrase or not (noun.gear and is_gear_place)
        if noun.grades:
            is_training = any(each.kind == self._builder.lexicon.grades[0] for each in noun.grades)
            is_trooper = count is not None or noun.is_plural or following.sort is Sort.WITH or not is_gear_place
            return (is_training and is_trooper and self._link is not Sort.IS) or not self.group
        if noun.gear:
            return False
        if following.sort in VERBS and self._mentioned(noun):
            return True
        has_gear = following.sort in (Sort.WITH, Sort.COLON, Sort.HAS) and following is not END
        is_new = self._link in (Sort.LED_BY, Sort.INCLUDING, Sort.IS) or (has_gear and count is not None)
        return is_new or not self.group or not (self._has_subject or is_gear_place)

    def _mentioned(self, noun: Token) -> Group | None:
        """The group that "the Orks" or "the champion" refers back to."""
        self._remark()
        for group in reversed(self.unit.groups):
            first = group.soldiers[0]
            called = names.words(first.profile.name)[-1:] if first.profile else []
            if noun.profile is first.profile is not None or set(names.spellings(noun.text)) & {*called}:
                return group
            if noun.grades and not noun.profile and names.spellings(noun.text)[-2][:3] == names.key(group.called)[:3]:
                return group
        return None

    def _models(self, noun: Token, count: Token | None, is_extra: bool) -> None:
        profile = self._builder.meant("profile", noun.text) if noun.is_unknown else noun.profile
        self._take(Sort.MODELS)
        squad = None if self._is_sheet and count else self._take(Sort.SQUAD)
        number, usual = self._count(count) if count else 0, int(profile.number("models")) if profile else 0
        if squad and not self._is_sheet:
            is_size = count and (count.sort is Sort.SIZE or not (squad.is_plural or usual or number == 1))
            self._begin_squads(self.unit.copies if is_size or (not self.unit.groups and number < 2) else number or 1)
            number = number if is_size else 0
        host, link = self.group, self._link
        if not number and noun.is_plural and link is Sort.WITH and host:
            # As in "5 Marines on bikes".
            number = len(self._scope)
        is_many = noun.is_plural or squad is not None
        size = number or (usual if is_many else 0) or 1
        gear = tuple(map(Item, noun.gear)) if noun.is_phrase else ()
        is_plus = is_extra or link in (Sort.AND, Sort.LED_BY, Sort.WITH)
        if host and profile and not is_plus and self._is_among(host, profile, size):
            soldiers = self._scope if link is Sort.IS else picked(size, host.soldiers)
            for each in soldiers:
                each.profile, each.grades, each.gear = profile, noun.grades, each.gear + gear
            self._turn(soldiers)
            return
        group = self._add(noun.text, [Soldier(profile, noun.grades, gear) for _ in range(size)])
        group.is_counted, group.needs_count = bool(number), is_many and not (number or usual)
        group.is_unread = noun.is_unknown and profile is None
        for each in group.soldiers:
            each.leader = link is Sort.LED_BY and size == 1

    def _is_among(self, host: Group, profile: Entry, size: int) -> bool:
        """Whether these models are some of those already counted, as in "10 Orks: 9 Orks and 1 Ork champion"."""
        if self._link is Sort.IS:
            return True
        free, own = sum(not each.is_picked for each in host.soldiers), host.soldiers[0].profile
        if self._link is Sort.INCLUDING:
            if size > free:
                raise UserError(f"There are not {size} of “{host.called}” left to include.")
            return True
        is_beneath = self._link in (Sort.COLON, Sort.OPEN) or (self._parent is not None and not self._has_subject)
        is_kin = own is not None and names.words(own.name)[:1] == names.words(profile.name)[:1]
        if (is_beneath or (host.has_parts and self._has_subject)) and is_kin and host.is_counted and size <= free:
            host.has_parts = True
            return True
        return False

    def _add(self, called: str, soldiers: list[Soldier]) -> Group:
        self._builder.enlist(len(soldiers))
        self.group = Group(self._builder.row, called, soldiers, self._depth)
        self.unit.groups.append(self.group)
        self._turn(soldiers)
        return self.group

    def _turn(self, soldiers: list[Soldier], is_each: bool = False) -> None:
        """Makes them the subject."""
        self._first_scope = self._first_scope or soldiers
        self._scope, self._is_each, self._has_subject, self._expects_gear = soldiers, is_each, True, False
        self._link = None

    def _some(self, count: Token | None, before: dict[Sort, Token], named: Group | None) -> None:
        """A subject that is made of models which are already there."""
        if self.group is None and self.unit.is_squad and not count:
            return
        if self._peek().text.casefold() in ("of which", "of whom"):
            self._place += 1
        is_all = Sort.ALL in before and before[Sort.ALL].text.casefold().startswith(("all", "both", "every"))
        group, is_each = self._last_group(), Sort.EACH in before or is_all
        if Sort.REST in before:
            if not (rest := [each for each in (named or self._main_group()).soldiers if not each.is_picked]):
                raise UserError("No models are left to be the rest.")
            self._turn(rest, is_each)
        elif count and count.sort is not Sort.ARTICLE and not before.keys() & {Sort.ALL, Sort.THE}:
            if named or self._at(*VERBS, Sort.WITH) or (self._at(Sort.COLON) and self._peek(1) is not END):
                self._part(self._count(count), named or self._main_group(), Sort.EXTRA in before)
            elif self._link in (Sort.WITH, Sort.HAS, Sort.AND) or self._at(Sort.POST):
                self._refuse(count)
            else:
                self._size_or_price(count, group)
        elif named:
            self._turn(named.soldiers, is_each)
        elif Sort.EACH in before and self._has_subject and self._link is not Sort.STOP:
            self._is_each = True
        elif before.keys() & {Sort.ALL, Sort.EACH, Sort.THE} or not self._has_subject:
            self._turn(self._everyone(), is_each)
        elif Sort.EXTRA in before:
            self._part(1, self._main_group(), is_extra=False)

    def _part(self, number: int, group: Group, is_extra: bool) -> None:
        """Reads "one with", which is one of the group unless the wording shows that it is one more."""
        size, link = len(group.soldiers), self._link
        is_armed = all(each.weapons for each in group.soldiers) and not any(each.is_picked for each in group.soldiers)
        is_apart = self._parent is None and not self._brackets and link not in (Sort.INCLUDING, Sort.COLON)
        is_open = is_armed and is_apart and self._at(Sort.WITH)
        if group.needs_count or group.is_pattern:
            group.is_pattern = True
            first = group.soldiers[0]
            soldiers = [Soldier(first.profile, first.grades, first.gear) for _ in range(number)]
            self._add(group.called, soldiers).is_unread = group.is_unread
            self.group = group
        elif is_extra or (is_open and (link is Sort.AND or number >= size)):
            self._add(group.called, [group.soldiers[0].fellow() for _ in range(number)]).is_unread = group.is_unread
            self._builder.note(f"The {number} after “{size} {group.called}” are counted as well as those.")
        elif number > size:
            raise UserError(f"There are only {size} of “{group.called}”, not {number}.")
        elif is_open and (size + number) % ROUND_SQUAD == 0 and size % ROUND_SQUAD:
            raise UserError(
                f"This could be {size} models or {size + number}. Write “including” or “plus” before the {number}."
            )
        else:
            self.group = group
            self._turn(picked(number, group.soldiers), is_each=False)
            is_clear = self._is_exception or self._at(Sort.REPLACE, Sort.IS, Sort.WITHOUT) or self._says(Sort.INSTEAD)
            if is_armed and not is_clear:
                self._builder.note(
                    "Models that are singled out keep the gear of the rest, unless it says “instead of”."
                )

    def _says(self, sort: Sort) -> bool:
        return any(self._at(sort, ahead=ahead) for ahead in range(12))

    def _size_or_price(self, count: Token, group: Group) -> None:
        """A number that comes after the profile, as in "Orks x10" and "Orks (10)"."""
        is_bare = count.sort in (Sort.BRACKETED, Sort.COUNT) and not self._at(Sort.MODELS, ahead=-1)
        is_labelled = not self._has_subject
        if group.is_counted:
            if count.sort is Sort.TIMES_AFTER and not self._is_sheet:
                self.unit.copies = self._count(count) if self.unit.groups == [group] else self._refuse(count)
            elif (is_labelled or not is_bare) and self._count(count) not in (len(group.soldiers), self._size()):
                raise UserError(f"It says “{count.text}” models, but lists {len(group.soldiers)}.")
            elif is_bare and self._peek().sort not in (Sort.STOP, Sort.COLON, Sort.CLOSE, Sort.WITH, Sort.COMMA):
                self._refuse(count)
            return
        first, value = group.soldiers[0], number_in(count.value) or 0
        is_single = len(group.soldiers) == 1 and not group.needs_count
        if is_bare and is_single and not is_labelled and first.profile and value > 1:
            if first.gear or value.denominator > 1 or value > LARGEST_SQUAD:
                return
            if value >= self._builder.game.price(Model("", first.profile)).total and not self.unit.is_squad:
                raise UserError(f"“{count.text}” could be a count or a price. Write “x{value}” or “{value} pts”.")
        if any(each.is_picked for each in group.soldiers):
            self._refuse(count)
        self._builder.enlist(self._count(count) - len(group.soldiers))
        group.resize(self._count(count))
        group.is_counted, group.needs_count = True, False

    def _size(self) -> int:
        self._remark()
        return len(self.unit.soldiers)

    def _refuse(self, token: Token) -> int:
        raise UserError(f"It is not clear what “{token.text}” counts.")

    def _leader(self, ahead: int, count: Token | None, is_definite: bool) -> bool:
        word, link = self._peek(ahead), self._link
        skill = self._builder.lexicon.gear(word.text)
        is_marked = link in (Sort.OPEN, Sort.COMMA) and self._brackets and not self._at(Sort.WITH, Sort.HAS, ahead=1)
        is_title = self._at(Sort.NAME, Sort.QUOTED, ahead=-1) and not ahead and self._has_subject
        self._place += ahead + 1
        is_bare = not self._at(*VERBS, Sort.WITH, Sort.COLON, Sort.NAME, Sort.OPEN, Sort.QUOTED)
        if skill and is_bare and self._expects_gear and not self._brackets:
            piece = Piece(word.text, skill, self._count(count) if count else 0, Sort.COUNT)
            self._stores.issue([piece], self._soldiers(), self._last_group())
            return True
        noun = self._take(Sort.NAME) if self._peek().profile or self._peek().grades else None
        if noun:
            self._models(noun, count, is_extra=False)
        elif link is Sort.IS or is_title or (is_marked and (self._builder.is_ours or len(self._scope) == 1)):
            self._scope = self._soldiers()
        else:
            self._find_leader(word, count, is_definite)
        if self._peek().is_unknown and self._peek().text[:1].isupper():
            self._name(f"{word.text} {self._peek().text}")
            self._place += 1
        for each in self._scope:
            each.leader = True
            if skill and not (self._builder.is_ours or "[" in self._text) and Item(skill) not in each.gear:
                each.give(Item(skill))
        return True

    def _find_leader(self, word: Token, count: Token | None, is_definite: bool) -> None:
        link, is_alone = self._link, not self._has_subject and self._parent is None
        is_more = link in (Sort.LED_BY, Sort.AND) or (count and link is not Sort.INCLUDING and is_alone)
        is_more = (is_more or (count and link is Sort.COMMA)) and not is_definite and not self._at(*VERBS)
        if not self.unit.groups:
            self._add(word.text, [Soldier() for _ in range(self._count(count) if count else 1)]).awaits_profile = True
            return
        self._remark()
        group = self._main_group()
        is_label = self._at(Sort.COLON) and len(group.soldiers) % ROUND_SQUAD == 0
        if is_more:
            number = self._count(count) if count else 1
            self._add(group.called, [group.soldiers[0].fellow() for _ in range(number)]).is_unread = group.is_unread
            self._builder.note(f"“{word.text}” is counted as one more of “{group.called}”.")
        elif leaders := [each for each in self.unit.soldiers if each.leader]:
            self._turn(leaders[-1:])
        elif is_alone and not (is_definite or is_label or self._at(*VERBS) or self._at(*VERBS, ahead=1)):
            raise UserError(
                f"“{word.text}” could be one of the {len(group.soldiers)}, or one more. "
                f"Write “the {word.text.lower()} has” or “1 {word.text.lower()} with”."
            )
        else:
            self.group = group
            self._turn(picked(1, group.soldiers))
            self._builder.note(f"“{word.text}” is one of the {len(group.soldiers)}, and keeps the gear of the rest.")

    def _everyone(self) -> list[Soldier]:
        """Those of this line, or of the line that it is beneath, or else of the unit since "all" was last said."""
        self._remark()
        groups = self.unit.groups[self._first_group :]
        if not groups and self._parent:
            return self._parent.soldiers
        if not groups:
            if len(self.unit.groups) > self._until_all:
                self._since_all, self._until_all = self._until_all, len(self.unit.groups)
            groups = self.unit.groups[self._since_all :]
        soldiers = [each for group in groups for each in group.soldiers]
        troops = self._builder.lexicon.troop_kind
        return [each for each in soldiers if not each.profile or each.profile.kind == troops] or soldiers

    def _remark(self) -> None:
        self.unit.remarks += 1
        limits.REMARKS.check(self.unit.remarks, "The unit")

    def _last_group(self) -> Group:
        if self.group is None:
            raise UserError("It names no models, and there are none before it.")
        return self.group

    def _main_group(self) -> Group:
        """The last, unless that is a lone model that came after its squad."""
        group = self._last_group()
        if len(group.soldiers) > 1 or group.needs_count or self._parent:
            return group
        start = self._first_group if len(self.unit.groups) > self._first_group else 0
        return next((each for each in reversed(self.unit.groups[start:][-9:]) if len(each.soldiers) > 1), group)

    def _soldiers(self) -> list[Soldier]:
        """The subject. A line that has none carries on from the one above."""
        group = self._last_group()
        if not self._scope and self._depth < group.depth:
            self._scope = self._everyone()
        elif not self._scope:
            for before in (each for each in self.unit.groups[-2:-1] if not each.is_pattern and not each.is_unread):
                first = before.soldiers[0]
                if not (
                    any(each.gear or each.stats for each in before.soldiers) or (first.profile and first.profile.gear)
                ):
                    raise UserError(f"This could be for “{before.called}” too. Begin it with “All have”, or indent it.")
            self._scope = group.soldiers
        return self._scope

    # What is said of a subject

    def _about(self) -> bool:
        if token := self._take(Sort.TIMES_AFTER, Sort.BRACKETED):
            self._size_or_price(token, self._last_group())
        elif token := self._take(Sort.QUOTED):
            self._name(token.value)
        elif token := self._take(Sort.POST):
            for each in self._soldiers():
                is_vehicles = each.profile is not None and each.profile.kind == "vehicle" and each.grades
                each.post = each.post if is_vehicles else token.value
        elif token := self._take(Sort.STAT):
            self._stats([_stat(token)])
        elif token := self._take(Sort.STAT_ROW):
            self._stat_row(re.split(r"[ |/]+|,(?!\d\b)|(?<=\d),(?=\d+,)", token.text.replace(", ", " ")))
        elif self._take(Sort.OPTIONS):
            self._is_optional = True
        elif self._take(Sort.STANDARD):
            self._stores.add_standard_gear(self._soldiers())
        elif self._take(Sort.NONE):
            for each in self._soldiers():
                each.is_listed = True
        else:
            return False
        return True

    def _name(self, name: str) -> None:
        for each in self._soldiers():
            each.name = name

    def _stat_row(self, figures: list[str]) -> None:
        profile, words = self._soldiers()[0].profile, self.stat_header
        if not words and profile and len(figures) >= FEWEST_UNHEADED_FIGURES:
            specs = self._builder.game.rules.kind(profile.kind).figures
            words = [spec.key for spec in specs if spec.in_play and not spec.words][: len(figures)]
        if self._last_group().is_unread:
            return
        if len(words) != len(figures):
            raise UserError(f"It is not clear what its {len(figures)} figures are. Head them, as in “WS 4, BS 3”.")
        pairs = zip(words, figures, strict=True)
        self._stats([(word, text, False) for word, text in pairs if names.key(word) not in ("pts", "points", "cost")])

    def _stats(self, stats: list[tuple[str, str, bool]]) -> None:
        for each in self._soldiers():
            limits.GEAR.check(len(each.stats), "It")
            each.stats += tuple(stats)

    def _change(self) -> bool:
        if self._take(Sort.WITHOUT):
            if self._peek().grades:
                raise self._not_understood()
            for piece in self._pieces(Sort.AND):
                self._stores.take_back(piece, self._soldiers())
        elif self._at(Sort.REPLACE, Sort.INSTEAD) and self._follows_gear():
            self._place += 1
            self._take(Sort.THE)
            if self._at(Sort.NAME, *COUNTS):
                for piece in self._pieces(Sort.AND):
                    piece.count, piece.form = piece.count if len(self._stores.bearers) == 1 else 0, None
                    self._stores.take_back(piece, self._stores.bearers)
            else:
                self._stores.take_back_other_weapon()
        elif self._take(Sort.REPLACE):
            self._replace(self._pieces(Sort.AND))
        else:
            return False
        return True

    def _follows_gear(self) -> bool:
        back = -2 if self._at(Sort.OPEN, Sort.COMMA, ahead=-1) and self._at(Sort.INSTEAD) else -1
        back = -2 if self._at(Sort.OPEN, ahead=-1) and not self._says(Sort.WITH) and not self._says(Sort.FOR) else back
        return bool(self._peek(back).gear or self._peek(back).is_unknown) and bool(self._stores.bearers)

    def _replace(self, former: list[Piece]) -> None:
        soldiers = self._soldiers()
        if not (self._take(Sort.WITH, Sort.FOR) or self._peek(-1).text.endswith((">", "→"))):
            raise self._not_understood()
        new = self._pieces(Sort.AND)
        if not (former or new):
            # One grade has taken the place of another.
            return
        if not (former and new):
            raise UserError("It does not say what gear replaces what.")
        first = former[0]
        is_whole = len(soldiers) > 1 and soldiers is self._last_group().soldiers and not self._is_each
        if is_whole and not (first.form or first.is_plural or new[0].is_plural or self._peek_said(Sort.ALL)):
            if not new[0].count:
                raise UserError(f"It does not say how many replace their “{first.text}”.")
            first.count = new[0].count
        for piece in former:
            soldiers = self._stores.take_back(piece, soldiers)
        for piece in new:
            piece.is_each = piece.is_each or not piece.count
        self._stores.issue(new, soldiers, self._last_group())

    def _peek_said(self, sort: Sort) -> bool:
        return any(self._at(sort, ahead=-back) for back in range(1, 12))

    def _gear(self) -> bool:
        if not self._starts_piece(0):
            return False
        soldiers, pieces = self._soldiers(), self._pieces(Sort.AND, Sort.COMMA, Sort.WITH, Sort.COLON)
        is_passive = self._at(Sort.REPLACE) and (
            self._at(Sort.WITH, Sort.FOR, ahead=1) or not self._peek().text.isalpha()
        )
        self._stores.issue(pieces[:-1] if is_passive else pieces, soldiers, self._last_group())
        if is_passive and pieces:
            self._place += 1
            self._replace(pieces[-1:])
        elif self._is_exception and not self._says(Sort.INSTEAD) and self._is_second_weapon(pieces):
            # As in "with bolters, except one with a flamer".
            self._stores.take_back_other_weapon()
        self._expects_gear, self._is_exception = True, False
        return True

    def _is_second_weapon(self, pieces: list[Piece]) -> bool:
        bearers, last = self._stores.bearers, pieces[-1] if pieces else None
        is_new = last is not None and last.entry is not None and is_weapon(last.entry) and not last.is_extra
        return is_new and len(bearers) < len(self._last_group().soldiers) and len(bearers[0].weapons) > 1

    def _starts_piece(self, ahead: int) -> bool:
        start = ahead
        while ahead < start + 3 and self._at(Sort.EXTRA, Sort.THE, *COUNTS, ahead=ahead):
            ahead += 1
        return self._at(Sort.NAME, ahead=ahead) and sum(self._at(*COUNTS, ahead=n) for n in range(start, ahead)) < 2

    def _pieces(self, *links: Sort) -> list[Piece]:
        self._take(Sort.ALL)
        if not self._starts_piece(0):
            raise self._not_understood()
        pieces, is_fitted = list[Piece](), False
        while True:
            for piece in self._piece():
                piece.is_fitted = is_fitted and bool(pieces) and bool(pieces[-1].form or pieces[-1].is_fitted)
                pieces.append(piece)
            limits.GEAR.check(len(pieces), "It")
            ahead = 2 if self._at(Sort.COMMA) and self._at(Sort.AND, ahead=1) else 1
            if not (self._at(*links) and self._starts_piece(ahead)) or self._starts_models(ahead):
                return pieces
            # What is fitted to a piece runs on through "and", until the next count.
            runs_on = bool(pieces) and pieces[-1].is_fitted and not self._at(Sort.COUNT, Sort.TIMES, ahead=ahead)
            is_fitted = self._at(Sort.WITH, Sort.COLON) or (runs_on and self._at(Sort.AND))
            self._place += ahead

    def _starts_models(self, ahead: int) -> bool:
        count = None
        while not self._at(Sort.NAME, ahead=ahead):
            count, ahead = self._peek(ahead) if self._at(*COUNTS, ahead=ahead) else count, ahead + 1
        noun, following = self._peek(ahead), self._peek(ahead + 1)
        if noun.profile:
            return noun.is_phrase or not noun.gear
        if noun.grades:
            return count is not None
        has_more = following.sort in (Sort.HAS, Sort.SQUAD) or (following.sort is Sort.WITH and count is not None)
        return noun.is_unknown and has_more

    def _piece(self) -> list[Piece]:
        """None for a grade, which is given at once."""
        start, count, is_extra = self._peek().start, None, False
        while token := self._take(Sort.EXTRA, Sort.THE, *COUNTS):
            count, is_extra = token if token.sort in COUNTS else count, is_extra or token.sort is Sort.EXTRA
        noun = self._peek()
        self._place += 1
        self._take(Sort.MODELS)
        for each in self._soldiers() if noun.grades else ():
            kinds = {grade.kind for grade in noun.grades}
            each.grades = (*(grade for grade in each.grades if grade.kind not in kinds), *noun.grades)
        if noun.grades and not noun.is_phrase:
            return []
        entries = noun.gear or (() if noun.grades else (self._unknown_gear(noun),))
        if not count:
            count = self._take(Sort.TIMES_AFTER)
        note = self._note(entries[0] if entries else None)
        self._price_after()
        is_each = self._at(Sort.EACH) and not self._at(*VERBS, Sort.WITH, Sort.NAME, Sort.MODELS, ahead=1)
        after = self._take(Sort.EACH) if is_each else self._take(Sort.IN_ALL)
        number = self._count(count) if count and count.sort is not Sort.ARTICLE else 0
        is_ours = self._builder.is_ours and count is not None and count.text.endswith(" ×")
        piece = Piece(self._text[start : self._peek(-1).end], None, number, count.sort if count else None, note=note)
        piece.is_plural, piece.is_extra, piece.is_optional = noun.is_plural, is_extra, self._is_optional
        piece.is_total, piece.follows_each = bool(after) and not is_each, self._is_each and not after
        piece.is_each = is_each or is_ours or piece.follows_each or piece.form is Sort.PAIR
        is_bare_each = after.text.casefold() == "each" if after else piece.follows_each and self._may_mean_squads
        if is_bare_each and self.unit.copies > 1 and len(self._soldiers()) > 1:
            if number:
                raise UserError(f"“{piece.text}” could be for each squad or model. Write “per squad” or “per model”.")
            piece.is_each = False
        return [replace(piece, entry=entry) for entry in entries]

    def _unknown_gear(self, noun: Token) -> Entry | None:
        """A Stormtrooper's "blaster rifle" is its own Imperial blaster rifle."""
        stock = [item.entry for item in self._builder.stock_of(self._soldiers()[0].profile)]
        said = [names.spellings(word) for word in names.words(noun.text)]
        own = [each for each in stock if all(set(forms) & set(names.words(each.name)) for forms in said)]
        return own[0] if len(own) == 1 else self._builder.meant("gear", noun.text)

    def _note(self, entry: Entry | None) -> str:
        """Words in brackets after gear are a note on it, unless they say what someone has."""
        if self._peek().text != "(":
            return ""
        length = next((ahead for ahead in range(1, 60) if self._at(Sort.CLOSE, ahead=ahead)), 0)
        inner = [self._peek(ahead) for ahead in range(1, length)]
        if not length or not (note := self._text[self._peek().end : self._peek(length).start].strip()) or not inner:
            return ""
        own = (item.note for item in self._builder.stock_of(self._soldiers()[0].profile) if item.entry == entry)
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
        self._place += length + 1
        return note

    def _price_after(self) -> None:
        """A bare number after gear is a price only if it is too large or uneven to be a count."""
        ahead = 1 if self._at(Sort.COLON) and self._at(Sort.COUNT, ahead=1) else 0
        is_last = self._peek(ahead + 1).sort in (Sort.STOP, Sort.COMMA, Sort.CLOSE)
        if self._at(Sort.BRACKETED) or (self._at(Sort.COUNT, ahead=ahead) and is_last):
            token = self._peek(ahead)
            value = number_in(token.value) or 0
            if self._last_group().needs_count or (
                value == int(value) and value <= max(len(self._soldiers()), MOST_OF_ONE_ITEM)
            ):
                raise UserError(f"“{token.text}” could be a count or a price. Write “x{value}” or “{value} pts”.")
            self._place += ahead + 1

    def _count(self, token: Token) -> int:
        return {Sort.ARTICLE: 1, Sort.PAIR: 2}.get(token.sort) or count_in(token.value)


def _stat(token: Token) -> tuple[str, str, bool]:
    """The characteristic, its figure, and whether it is written as a change."""
    found = STAT.fullmatch(token.text)
    if found is None:
        raise UserError(f"“{token.text}” is not understood.")
    word, text = found["after"] or found["word"] or found["before"], found["sign"] or found["text"] or found["figure"]
    return word.strip(), text.strip(), not found["before"]
