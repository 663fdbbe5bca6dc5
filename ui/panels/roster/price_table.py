"""A price and the lines that add up to it."""

from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gm_assistant.rules.reasons import Breakdown
from ui.widgets import page
from ui.widgets.basics import set_look


class PriceTable(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setAccessibleName("Price")
        set_look(self, "small")

    def show_price(self, title: str, price: Breakdown) -> None:
        lines = [(page.text(each.why), str(Breakdown((each,)))) for each in price.reasons]
        lines.append((f"<b>{title}</b>", f"<b>{price}</b>"))
        cells = [f'<td width="38%">{why}</td><td width="9%" align="right">{value}</td>' for why, value in lines]
        half = (len(cells) + 1) // 2
        rows = zip_longest(cells[:half], cells[half:], fillvalue="")
        body = "".join(f'<tr>{left}<td width="6%"></td>{right}</tr>' for left, right in rows)
        self.setText(f'<table width="100%">{body}</table>')
