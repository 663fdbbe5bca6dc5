"""Asks for one of the GM's pictures, without blocking."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget


def ask_for_picture(owner: QWidget, title: str, on_choice: Callable[[Path], object]) -> None:
    dialog = QFileDialog(owner, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilter("Pictures (*.jpg *.jpeg *.png *.webp *.gif *.bmp *.tif *.tiff)")
    dialog.fileSelected.connect(lambda path: on_choice(Path(path)))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
