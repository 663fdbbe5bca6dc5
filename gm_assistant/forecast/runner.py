"""Plays a forecast's games on every core."""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import lru_cache
from itertools import islice
from multiprocessing.synchronize import Event
from typing import Self

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.errors import UserError
from gm_assistant.forecast.outcome import Outcome
from gm_assistant.forecast.player import Player
from gm_assistant.forecast.request import Request
from gm_assistant.forecast.summary import Summary, Tally

FIRST_BATCH, LARGEST_BATCH = 2, 10
PATIENCE = 0.05
"""The seconds between looks at whether a forecast is still wanted."""
MOST_WORKERS = 61
"""All that Windows allows."""


class Runner:
    """A pool of processes, which can run one forecast after another. Close it, or use it in a `with`."""

    def __init__(self, workers: int | None = None) -> None:
        self._workers = workers or min(os.cpu_count() or 1, MOST_WORKERS)
        # Forking a process that has a window, or any other thread, is not safe.
        context = multiprocessing.get_context("spawn")
        self._is_closed = context.Event()
        self._pool = ProcessPoolExecutor(self._workers, context, _begin, (self._is_closed,))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Each worker stops after the game that it is in."""
        self._is_closed.set()
        self._pool.shutdown(cancel_futures=True)

    def run(
        self, request: Request, on_games: Callable[[list[Outcome]], object] = len
    ) -> Generator[Summary, None, None]:
        """Gives a firmer summary every few games, and last that of them all.

        To cancel it, close the generator, or run it under `giving_up_when`.
        """
        request.check()
        sent = pickle.dumps(request)
        with closing(self._played((sent, each) for each in _batches(request.games, self._workers))) as played:
            # The workers start meanwhile.
            next(played)
            tally = Tally(Player(request).blank())
            for outcomes in played:
                tally.add(outcomes)
                on_games(outcomes)
                yield tally.summary()

    def play_each(self, jobs: Iterable[tuple[Request, range]]) -> Iterator[list[Outcome]]:
        """Those games of each request, in order. A job goes to one worker, since a new request is slow at first."""
        return islice(self._played((pickle.dumps(request), numbers) for request, numbers in jobs), 1, None)

    def _played(self, jobs: Iterator[tuple[bytes, range]]) -> Generator[list[Outcome], None, None]:
        """It first gives an empty list, once the workers have been set going."""
        waiting: deque[Future[list[Outcome]]] = deque()
        try:
            waiting += (self._pool.submit(_play, *each) for each in islice(jobs, 3 * self._workers))
            yield []
            while waiting:
                checkpoint()
                if wait([waiting[0]], PATIENCE).done:
                    outcomes = waiting.popleft().result()
                    waiting += (self._pool.submit(_play, *each) for each in islice(jobs, 1))
                    yield outcomes
        except BrokenProcessPool as error:
            raise UserError("The forecast stopped, since one of its processes was ended.") from error
        finally:
            for each in waiting:
                each.cancel()


def _batches(games: int, workers: int) -> Iterator[range]:
    """They begin small, for an early estimate."""
    start = 0
    while start < games:
        size = min(max(start // (2 * workers), FIRST_BATCH), LARGEST_BATCH)
        yield range(start, min(start + size, games))
        start += size


_is_closed: Event | None = None


def _begin(is_closed: Event) -> None:
    global _is_closed
    _is_closed = is_closed
    # Ctrl+C reaches the workers too, and it is for their parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # Nearly all that a worker keeps is caches, which a collection would walk for nothing.
    gc.set_threshold(100_000, 50, 100)


def _end_with_parent() -> None:
    """A parent that is killed cannot close its pool."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@lru_cache(maxsize=2)
def _player(sent: bytes) -> Player:
    return Player(pickle.loads(sent))


def _play(sent: bytes, numbers: range) -> list[Outcome]:
    return [_player(sent).play(number) for number in numbers if not (_is_closed and _is_closed.is_set())]
