import gc
import threading
import weakref

from PySide6.QtCore import QObject

from ui.services import garbage


def test_a_cycle_outlives_a_busy_thread_and_dies_on_the_ui_thread(qtbot, monkeypatch):
    monkeypatch.setattr(garbage, "EVERY_MS", 1)
    gc.enable()
    garbage.take_over_collecting(owner := QObject())
    cycle, died_on, kept = QObject(), [], []
    cycle.itself = cycle
    weakref.finalize(cycle, lambda: died_on.append(threading.current_thread()))
    del cycle

    job = threading.Thread(target=lambda: kept.extend([] for _ in range(2 * gc.get_threshold()[0])))
    job.start()
    job.join()
    assert died_on == []

    qtbot.waitUntil(lambda: died_on == [threading.main_thread()])
    del owner
