"""What a GM might type in a brief, with what should then be read."""

from hypothesis import strategies as st

WORDS = [
    *("2*D6", "3*D3", "(D6+1)*2", '6"*2', "D6**2", "a * b", "~6″", "snake_case_name", "_blank_", "__init__", "____"),
    *("<Bob>", "<b>", "<!--x-->", "<http://x.y>", "a<b", "&amp;", "&#42;", "&copy;", "R&D", "{0}", "{", "%s"),
    *("C:\\maps\\*.png", "\\", "\\#", "\\\\", "[a](b)", '![a](b.png "c")', "[x]", "[^1]", "`tick`", "#3", "+1", "-1"),
]
AS_TYPED = [
    "2*D6 + 3*D3",
    "4. Turn four\n\n6. Turn six\n\n9) Turn nine\n007. Bond",
    "1987.",
    " ".join(WORDS),
    '<img src="tower.png"/>',
    "[Secret]: yes",
    "#",
    "# of Orks: 12 #",
    "+1 to hit\n+ 1 to wound\n- 1 to save\n-",
    "- D6 inches",
    "> 12″ is long range\n>= 4 hits",
    "Bolt gun* and knife*\n* Only at night",
    "Ends in a backslash\\\nand goes on",
    "Total\n===",
    "```never closed",
    "    indented",
    ">" * 60 + " deep",
    "- 1. " * 120 + "deep",
]


def squeezed(text):
    """A narrow cell may break a line anywhere."""
    return "".join(text.split())


def _joined(pairs, between):
    return between.join(typed for typed, _ in pairs), " ".join(read for _, read in pairs)


def _after(typed, read):
    return _phrases.map(lambda phrase: (f"{typed}Go {phrase[0]}", f"{read}Go {phrase[1]}"))


def _table(rows):
    lines = [f"| {_joined(row, ' | ')[0]} |" for row in rows]
    return "\n".join([lines[0], "|---|", *lines[1:]]), " ".join(_joined(row, "")[1] for row in rows)


_words = st.sampled_from(WORDS) | st.integers(0, 9999).map(str) | st.text("abcxyzéЖ", min_size=1, max_size=6)
_stressed = st.builds(lambda word, mark: (f"{mark}x{word}x{mark}", f"x{word}x"), _words, st.sampled_from(["*", "**"]))
_phrases = st.lists(_words.map(lambda word: (word, word)) | _stressed, min_size=1, max_size=5).map(
    lambda pairs: _joined(pairs, " ")
)
_lines = st.one_of(
    _after("", ""),
    _after("## ", ""),
    _after("> ", ""),
    st.integers(0, 12).flatmap(lambda depth: _after("  " * depth + "- ", "•")),
    st.integers(0, 999).flatmap(lambda number: _after(f"{number}. ", f"{number}.")),
)
_blocks = st.one_of(
    st.lists(_lines, min_size=1, max_size=4).map(lambda lines: _joined(lines, "\n")),
    st.lists(st.lists(_phrases, min_size=1, max_size=4), min_size=1, max_size=3).map(_table),
    st.sampled_from(AS_TYPED[:3] + AS_TYPED[4:-1]).map(lambda typed: (typed, typed)),
)
briefs = st.lists(_blocks, min_size=1, max_size=4).map(lambda blocks: _joined(blocks, "\n\n"))
jumbles = st.lists(
    st.sampled_from([*"*~_#>-+|`\\[]()<>&;:!=. \t\nab19", "**", "```", "\n|-|\n", "\n- ", "\n4. ", "\n# ", "\n```\n"]),
    min_size=10,
    max_size=40,
).map("".join)
