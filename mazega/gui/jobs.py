"""Slow work, done off the window's thread."""

import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import pygame

from mazega.gui.actions import Callback

_WAKE = pygame.event.custom_type()


class Jobs:
    def __init__(self) -> None:
        self.pending = 0
        self._unstarted: list[threading.Thread] = []
        self._finished: queue.SimpleQueue[Callback] = queue.SimpleQueue()

    def add[T](self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Do `work` in a thread. Its result, or its error, reaches the window's own thread."""

        def attempt() -> None:
            try:
                self._finished.put(partial(done, work()))
            except Exception as error:
                self._finished.put(partial(_raise, error))
            wake()

        self.pending += 1
        self._unstarted.append(threading.Thread(target=attempt, daemon=True))

    def start(self) -> None:
        """Call once a frame is on the screen, so that new work never holds that frame up."""
        while self._unstarted:
            self._unstarted.pop(0).start()

    def finished(self) -> Iterator[Callback]:
        """Yield what the window's thread has to call for each job that has ended."""
        while not self._finished.empty():
            self.pending -= 1
            yield self._finished.get()


def wake() -> None:
    """Ask for a frame. Any thread may call this."""
    with suppress(pygame.error):  # the window has closed
        pygame.event.post(pygame.Event(_WAKE))


def _raise(error: Exception) -> None:
    raise error
