"""Decides which models get each piece of gear that a list names."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange.readers.lists.drafts import Group, Soldier, is_weapon
from gm_assistant.exchange.readers.lists.roster_builder import RosterBuilder
from gm_assistant.exchange.readers.lists.words import Sort
from gm_assistant.forces.roster import Item, Model
from gm_assistant.rules.entry import Entry

SHARED = "The counts of gear are shared out among the models. Write “each” after a count that every model has."


@dataclass
class Piece:
    """One mention of gear, such as "9 bolters"."""

    text: str
    entry: Entry | None
    """None while it is unknown."""
    count: int = 0
    """0 where none is written."""
    form: Sort | None = None
    """How the count is written."""
    is_plural: bool = False
    is_each: bool = False
    is_total: bool = False
    is_fitted: bool = False
    """Whether it goes with the piece before, as in "1 heavy bolter with targeter"."""
    is_extra: bool = False
    is_optional: bool = False
    """Whether it is under a label such as "Heavy weapon:"."""
    follows_each: bool = False
    """Whether only its subject, such as "each with", says that it is for each."""
    note: str = ""


class Quartermaster:
    """Hands out gear, and takes it back."""

    def __init__(self, builder: RosterBuilder, is_sheet: bool) -> None:
        self._builder, self._is_sheet = builder, is_sheet
        self.bearers: list[Soldier] = []
        """Those who got the last piece."""

    def issue(self, pieces: Sequence[Piece], soldiers: list[Soldier], group: Group) -> None:
        is_whole, size = len(soldiers) >= len(group.soldiers), len(soldiers)
        self._settle_counts(pieces, soldiers)
        for piece in pieces:
            among = self.bearers if piece.is_fitted else soldiers
            if piece.entry is None:
                self.bearers = among
                continue
            item = Item(piece.entry, 1, piece.note)
            if piece.is_extra:
                self.add_standard_gear(among)
            total = piece.count or (1 if not piece.is_each and self._is_for_one(piece, among, group) else 0)
            if piece.is_each or not total or len(among) == 1:
                self.bearers = among
                for soldier in among:
                    soldier.give(replace(item, count=total or 1))
            else:
                self._share(item, total, among)
            if is_whole and len(self.bearers) == size:
                self._mark_listed(piece, soldiers, group)

    def _settle_counts(self, pieces: Sequence[Piece], soldiers: list[Soldier]) -> None:
        size, counted = len(soldiers), [piece for piece in pieces if piece.count and not piece.is_each]
        counts = [piece.count for piece in counted]
        adds_up = len(counts) > 1 and sum(counts) == size
        if size > 1 and not self._is_sheet:
            self._refuse_doubtful(pieces, soldiers)
        if size == 1 or not counted:
            return
        if self._is_sheet:
            # A sheet's gear is for each model, unless its counts show that they are the whole row's.
            are_totals = 1 in counts or adds_up or (size > 2 and size in counts)
            for piece in counted:
                if piece.form is Sort.COUNT and not (are_totals or piece.is_total):
                    raise _doubt(piece, size)
                piece.is_each = piece.form is not Sort.COUNT and not (are_totals or piece.is_total)
                if piece.is_each:
                    self._builder.note(f"Gear is for each model, so each has “{piece.text}”.")
        elif adds_up or any(each.gear for each in soldiers) or not all(piece.count for piece in pieces):
            return
        elif pieces[-1].is_each and not pieces[-1].is_fitted and pieces[-1].form is not Sort.PAIR:
            # As in "1 bolter and 2 knives each".
            for piece in counted:
                piece.is_each = not piece.is_total and piece.count != size
        elif len(pieces) > 1 and all(_is_one_times(piece) for piece in pieces):
            raise _doubt(pieces[0], size)

    def _refuse_doubtful(self, pieces: Sequence[Piece], soldiers: list[Soldier]) -> None:
        """Such as "each with a bolter and 1 heavy bolter", or "2 Dreadnoughts with 2 heavy bolters"."""
        profile, uncounted = soldiers[0].profile, None
        is_machine = profile is not None and profile.kind != self._builder.lexicon.troop_kind
        for piece in (each for each in pieces if each.entry and not each.is_total):
            has_weapon = piece.entry is not None and is_weapon(piece.entry)
            if piece.follows_each and piece.count:
                is_doubtful = has_weapon and uncounted is not None and _price(piece.entry) >= _price(uncounted.entry)
            elif piece.count:
                is_single = is_machine or (uncounted is not None and not uncounted.is_plural)
                is_doubtful = piece.form is Sort.COUNT and piece.count == len(soldiers) == 2 and is_single
                is_doubtful = is_doubtful and not piece.is_each
            else:
                is_doubtful = has_weapon and piece.is_optional and not (piece.is_plural or piece.is_each or piece.form)
                uncounted = piece if has_weapon else uncounted
            if is_doubtful:
                raise _doubt(piece, len(soldiers))

    def _is_for_one(self, piece: Piece, soldiers: list[Soldier], group: Group) -> bool:
        """Of "bolters, a knife and a flamer", everyone has the knife, and one the dearer flamer."""
        if piece.is_total or (piece.is_optional and piece.form):
            return not piece.is_plural
        if len(soldiers) == 1 or piece.is_plural or not (piece.entry and is_weapon(piece.entry)):
            return False
        if len(soldiers) < len(group.soldiers):
            return False
        has_article, profile = piece.form is Sort.ARTICLE, soldiers[0].profile
        if self._is_sheet and not (has_article and group.usual_weapon):
            return False
        if group.usual_weapon:
            is_special = "points" not in piece.entry.figures or _price(piece.entry) >= _price(group.usual_weapon)
        elif has_article and profile and profile.gear:
            is_special = all(item.entry != piece.entry for item in self._builder.stock_of(profile))
        else:
            body = self._builder.game.price(Model("", profile)).total if has_article and profile else None
            is_special = body is not None and _price(piece.entry) > body
        if is_special and not has_article:
            raise UserError(f"“{piece.text}” could be for one model or for each. Write a count, or “each”.")
        return is_special

    def _share(self, item: Item, total: int, soldiers: list[Soldier]) -> None:
        each, odd = divmod(total, len(soldiers))
        if is_weapon(item.entry):
            lucky = picked(odd, soldiers)
        else:
            is_same = len(self.bearers) == odd and set(self.bearers) <= set(soldiers)
            lucky = self.bearers if is_same else soldiers[:odd]
        self.bearers, extra = soldiers if each else lucky, set(lucky)
        for soldier in self.bearers:
            soldier.give(replace(item, count=each + 1 if soldier in extra else each))
        self._builder.note(SHARED)

    def _mark_listed(self, piece: Piece, soldiers: list[Soldier], group: Group) -> None:
        """A tank "with ECM" keeps its guns, but one with a list of weapons has only those."""
        has_weapon = piece.entry is not None and is_weapon(piece.entry)
        for soldier in soldiers:
            soldier.is_armed = soldier.is_armed or has_weapon
            soldier.is_listed = soldier.is_listed or self._is_sheet or self._builder.is_ours
        if piece.entry and has_weapon and piece.is_plural and not piece.count:
            group.usual_weapon = max(piece.entry, group.usual_weapon or piece.entry, key=_price)

    def add_standard_gear(self, soldiers: list[Soldier]) -> None:
        for soldier in soldiers:
            if not soldier.is_listed:
                held = {item.entry.ref for item in soldier.gear}
                kept = filter(soldier.keeps, self._builder.stock_of(soldier.profile))
                stock = [item for item in kept if item.entry.ref not in held]
                soldier.gear, soldier.is_listed = (*stock, *soldier.gear), True

    def take_back(self, piece: Piece, soldiers: list[Soldier]) -> list[Soldier]:
        """Gives those who lost it."""
        if piece.entry is None:
            return soldiers
        self.add_standard_gear(soldiers)
        ref = piece.entry.ref
        holders = [each for each in soldiers if any(item.entry.ref == ref for item in each.gear)]
        wanted = piece.count or (1 if piece.form is Sort.ARTICLE else 0)
        if not holders or (len(soldiers) > 1 and len(holders) < wanted):
            raise UserError(f"“{piece.text}” cannot be taken away from models that do not have it.")
        is_some = wanted and len(soldiers) > 1 and not piece.is_each
        for soldier in (holders := picked(wanted, holders) if is_some else holders):
            place = next(place for place, item in enumerate(soldier.gear) if item.entry.ref == ref)
            item = soldier.gear[place]
            lost = 1 if is_some else wanted or (item.count if piece.is_plural else 1)
            left = (replace(item, count=item.count - lost),) if item.count > lost else ()
            soldier.gear = soldier.gear[:place] + left + soldier.gear[place + 1 :]
        return holders

    def take_back_other_weapon(self) -> None:
        """For a bare "instead"."""
        self.add_standard_gear(self.bearers)
        for soldier in self.bearers:
            if len(former := soldier.weapons[:-1]) != 1:
                raise UserError("It does not say what that is instead of.")
            soldier.gear = tuple(item for item in soldier.gear if item is not former[0])


def picked(number: int, soldiers: list[Soldier]) -> list[Soldier]:
    """Those who have not been singled out yet, if there are enough of them."""
    free = [each for each in soldiers if not each.is_picked]
    chosen = (free if len(free) >= number else soldiers)[:number]
    for each in chosen:
        each.is_picked = True
    return chosen


def _doubt(piece: Piece, size: int) -> UserError:
    return UserError(f"“{piece.text}” could be for each of the {size}. Write “each” or “in all”.")


def _is_one_times(piece: Piece) -> bool:
    return piece.count == 1 and piece.form is not Sort.COUNT and not (piece.is_total or piece.is_each)


def _price(entry: Entry | None) -> Fraction:
    return entry.number("points") if entry else Fraction(0)
