"""The words of an army list. Each becomes a token, or is a price or a filler that changes nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from gm_assistant.exchange.readers.lists.lexicon import Lexicon
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry


class Sort(Enum):
    """What a token does in a sentence."""

    NAME = auto()
    """A run of words that are no keywords, whether or not the game knows it."""
    QUOTED = auto()
    COUNT = auto()
    TIMES = auto()
    """As in "5 x"."""
    TIMES_AFTER = auto()
    """As in "x5"."""
    BRACKETED = auto()
    """As in "(5)", which may be a count or a price."""
    SIZE = auto()
    """As in "10-man"."""
    PAIR = auto()
    ARTICLE = auto()
    STAT = auto()
    STAT_ROW = auto()
    OPEN = auto()
    CLOSE = auto()
    COMMA = auto()
    COLON = auto()
    STOP = auto()
    AND = auto()
    WITH = auto()
    HAS = auto()
    IS = auto()
    FOR = auto()
    THE = auto()
    EACH = auto()
    ALL = auto()
    IN_ALL = auto()
    REST = auto()
    HALF = auto()
    MODELS = auto()
    SQUAD = auto()
    LEADER = auto()
    LED_BY = auto()
    INCLUDING = auto()
    POST = auto()
    REPLACE = auto()
    INSTEAD = auto()
    WITHOUT = auto()
    EXTRA = auto()
    STANDARD = auto()
    NONE = auto()
    NO_ARMOUR = auto()
    OPTIONS = auto()
    """A label, such as "Heavy weapon:", for gear that only some may have."""
    LABEL = auto()
    FILLER = auto()


COUNTS = (Sort.COUNT, Sort.TIMES, Sort.ARTICLE, Sort.PAIR, Sort.SIZE)
VERBS = (Sort.HAS, Sort.IS, Sort.REPLACE, Sort.WITHOUT)


class Token(NamedTuple):
    """A word or a few, and what they mean."""

    sort: Sort
    text: str
    value: str = ""
    """A number in digits, a figure, a post, or what is between quotation marks."""
    profile: Entry | None = None
    gear: tuple[Entry, ...] = ()
    grades: tuple[Entry, ...] = ()
    is_plural: bool = False
    is_phrase: bool = False
    """Whether it means its profile with its gear, rather than one or the other."""
    start: int = 0
    end: int = 0

    @property
    def is_unknown(self) -> bool:
        return self.sort is Sort.NAME and not (self.profile or self.gear or self.grades)


WORDS_OF = {
    Sort.ARTICLE: "a, an, a single, a lone",
    Sort.PAIR: "a pair of, pair of, pairs of, a brace of, dual",
    Sort.AND: "and, plus, n, as well as, along with, together with, accompanied by, and also",
    Sort.WITH: "with, w, in, on, armed with, equipped with, fitted with, carrying, wearing, wielding, using, toting, "
    "having, riding, mounted on, mounting, clad in, armoured in, armed",
    Sort.HAS: "has, have, carries, carry, wears, wear, wields, wield, takes, take, gets, get, uses, use, given, "
    "is armed with, are armed with, is equipped with, are equipped with, is in, are in, is carrying, are carrying, "
    "is wearing, are wearing, is given, are given, comes with, come with, has got, have got",
    Sort.IS: "is, are, as, being, upgraded to, is upgraded to, promoted to",
    Sort.FOR: "for, by, to",
    Sort.THE: "the",
    Sort.EACH: "each, ea, every, apiece, per model, per man, per figure, each one, for all, all round",
    Sort.ALL: "all, both, everyone, everybody, they, whole squad, whole unit, entire squad, entire unit",
    Sort.IN_ALL: "in all, in total, total, between them, among them, shared, per squad, per unit",
    Sort.REST: "rest, remainder, remaining, others, other, everyone else, all others, all other",
    Sort.MODELS: "model, models, man, men, figure, figures, trooper, troopers, troops, soldier, soldiers, warrior, "
    "warriors, infantry, member, members, guy, guys, minis, miniatures",
    Sort.SQUAD: "squad, squads, unit, units, mob, mobs, team, teams, section, sections, group, groups, squadron, "
    "squadrons, fireteam, fireteams, band, bands, brood, broods",
    Sort.LEADER: "leader, squad leader, unit leader, team leader, mob leader, sergeant, sgt, sarge, serg, corporal, "
    "cpl, nco, boss",
    Sort.LED_BY: "led by, lead by, commanded by",
    Sort.INCLUDING: "including, includes, incl, inc, of which, of whom, except, except for, apart from, but",
    Sort.REPLACE: "replace, replaces, replacing, replaced, swap, swaps, swapping, swapped, exchange, exchanges, "
    "exchanging, exchanged, trade, trades, trading, traded, is replaced, are replaced, is swapped, are swapped",
    Sort.INSTEAD: "instead, instead of, in place of, rather than, in lieu of, in exchange for",
    Sort.WITHOUT: "without, no, minus, less, drop, drops, loses, lose, remove",
    Sort.EXTRA: "extra, additional, add, adds, added, more, another, an extra, an additional",
    Sort.STANDARD: "standard, stock, as standard, standard gear, standard equipment, standard weapons, standard kit, "
    "standard wargear, usual gear, no upgrades, no options",
    Sort.NONE: "none, nothing, nil, no gear, no weapons, no equipment, no wargear",
    Sort.FILLER: "of, them, these, his, her, its, their, also, who, which, that, just, only, free, too, as well, "
    "he, she, it, consisting of, comprising, made up of, containing, some",
    Sort.OPTIONS: "option, options, upgrade, upgrades, extras, heavy weapon, heavy weapons, special weapon, "
    "special weapons, support weapon, support weapons",
    Sort.LABEL: "weapon, weapons, main weapon, primary, primary weapon, secondary, secondary weapon, sidearm, "
    "sidearms, pistol, melee, melee weapon, melee weapons, ranged, ranged weapon, ranged weapons, close combat, "
    "grenades, armour, armament, gear, wargear, equipment, kit, loadout, skill, skills, "
    "abilities, powers, psychic powers, mutations, bionics, training, profile, stats, characteristics, size, count, "
    "number, qty, quantity, models, figures, unit size, squad size, selections, type",
}
KEYWORDS = {
    tuple(phrase.split()): sort
    for sort, phrases in WORDS_OF.items()
    for phrase in phrases.split(", ")
    if sort not in (Sort.LABEL, Sort.OPTIONS)
}
LABELS = {tuple(phrase.split()): sort for sort in (Sort.LABEL, Sort.OPTIONS) for phrase in WORDS_OF[sort].split(", ")}
"""These are keywords only before a colon: "with grenades" must not be passed over."""
LONGEST_KEYWORD = 3
SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
ONES = [*SMALL.split(), "eighteen", "nineteen"]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
NUMBER_WORDS: dict[tuple[str, ...], int] = {
    **{(word,): number for number, word in enumerate(ONES, 1)},
    **{(word,): 10 * tens for tens, word in enumerate(TENS, 2)},
    **{(word, one): 10 * tens + n for tens, word in enumerate(TENS, 2) for n, one in enumerate(ONES[:9], 1)},
    ("a", "dozen"): 12,
    ("dozen",): 12,
    ("half", "a", "dozen"): 6,
    ("two", "dozen"): 24,
    ("a", "hundred"): 100,
    ("one", "hundred"): 100,
}
FIRST_WORDS = {phrase[0] for phrase in (*KEYWORDS, *LABELS, *NUMBER_WORDS)}
SPELLINGS = {"armor": "armour", "armored": "armoured", "unarmored": "unarmoured", "hvy": "heavy"}

NUMBER = r"(?:\d{1,9}(?:[.,/]\d{1,3}(?!\d| ?[x×]| [^\W\d]))?[¼½¾⅓]?|[¼½¾⅓])"
AMOUNT = r"(?:[-+−] ?)?(?:\d{1,9}(?: ?[¼½¾⅓]| \d/\d|[.,]\d{1,3}|\.\d)?|[¼½¾⅓?])[†*‡]{0,3}(?: ?\+ ?\?)?"
POINTS = r"(?:pts?\b\.?|points\b|point\b(?! ?[^\W\d])|ppm\b|pl\b|cp\b)"
PER_MODEL = r"(?: ?(?:each|ea\b\.?|apiece|(?:per |/ ?)(?:model|man|figure)|total|in total))?"
SUM = rf"(?:\d{{1,3}} ?[x×*@] ?{AMOUNT} ?{POINTS}? ?= ?)"
STATED = rf"(?:(?:at|for|costing|total:?) )?{SUM}?{AMOUNT}[ -]?{POINTS}{PER_MODEL}"
BEFORE_PRICE = r"(?:[@=]|\.{3,60}|…|\b(?:pts|points|cost|price) ?[:=])"
PRICE = (
    rf"[(\[] ?{STATED}(?:[,;/] ?{STATED}){{0,3}} ?[)\]]|{STATED}|\[{AMOUNT}\]|\(\+{AMOUNT}\)|\({AMOUNT} each\)"
    rf"|{SUM}{AMOUNT}|{BEFORE_PRICE} ?{AMOUNT}(?: ?{POINTS})?{PER_MODEL}"
)
FIGURE = r"(?:\d?d\d{1,2}(?:\+\d)?|\d{1,4}(?:[.,]\d\d?(?!\d))?[¼½¾]?[+\"″]?|[¼½¾]|[-–—])"
ATOMS = {
    "QUOTED": r"“(?:[^“”]|“[^“”]{0,200}”){0,500}”|\"[^\"]{1,500}\"|(?<!\w)[‘'][^‘’']{1,200}[’'](?!\w)",
    "STAT_ROW": rf"{FIGURE}(?:[ |/,]{{1,3}}{FIGURE}(?![^\W\d])){{4,30}}",
    "PRICE": PRICE,
    "BRACKETED": rf"\({NUMBER}\)",
    "TIMES": r"(?:^[-−])?[\d¼½¾][\d.,/¼½¾]{0,12} ?(?:[×*]|x(?![^\W\d]))|\d{1,9}x",
    "TIMES_AFTER": rf"\([x×] ?-?{NUMBER}\)|\({NUMBER} ?[x×]\)|[x×] ?-?{NUMBER}",
    "SIZE": r"\d{1,9}[- ](?:man|strong)\b",
    "COUNT": rf"(?:^[-−])?(?:\d{{1,9}}\.\d{{1,3}}|{NUMBER})(?!\d|st\b|nd\b|rd\b|th\b)",
    "WITHOUT": r"\bw/o\b",
    "WITH": r"\b(?:w/|c/w\b)",
    "NONE": r"\bn/a\b",
    "NAME": r"\w+(?:['’]\w+)*",
    "REPLACE": r"-{1,2}>|→|=>",
    "OPEN": r"[(\[{]",
    "CLOSE": r"[)\]}]",
    "COLON": r"[:–—=]|(?<!\w)-|-(?!\w)",
    "STOP": r";|[.!](?= |$)",
    "COMMA": r"[,|•·]",
    "AND": r"[&+/]",
    "FILLER": r"\S",
}
MAY_BE_IN_NAMES = (Sort.COMMA, Sort.OPEN, Sort.CLOSE, Sort.AND, Sort.COLON)


class Words:
    """Splits sentences into tokens, for one game."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._posts = {key: post for post in lexicon.game.manifest.posts for key in names.spellings(post)}
        self._atom = _atom_pattern(lexicon)
        self.figure_keys = set(map(names.key, lexicon.figure_words))
        self._meaning = lru_cache(maxsize=1024)(self._meaning_of)
        self.tokens = lru_cache(maxsize=1024)(self._tokens)

    def _tokens(self, text: str) -> list[Token]:
        atoms = [
            Token(Sort[str(found.lastgroup)], found[0], _value(found), start=found.start(), end=found.end())
            for found in self._atom.finditer(text)
            if found.lastgroup != "PRICE"
        ]
        tokens = _in_phrases(list(self._longest_first(atoms, text)), text)
        return self._by_place([each for each in tokens if each.sort not in (Sort.FILLER, Sort.LABEL)], text)

    def _by_place(self, tokens: list[Token], text: str) -> list[Token]:
        """Words that are keywords only where they stand, so that "Half squad" and "Unarmoured mob" are still names."""
        read: list[Token] = []
        for place, token in enumerate(tokens):
            if token.is_unknown and not (read and read[-1].sort in COUNTS):
                word, before = _word(token.text), read[-1].sort if read else None
                after = tokens[place + 1].sort if place + 1 < len(tokens) else Sort.STOP
                is_last = after in (Sort.COMMA, Sort.CLOSE, Sort.STOP, Sort.WITH, Sort.INCLUDING)
                if word == "half" and after in (Sort.WITH, *VERBS):
                    token = token._replace(sort=Sort.HALF)
                elif word == "unarmoured" and (is_last or after is Sort.AND) and before is not Sort.WITHOUT:
                    token = self._no_armour(text, token.start, token.end) or token
                elif word == "armour" and before is Sort.WITHOUT and is_last:
                    both = self._no_armour(text, read[-1].start, token.end)
                    if both:
                        read.pop()
                        token = both
            read.append(token)
        return read

    def _no_armour(self, text: str, start: int, end: int) -> Token | None:
        """It is a grade in Beamstrike, and means nothing in a game whose armour is part of the profile."""
        if grade := self.lexicon.grade("unarmoured"):
            return Token(Sort.NAME, text[start:end], grades=(grade,), start=start, end=end)
        if "armour" in self.lexicon.game.rules.kinds:
            return Token(Sort.NO_ARMOUR, text[start:end], start=start, end=end)
        return None

    def _longest_first(self, atoms: list[Token], text: str) -> Iterator[Token]:
        """A name may hold keywords, as "Hold and fire" does. Where they are equally long, the keyword is meant."""
        place = 0
        while place < len(atoms):
            length, token = self._keyword(atoms, place)
            name_length, key = self._name(atoms, place)
            is_name = name_length > length
            length = max(length, name_length, 1)
            start, end = atoms[place].start, atoms[place + length - 1].end
            if is_name:
                token = self._meaning(text[start:end], key)
            yield token if token is atoms[place] else token._replace(text=text[start:end], start=start, end=end)
            place += length

    def _keyword(self, atoms: list[Token], place: int) -> tuple[int, Token]:
        atom = atoms[place]
        if atom.sort is not Sort.NAME:
            return 1, atom
        if (first := _word(atom.text)) not in FIRST_WORDS and first not in self._posts:
            return 0, atom
        ahead = atoms[place : place + LONGEST_KEYWORD + 1]
        words = [_word(each.text) if each.sort is Sort.NAME else each.text for each in ahead]
        if words[1:2] == ["-"] and words[0] in TENS and (number := NUMBER_WORDS.get((words[0], *words[2:3]))):
            return 3, Token(Sort.COUNT, "", str(number))
        for length in range(min(LONGEST_KEYWORD, len(words)), 0, -1):
            phrase, following = tuple(words[:length]), words[length : length + 2]
            if phrase in LABELS and following[:1] in ([":"], ["–"], ["-"], ["="]):
                return length, Token(LABELS[phrase], "")
            if phrase in NUMBER_WORDS:
                if suffix := next((n for n in (1, 2) if following[:n] in (["man"], ["-", "man"], ["strong"])), 0):
                    return length + suffix, Token(Sort.SIZE, "", str(NUMBER_WORDS[phrase]))
                return length, Token(Sort.COUNT, "", str(NUMBER_WORDS[phrase]))
            if phrase in KEYWORDS:
                return length, Token(KEYWORDS[phrase], "", is_plural=phrase[-1].endswith(("s", "men")))
        if words[0] in self._posts:
            return 1, Token(Sort.POST, "", self._posts[words[0]])
        return 0, atom

    def _name(self, atoms: list[Token], place: int) -> tuple[int, str]:
        """How many atoms make the longest name that begins here, and its key. Any of its words may be plural."""
        best, keys, marks = (0, ""), [""], ""
        if atoms[place].sort not in (Sort.NAME, Sort.COUNT):
            return best
        for length, atom in enumerate(atoms[place : place + 30], 1):
            if atom.sort in MAY_BE_IN_NAMES:
                marks += atom.text
            elif atom.sort not in (Sort.NAME, Sort.COUNT, Sort.FILLER, Sort.STOP):
                break
            elif word := _word(atom.text):
                forms = _forms(word) if len(word) > 3 or length > 1 else [word]
                keys = [key + form for key in keys for form in forms if self.lexicon.begins_a_name(key + form)]
            if not keys:
                break
            if atom.sort in (Sort.NAME, Sort.COUNT, Sort.CLOSE, Sort.FILLER) and marks.count("(") == marks.count(")"):
                written = self.lexicon.written
                whole = (key for key in keys if key in written and all(mark in written[key] for mark in marks))
                best = next(((length, key) for key in whole), best)
        return best

    def _meaning_of(self, text: str, key: str) -> Token:
        # The text itself tells apart names that differ only in their symbols.
        name = text if key in names.spellings(text) else key
        profile, gear, grade = self.lexicon.profile(name), self.lexicon.gear(name), self.lexicon.grade(name)
        own = names.words(entry.name) if (entry := profile or gear or grade) else []
        is_plural = any(word.endswith(("s", "men")) and word not in own for word in names.words(text))
        return Token(Sort.NAME, text, "", profile, (gear,) if gear else (), (grade,) if grade else (), is_plural)


