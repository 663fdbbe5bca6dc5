"""Tells the title and the headings of an army list from the lines that list its models."""

import re

from gm_assistant.errors import UserError
from gm_assistant.exchange.readers.lists.context import Context
from gm_assistant.exchange.readers.lists.lexicon import Lexicon
from gm_assistant.exchange.readers.lists.sentences import (
    NUMBERS,
    PRICES,
    SAYS_MORE,
    Sentence,
    without_prices,
)
from gm_assistant.exchange.readers.lists.words import Sort, Token
from gm_assistant.forces.roster import MOST_MODELS_IN_A_ROW
from gm_assistant.rules import names

CATEGORY = re.compile(
    r"hq|headquarters|command|troops?|core|elites?|fast attack|heavy support|support|infantry|vehicles?|transports?"
    r"|characters?|personalities|heroes|leaders|specials?|allies|reserves?|reinforcements",
    re.IGNORECASE,
)


class Headings:
    """Judges a line by its words, its layout, the line that follows it and what the list has had so far."""

    def __init__(self, lexicon: Lexicon, context: Context) -> None:
        self._lexicon, self._context = lexicon, context
        self.has_title = self.has_models = False
        self.is_headed = False
        """Whether the unit that is being read began with a heading."""

    def heads(self, sentence: Sentence, following: Sentence | None) -> bool:
        line, body, is_first = sentence.line, sentence.body, not (self.has_models or self.is_headed)
        if following is None or (sentence.is_counted and not self._is_title(sentence)):
            return False
        is_beneath = following.line.depth > line.depth
        has_models_next = following.lists_models or (following.tokens[0].sort is Sort.ALL and not body)
        if not has_models_next and (
            following.has_gear or following.has(*SAYS_MORE, Sort.COLON) or following.is_counted
        ):
            return False
        if sentence.has(*SAYS_MORE) or sentence.label_length or (sentence.has_gear and len(sentence.tokens) > 2):
            is_plain = not (sentence.has_gear or body or sentence.has(Sort.LEADER, Sort.HAS))
            return is_plain and (line.is_marked or is_first) and not sentence.has(*NUMBERS, Sort.STAT_ROW)
        if line.is_bulleted and not (is_beneath and has_models_next):
            return False
        if body:
            return self._profile_heads(sentence, body, following, is_first)
        if line.is_marked or sentence.has(Sort.SQUAD) or CATEGORY.fullmatch(without_prices(line.text)):
            return not sentence.has(Sort.LEADER) or has_models_next
        is_apart = (line.is_after_gap or is_beneath or not self._context.unit.groups) and not line.text[0].islower()
        if not all(token.is_unknown for token in sentence.tokens if token.sort is Sort.NAME) or sentence.has(
            Sort.LEADER
        ):
            return is_apart and has_models_next and (is_first or not following.line.is_after_gap)
        if self._is_misspelt(sentence) or (sentence.is_remark and not is_first):
            return False
        if has_models_next:
            return is_apart or (is_first and not line.is_bulleted)
        return not self.has_models and not (self.has_title and PRICES.search(line.text))

    def _is_title(self, sentence: Sentence) -> bool:
        """As "1000 Sons" is."""
        first = sentence.tokens[0]
        return not self.has_models and first.value.isdecimal() and int(first.value) > MOST_MODELS_IN_A_ROW

    def _profile_heads(self, sentence: Sentence, body: Token, following: Sentence, is_first: bool) -> bool:
        """Whether "Orks" or "Ork mob" is the heading of models, rather than models itself."""
        numbers = [token.value for token in sentence.tokens if token.sort in NUMBERS]
        is_large = any(each.isdecimal() and int(each) > MOST_MODELS_IN_A_ROW for each in numbers)
        if numbers and not (sentence.has(Sort.SQUAD) or is_large):
            return False
        is_many, other = body.is_plural or sentence.has(Sort.SQUAD), following.body
        if any(token.is_unknown for token in sentence.tokens) or not body.profile:
            return is_many or sentence.line.is_marked or is_first
        is_kin = other and other.profile and names.words(other.profile.name)[0] == names.words(body.profile.name)[0]
        is_beneath = following.line.depth > sentence.line.depth
        is_whole = body.profile.number("models") and sentence.has(Sort.SQUAD) and not sentence.line.is_marked
        if is_whole and following.has(Sort.SQUAD) and not is_beneath:
            return False
        if is_kin and is_many and (following.is_counted or is_beneath):
            return True
        if other and is_kin and not is_many and following.is_counted:
            # "Eldar" is a plural if "5 Eldar" follows it.
            is_species = len(body.profile.name.split()) == 1 or other.profile is body.profile
            is_plural = following.tokens[0].sort is Sort.COUNT and not other.is_plural and not self._context.unit.groups
            return is_species and (sentence.line.is_marked or is_beneath or is_plural)
        if not is_many and is_first and not following.lists_models and len(body.profile.name.split()) == 1:
            if not sentence.line.is_marked and not body.profile.gear and not PRICES.search(sentence.line.text):
                raise UserError(f"This could be a title or a model. Write “# {body.text}” or “1 {body.text}”.")
            return sentence.line.is_marked and not body.profile.gear
        is_set_out = sentence.line.is_marked or is_first or is_beneath
        return is_many and not body.profile.number("models") and bool(is_set_out or is_kin)

    def _is_misspelt(self, sentence: Sentence) -> bool:
        [first, *rest] = sentence.tokens
        return not rest and self._lexicon.is_nearly_a_profile(first.text)
