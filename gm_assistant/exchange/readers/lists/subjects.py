"""Reads the words that say which models are meant: "5 Orks", "one of them", "the sergeant"."""

from gm_assistant.errors import UserError
from gm_assistant.exchange.readers.figures import number_in
from gm_assistant.exchange.readers.lists.context import Context
from gm_assistant.exchange.readers.lists.cursor import END, Cursor, count_of
from gm_assistant.exchange.readers.lists.drafts import Group, Soldier, UnitDraft
from gm_assistant.exchange.readers.lists.gear_shares import Piece, Quartermaster, picked
from gm_assistant.exchange.readers.lists.roster_builder import RosterBuilder
from gm_assistant.exchange.readers.lists.words import COUNTS, VERBS, Sort, Token
from gm_assistant.forces.roster import Item, Model
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.wording import capitalised

ROUND_SQUAD, LARGEST_SQUAD = 5, 50


class Subjects:
    """Adds models to the unit, or picks out some that are there, and makes them the subject."""

    def __init__(
        self, cursor: Cursor, context: Context, builder: RosterBuilder, stores: Quartermaster, is_sheet: bool
    ) -> None:
        self._cursor, self._context, self._builder, self._stores = cursor, context, builder, stores
        self._is_sheet = is_sheet

    def squads(self) -> bool:
        """Reads "2 squads of", "2 tactical squads of" and the first half of "2 x 5 Orks"."""
        cursor, context = self._cursor, self._context
        ahead = 1 if cursor.at(*COUNTS) else 0
        is_product = cursor.at(Sort.TIMES) and cursor.at(Sort.COUNT, Sort.SIZE, ahead=1)
        words = ahead + (1 if cursor.peek(ahead).is_unknown else 0)
        if self._is_sheet or not (is_product or cursor.at(Sort.SQUAD, ahead=words)):
            return False
        is_label = cursor.at(Sort.COLON, ahead=words + 1) and bool(cursor.peek(words + 2).gear)
        if cursor.at(Sort.HAS, ahead=words + 1) and ahead:
            raise cursor.not_understood()
        if (is_label or cursor.at(*VERBS, Sort.WITH, ahead=words + 1)) and not ahead and context.unit.groups:
            cursor.place += words + 1
            context.turn(context.everyone())
            return True
        if cursor.at(Sort.SIZE):
            # As in "10-man squad of Marines".
            cursor.tokens = [*cursor.tokens[: cursor.place + 1], *cursor.tokens[cursor.place + words + 1 :]]
            return False
        copies = count_of(cursor.peek()) if ahead else 1
        name = (
            cursor.text[cursor.peek(ahead).start : cursor.peek(words).end] if words > ahead and not is_product else ""
        )
        cursor.place += 1 if is_product else words + 1
        self._begin_squads(copies, name)
        return True

    def _begin_squads(self, copies: int, name: str = "") -> None:
        context = self._context
        if context.unit.groups:
            context.begin(UnitDraft())
            context.first_group, context.parent, context.scope = 0, None, []
        context.unit.copies, context.unit.name = (copies, capitalised(name) or context.unit.name)
        context.unit.squad_row, context.expects_gear = self._builder.row, False

    def subject(self) -> bool:
        cursor, context = self._cursor, self._context
        ahead = 0
        while ahead < 4 and cursor.at(Sort.THE, Sort.EACH, Sort.ALL, Sort.REST, Sort.EXTRA, *COUNTS, ahead=ahead):
            ahead += 1
        before = {cursor.peek(place).sort: cursor.peek(place) for place in range(ahead)}
        counts = [cursor.peek(place) for place in range(ahead) if cursor.at(*COUNTS, ahead=place)]
        count, noun = counts[-1] if counts else None, cursor.peek(ahead)
        if len([each for each in counts if each.sort is not Sort.ARTICLE]) > 1:
            return False
        if cursor.at(Sort.HALF, ahead=ahead):
            cursor.place += ahead + 1
            self._half()
            return True
        if cursor.at(Sort.LEADER, ahead=ahead):
            return self._leader(ahead, count, Sort.THE in before)
        if self._names_models(noun, cursor.peek(ahead + 1), count):
            is_known = cursor.at(*VERBS, ahead=ahead + 1) or before.keys() & {Sort.THE, Sort.REST, Sort.ALL, Sort.EACH}
            if not (is_known and (group := self._mentioned(noun))):
                cursor.place += ahead + 1
                self._models(noun, count, Sort.EXTRA in before)
                return True
            context.group, cursor.place = group, cursor.place + ahead + 1
        elif cursor.at(Sort.MODELS, Sort.SQUAD, ahead=ahead):
            cursor.place += ahead + 1
            group = None
        elif ahead and (noun.sort is not Sort.NAME or noun is END) and (count or Sort.THE not in before or ahead > 1):
            cursor.place += ahead
            group = None
        elif before.keys() & {Sort.ALL, Sort.EACH, Sort.REST}:
            # As in "all bolters".
            cursor.place += ahead - (1 if count else 0)
            count = group = None
        else:
            return False
        self._some(count, before, group)
        if noun.sort is Sort.SQUAD:
            context.is_each = False
        context.may_mean_squads = Sort.EACH in before and noun.sort not in (Sort.MODELS, Sort.SQUAD) and not group
        return True

    def _names_models(self, noun: Token, following: Token, count: Token | None) -> bool:
        context = self._context
        if noun.sort is not Sort.NAME:
            return False
        is_gear_place = context.expects_gear or (context.parent is not None and not context.has_subject)
        if noun.profile:
            return noun.is_phrase or not (noun.gear and is_gear_place)
        if noun.grades:
            is_training = any(each.kind == self._builder.lexicon.grades[0] for each in noun.grades)
            is_trooper = count is not None or noun.is_plural or following.sort is Sort.WITH or not is_gear_place
            return (is_training and is_trooper and context.link is not Sort.IS) or not context.group
        if noun.gear:
            return False
        if following.sort in VERBS and self._mentioned(noun):
            return True
        has_gear = following.sort in (Sort.WITH, Sort.COLON, Sort.HAS) and following is not END
        is_new = context.link in (Sort.LED_BY, Sort.INCLUDING, Sort.IS) or (has_gear and count is not None)
        return is_new or not context.group or not (context.has_subject or is_gear_place)

    def _mentioned(self, noun: Token) -> Group | None:
        """The group that "the Orks" or "the champion" refers back to."""
        self._context.remark()
        for group in reversed(self._context.unit.groups):
            first = group.soldiers[0]
            called = names.words(first.profile.name)[-1:] if first.profile else []
            if noun.profile is first.profile is not None or set(names.spellings(noun.text)) & {*called}:
                return group
            if noun.grades and not noun.profile and names.spellings(noun.text)[-2][:3] == names.key(group.called)[:3]:
                return group
        return None

    def _models(self, noun: Token, count: Token | None, is_extra: bool) -> None:
        context = self._context
        profile = self._builder.meant("profile", noun.text) if noun.is_unknown else noun.profile
        self._cursor.take(Sort.MODELS)
        squad = None if self._is_sheet and count else self._cursor.take(Sort.SQUAD)
        number, usual = count_of(count) if count else 0, int(profile.number("models")) if profile else 0
        if squad and not self._is_sheet:
            is_size = count and (count.sort is Sort.SIZE or not (squad.is_plural or usual or number == 1))
            self._begin_squads(
                context.unit.copies if is_size or (not context.unit.groups and number < 2) else number or 1
            )
            number = number if is_size else 0
        host, link = context.group, context.link
        if not number and noun.is_plural and link is Sort.WITH and host:
            # As in "5 Marines on bikes".
            number = len(context.scope)
        is_many = noun.is_plural or squad is not None
        size = number or (usual if is_many else 0) or 1
        gear = tuple(map(Item, noun.gear)) if noun.is_phrase else ()
        is_plus = is_extra or link in (Sort.AND, Sort.LED_BY, Sort.WITH)
        if host and profile and not is_plus and self._is_among(host, profile, size):
            soldiers = context.scope if link is Sort.IS else picked(size, host.soldiers)
            for each in soldiers:
                each.profile, each.grades, each.gear = profile, noun.grades, each.gear + gear
            context.turn(soldiers)
            return
        group = context.add(noun.text, [Soldier(profile, noun.grades, gear) for _ in range(size)])
        group.is_counted, group.needs_count = bool(number), is_many and not (number or usual)
        group.is_unread = noun.is_unknown and profile is None
        for each in group.soldiers:
            each.leader = link is Sort.LED_BY and size == 1

    def _is_among(self, host: Group, profile: Entry, size: int) -> bool:
        """Whether these models are some of those already counted, as in "10 Orks: 9 Orks and 1 Ork champion"."""
        context = self._context
        if context.link is Sort.IS:
            return True
        free, own = sum(not each.is_picked for each in host.soldiers), host.soldiers[0].profile
        if context.link is Sort.INCLUDING:
            if size > free:
                raise UserError(f"There are not {size} of “{host.called}” left to include.")
            return True
        is_beneath = context.link in (Sort.COLON, Sort.OPEN) or (context.parent is not None and not context.has_subject)
        is_kin = own is not None and names.words(own.name)[:1] == names.words(profile.name)[:1]
        if (is_beneath or (host.has_parts and context.has_subject)) and is_kin and host.is_counted and size <= free:
            host.has_parts = True
            return True
        return False

    def _some(self, count: Token | None, before: dict[Sort, Token], named: Group | None) -> None:
        """A subject that is made of models which are already there."""
        cursor, context = self._cursor, self._context
        if context.group is None and context.unit.is_squad and not count:
            return
        if cursor.peek().text.casefold() in ("of which", "of whom"):
            cursor.place += 1
        is_all = Sort.ALL in before and before[Sort.ALL].text.casefold().startswith(("all", "both", "every"))
        group, is_each = context.last_group(), Sort.EACH in before or is_all
        if Sort.REST in before:
            if not (rest := [each for each in (named or context.main_group()).soldiers if not each.is_picked]):
                raise UserError("No models are left to be the rest.")
            context.turn(rest, is_each)
        elif count and count.sort is not Sort.ARTICLE and not before.keys() & {Sort.ALL, Sort.THE}:
            if named or cursor.at(*VERBS, Sort.WITH) or (cursor.at(Sort.COLON) and cursor.peek(1) is not END):
                self._part(count_of(count), named or context.main_group(), Sort.EXTRA in before)
            elif context.link in (Sort.WITH, Sort.HAS, Sort.AND) or cursor.at(Sort.POST):
                _refuse(count)
            else:
                self.size_or_price(count, group)
        elif named:
            context.turn(named.soldiers, is_each)
        elif Sort.EACH in before and context.has_subject and context.link is not Sort.STOP:
            context.is_each = True
        elif before.keys() & {Sort.ALL, Sort.EACH, Sort.THE} or not context.has_subject:
            context.turn(context.everyone(), is_each)
        elif Sort.EXTRA in before:
            self._part(1, context.main_group(), is_extra=False)

    def _part(self, number: int, group: Group, is_extra: bool) -> None:
        """Reads "one with", which is one of the group unless the wording shows that it is one more."""
        cursor, context = self._cursor, self._context
        size, link = len(group.soldiers), context.link
        is_apart = context.parent is None and not context.brackets and link not in (Sort.INCLUDING, Sort.COLON)
        is_open = _is_armed_alike(group) and is_apart and cursor.at(Sort.WITH)
        if group.needs_count or group.is_pattern:
            group.is_pattern = True
            first = group.soldiers[0]
            soldiers = [Soldier(first.profile, first.grades, first.gear) for _ in range(number)]
            context.add(group.called, soldiers).is_unread = group.is_unread
            context.group = group
        elif is_extra or (is_open and (link is Sort.AND or number >= size)):
            self._add_fellows(number, group)
            self._builder.note(f"The {number} after “{size} {group.called}” are counted as well as those.")
        elif number > size:
            raise UserError(f"There are only {size} of “{group.called}”, not {number}.")
        elif is_open and (size + number) % ROUND_SQUAD == 0 and size % ROUND_SQUAD:
            raise UserError(
                f"This could be {size} models or {size + number}. Write “including” or “plus” before the {number}."
            )
        else:
            self._single_out(number, group)

    def _half(self) -> None:
        group = self._context.main_group()
        if group.needs_count or len(group.soldiers) % 2:
            raise UserError(f"It is not clear how many are half of “{group.called}”. Write a count.")
        self._single_out(len(group.soldiers) // 2, group)

    def _single_out(self, number: int, group: Group) -> None:
        cursor, context = self._cursor, self._context
        is_clear = context.is_exception or cursor.at(Sort.REPLACE, Sort.IS, Sort.WITHOUT) or cursor.says(Sort.INSTEAD)
        if _is_armed_alike(group) and not is_clear:
            self._builder.note("Models that are singled out keep the gear of the rest, unless it says “instead of”.")
        context.group = group
        context.turn(picked(number, group.soldiers))

    def _add_fellows(self, number: int, group: Group) -> None:
        fellows = [group.soldiers[0].fellow() for _ in range(number)]
        self._context.add(group.called, fellows).is_unread = group.is_unread

    def size_or_price(self, count: Token, group: Group) -> None:
        """A number that comes after the profile, as in "Orks x10" and "Orks (10)"."""
        context = self._context
        is_bare = count.sort in (Sort.BRACKETED, Sort.COUNT) and not self._cursor.at(Sort.MODELS, ahead=-1)
        is_labelled = not context.has_subject
        if group.is_counted:
            if count.sort is Sort.TIMES_AFTER and not self._is_sheet:
                context.unit.copies = count_of(count) if context.unit.groups == [group] else _refuse(count)
            elif (is_labelled or not is_bare) and count_of(count) not in (len(group.soldiers), self._size()):
                raise UserError(f"It says “{count.text}” models, but lists {len(group.soldiers)}.")
            elif is_bare and self._cursor.peek().sort not in (Sort.STOP, Sort.COLON, Sort.CLOSE, Sort.WITH, Sort.COMMA):
                _refuse(count)
            return
        first, value = group.soldiers[0], number_in(count.value) or 0
        is_single = len(group.soldiers) == 1 and not group.needs_count
        if is_bare and is_single and not is_labelled and first.profile and value > 1:
            if first.gear or value.denominator > 1 or value > LARGEST_SQUAD:
                return
            if value >= self._builder.game.price(Model("", first.profile)).total and not context.unit.is_squad:
                raise UserError(f"“{count.text}” could be a count or a price. Write “x{value}” or “{value} pts”.")
        if any(each.is_picked for each in group.soldiers):
            _refuse(count)
        self._builder.enlist(count_of(count) - len(group.soldiers))
        group.resize(count_of(count))
        group.is_counted, group.needs_count = True, False

    def _size(self) -> int:
        self._context.remark()
        return len(self._context.unit.soldiers)

    def _leader(self, ahead: int, count: Token | None, is_definite: bool) -> bool:
        cursor, context = self._cursor, self._context
        word, link = cursor.peek(ahead), context.link
        skill = self._builder.lexicon.gear(word.text)
        is_marked = link in (Sort.OPEN, Sort.COMMA) and context.brackets and not cursor.at(Sort.WITH, Sort.HAS, ahead=1)
        is_title = cursor.at(Sort.NAME, Sort.QUOTED, ahead=-1) and not ahead and context.has_subject
        cursor.place += ahead + 1
        is_bare = not cursor.at(*VERBS, Sort.WITH, Sort.COLON, Sort.NAME, Sort.OPEN, Sort.QUOTED)
        if skill and is_bare and context.expects_gear and not context.brackets:
            piece = Piece(word.text, skill, count_of(count) if count else 0, Sort.COUNT)
            self._stores.issue([piece], context.soldiers(), context.last_group())
            return True
        noun = cursor.take(Sort.NAME) if cursor.peek().profile or cursor.peek().grades else None
        if noun:
            self._models(noun, count, is_extra=False)
        elif link is Sort.IS or is_title or (is_marked and (self._builder.is_ours or len(context.scope) == 1)):
            context.scope = context.soldiers()
        else:
            self._find_leader(word, count, is_definite)
        if cursor.peek().is_unknown and cursor.peek().text[:1].isupper():
            context.name(f"{word.text} {cursor.peek().text}")
            cursor.place += 1
        for each in context.scope:
            each.leader = True
            if skill and not (self._builder.is_ours or "[" in cursor.text) and Item(skill) not in each.gear:
                each.give(Item(skill))
        return True

    def _find_leader(self, word: Token, count: Token | None, is_definite: bool) -> None:
        cursor, context = self._cursor, self._context
        link, is_alone = context.link, not context.has_subject and context.parent is None
        is_more = link in (Sort.LED_BY, Sort.AND) or (count and link is not Sort.INCLUDING and is_alone)
        is_more = (is_more or (count and link is Sort.COMMA)) and not is_definite and not cursor.at(*VERBS)
        if not context.unit.groups:
            context.add(word.text, [Soldier() for _ in range(count_of(count) if count else 1)]).awaits_profile = True
            return
        context.remark()
        group = context.main_group()
        is_label = cursor.at(Sort.COLON) and len(group.soldiers) % ROUND_SQUAD == 0
        if is_more:
            self._add_fellows(count_of(count) if count else 1, group)
            self._builder.note(f"“{word.text}” is counted as one more of “{group.called}”.")
        elif leaders := [each for each in context.unit.soldiers if each.leader]:
            context.turn(leaders[-1:])
        elif is_alone and not (is_definite or is_label or cursor.at(*VERBS) or cursor.at(*VERBS, ahead=1)):
            raise UserError(
                f"“{word.text}” could be one of the {len(group.soldiers)}, or one more. "
                f"Write “the {word.text.lower()} has” or “1 {word.text.lower()} with”."
            )
        else:
            context.group = group
            context.turn(picked(1, group.soldiers))
            self._builder.note(f"“{word.text}” is one of the {len(group.soldiers)}, and keeps the gear of the rest.")


def _is_armed_alike(group: Group) -> bool:
    return all(each.weapons and not each.is_picked for each in group.soldiers)


def _refuse(token: Token) -> int:
    raise UserError(f"It is not clear what “{token.text}” counts.")