def _atom_pattern(lexicon: Lexicon) -> re.Pattern[str]:
    def any_of(words: Iterable[str]) -> str:
        return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"

    figures = lexicon.figure_words
    stat = any_of(word for word, spec in figures.items() if not spec.is_choice and spec.key not in ("points", "models"))
    # Or else "Team A: 5 Orks" would have five attacks.
    ends = rf"(?= ?(?:$|[,;|()\]/.&]|(?:{stat})(?![^\W\d])|[-+]\d|(?:with|and|w/|pts|points)\b))"
    stats = (
        rf"(?<![\w-])(?:(?:{any_of(figures)})=(?:{FIGURE}(?!\w)|[^,;=\[\]()]{{1,200}})"
        rf"|(?:{stat}) ?[:=]? ?[-+]?{FIGURE}{ends}|[-+]\d ?(?:{stat}){ends})"
    )
    atoms = {"STAT": stats} | ATOMS
    return re.compile("|".join(f"(?P<{sort}>{pattern})" for sort, pattern in atoms.items()), re.IGNORECASE)


def _value(found: re.Match[str]) -> str:
    if found.lastgroup == "QUOTED":
        return found[0][1:-1]
    if found.lastgroup == "NAME":
        return ""
    return re.sub(r"(?i)[- ](man|strong)$", "", found[0]).strip("()xX×* ")


