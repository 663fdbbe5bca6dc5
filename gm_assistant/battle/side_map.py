"""One reader's map of a battle. The players' screen, the GM's preview and the printed map show this and no more."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from gm_assistant.battle import tokens
from gm_assistant.battle.audience import GM
from gm_assistant.battle.battlefield import Battlefield
from gm_assistant.battle.clouds import Cloud, clouds_in
from gm_assistant.battle.known_tokens import HasFacing, Token, known_tokens
from gm_assistant.battle.public_view import SeenForce
from gm_assistant.battle.side_view import SeenAs
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP


class SideMap(NamedTuple):
    """The table as one reader knows it."""

    battlefield: Battlefield = Battlefield()
    colours: dict[str, str] = {}
    """By side, for the items on the map."""
    sides: dict[str, str] = {}
    """Their names by id, to say who knows of each item. Only the GM's map has them."""
    tokens: tuple[Token, ...] = ()
    clouds: tuple[Cloud, ...] = ()
    picture: bytes = b""
    """The JPEG of the battlefield's photograph."""

    @property
    def is_blank(self) -> bool:
        return not (self.battlefield.marks or self.tokens or self.clouds or self.picture)

    def with_picture(self, stored: Callable[[str], bytes]) -> "SideMap":
        """Only a reader who may see the photograph has its id."""
        return self._replace(picture=stored(self.battlefield.photo.id)) if self.battlefield.photo else self


def side_map(reader: str, state: BattleState, seen_as: SeenAs, has_facing: HasFacing) -> SideMap:
    """`reader` is the GM, a side's id, or EVERYONE for what the whole table knows."""
    battle = state.battle
    battlefield = battle.battlefield if reader == GM else battle.battlefield.known_to(reader)
    known = known_tokens(reader, state, seen_as, has_facing)
    return SideMap(
        battlefield,
        {army.id: army.colour for army in battle.armies if battlefield.shows(army.id)},
        battle.side_names if reader == GM else {},
        known if reader == GM else tuple(as_far_as_believed(known, state)),
        clouds_in(state),
    )


def key_to(known: SideMap, state: BattleState) -> Iterator[SeenForce]:
    """From letter to unit, for each side that has a token."""
    for army in state.battle.armies:
        if own := [each for each in known.tokens if state.units[each.id].side == army.id]:
            lines = sorted(f"{each.squad.letter}: {each.description}" for each in own)
            yield SeenForce(army.name, army.colour, tuple(lines))


def as_far_as_believed(known: Iterable[Token], state: BattleState, kept: Container[str] = ()) -> Iterator[Token]:
    """A stale token says so. One still at its set-up goes unless `kept`, since the GM may not be using the map."""
    for token in known:
        if token.last_seen is not None or not tokens.is_stale(state.units[token.id], state):
            yield token
        elif token.id in kept or state.placings[token.id].when != SET_UP:
            yield token._replace(is_stale=True)
