"""The GM's Markdown as flowables. HTML stays text, and no picture or link is followed."""

from collections.abc import Iterable, Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, HRFlowable, Paragraph, Spacer, Table

from gm_assistant.printing import style
from gm_assistant.printing.style import marked_up, plain

INDENT, DEEPEST = 5 * mm, 8
MOST_COLUMNS = 16
TAGS = {"strong": "b", "em": "i", "s": "strike"}
SUBHEADING = ParagraphStyle("subheading", style.HEADING, fontSize=9.5, leading=13, spaceBefore=5, spaceAfter=2)
QUOTE = ParagraphStyle("quote", style.BODY, fontName=style.ITALIC, textColor=style.MUTED)
CODE = ParagraphStyle("code", style.BODY, fontSize=8.5, leading=11.5, backColor=style.SHADE)


def flowables(text: str, width: float) -> Iterator[Flowable]:
    return _blocks(Node(_parser().parse(text)).children, width, style.BODY, 0)


@cache
def _parser() -> MarkdownIt:
    # Without `reference`, a line such as "[Secret]: yes" prints, rather than vanishing as a link's definition.
    options = {"html": False, "breaks": True, "maxNesting": 100}
    return MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).disable("reference")


def _blocks(
    nodes: Iterable[Node], width: float, base: ParagraphStyle, depth: int, bullet: str = ""
) -> Iterator[Flowable]:
    indent = min(depth, DEEPEST) * INDENT
    for place, node in enumerate(nodes):
        if node.type == "paragraph":
            own = ParagraphStyle("item", base, leftIndent=indent, bulletIndent=max(indent - INDENT, 0))
            own.bulletFontName, own.bulletFontSize, own.spaceAfter = (
                style.REGULAR,
                base.fontSize,
                2 if node.hidden else 5,
            )
            yield _paragraph(node, own, bullet * (place == 0))
        elif node.type == "heading":
            yield _paragraph(node, SUBHEADING)
        elif node.type == "blockquote":
            yield from _blocks(node.children, width, QUOTE, depth + 1)
        elif node.type in ("bullet_list", "ordered_list"):
            for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                yield from _blocks(item.children, width, base, depth + 1, f"{number}." if node.tag == "ol" else "•")
            yield Spacer(0, 3 * (depth == 0))
        elif node.type == "table":
            yield from _table([row.children for part in node.children for row in part.children], width)
        elif node.type == "hr":
            yield HRFlowable(width="100%", thickness=0.4, color=style.RULE, spaceBefore=3, spaceAfter=6)
        else:
            yield plain(node.content.rstrip(), CODE)


def _table(rows: list[list[Node]], width: float) -> Iterator[Flowable]:
    """One with too many columns goes on in a second table."""
    for start in range(0, len(rows[0]), MOST_COLUMNS):
        part = [row[start : start + MOST_COLUMNS] for row in rows]
        shares = [
            min(max(len(cell.children[0].content) for cell in cells), 30) + 8 for cells in zip(*part, strict=True)
        ]
        cells = [[_paragraph(cell, style.SMALL) for cell in row] for row in part]
        yield Table(cells, [width * share / sum(shares) for share in shares], splitInRow=1, style=style.TABLE)
        yield Spacer(0, 5)


def _paragraph(node: Node, own: ParagraphStyle, bullet: str = "") -> Paragraph:
    texts: list[str] = []
    template = _inline(node, texts)
    template = f"<b>{template}</b>" if node.type == "th" else template
    return marked_up(f"<bullet>{bullet}</bullet>" * bool(bullet) + template, *texts, style=own)


def _inline(node: Node, texts: list[str]) -> str:
    """Our markup, with a gap for each of the texts."""
    if node.type in ("softbreak", "hardbreak"):
        return "<br/>"
    if node.type in ("text", "code_inline", "image"):
        texts.append(node.content)
        return "{}"
    inner = "".join(_inline(child, texts) for child in node.children)
    if node.type == "link" and node.markup != "autolink":
        texts.append(f" ({node.attrs['href']})")
        return inner + "{}"
    return f"<{TAGS[node.type]}>{inner}</{TAGS[node.type]}>" if node.type in TAGS else inner