@lru_cache(maxsize=4096)
def _word(text: str) -> str:
    return SPELLINGS.get(names.key(text), names.key(text))


@lru_cache(maxsize=4096)
def _forms(word: str) -> list[str]:
    return names.spellings(word)


def _in_phrases(tokens: list[Token], text: str) -> Iterator[Token]:
    """Names that stand side by side are one phrase, so that a "heavy flamer" is never taken for a flamer."""
    place = 0
    while place < len(tokens):
        parts = [tokens[place]]
        place += 1
        while parts[0].sort is Sort.NAME and (step := _next_in_phrase(parts[-1], tokens[place : place + 2])):
            parts.append(tokens[place + step - 1])
            place += step
        yield parts[0] if len(parts) == 1 else _phrase(parts, text)


def _next_in_phrase(last: Token, ahead: Sequence[Token]) -> int:
    if ahead and ahead[0].sort is Sort.NAME:
        return 1
    if len(ahead) < 2 or ahead[1].sort is not Sort.NAME:
        return 0
    is_link = ahead[0].sort in (Sort.THE, Sort.FILLER) and (last.is_unknown or ahead[1].is_unknown)
    is_hyphen = ahead[0].sort is Sort.FILLER and ahead[0].text == "-"
    return 2 if is_link or is_hyphen else 0


def _phrase(parts: Sequence[Token], text: str) -> Token:
    """It means something if it is one model with its grades or gear, as "LA Regulars" and "Regular LA medic" are."""
    start, end = parts[0].start, parts[-1].end
    unknown = Token(Sort.NAME, text[start:end], start=start, end=end)
    bodies = [place for place, part in enumerate(parts) if part.profile or part.grades]
    profiles = [part.profile for part in parts if part.profile]
    if not bodies or len(profiles) > 1 or any(part.is_unknown for part in parts):
        return unknown
    if any(entry.kind == "weapon" for part in parts[: bodies[0]] for entry in part.gear):
        return unknown
    return unknown._replace(
        profile=profiles[0] if profiles else None,
        gear=tuple(entry for place, part in enumerate(parts) if place not in bodies for entry in part.gear),
        grades=tuple(entry for part in parts for entry in part.grades),
        is_plural=any(part.is_plural for part in parts),
        is_phrase=True,
    )
