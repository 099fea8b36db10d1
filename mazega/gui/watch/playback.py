"""The clock of the animation: how far Bob has walked, and when the next generation is due."""

import math

AUTO, FLAT_OUT = "Auto", "Flat out"
_FACTORS = {"¼×": 0.25, "½×": 0.5, **{f"{n}×": n for n in (1, 2, 4, 16, 64, 256, 1024)}}
SPEEDS = (AUTO, *_FACTORS, FLAT_OUT)

FOREVER = 2**40
"""More generations than anyone will watch."""

_MOVES_A_SECOND = 5
_BLUR = 0.15
"""Seconds. Quicker walks would only flicker, so their ends alone are shown."""
_CHEER_SECONDS = 1.6


class Playback:
    """Knows nothing of runs: it is told of each walk, and says when to move on."""

    def __init__(self) -> None:
        self.playing, self.speed = True, AUTO
        self.time = 0.0
        """Moves made so far, with a fraction for the one under way."""
        self.cheer: float | None = None
        self.length, self._generation = 0, 0
        self._final = self._arrives = False
        self._step_to: float | None = None
        self._owed = self._pace = 0.0

    @property
    def ended(self) -> bool:
        return self.time >= self.length

    @property
    def moving(self) -> bool:
        return self.playing or self._step_to is not None or self.cheer is not None

    @property
    def blurred(self) -> bool:
        """Whether generations go by too quickly for their walks to be shown."""
        return self.playing and self.seconds() < _BLUR

    def load(self, length: int, generation: int, arrives: bool, final: bool, pace: float) -> None:
        """Take the walk that is now shown. A `final` one is slow, and playing stops at its end.

        `pace`, unless it is 0, is the generations a second at the automatic speed.
        """
        self.length, self._generation = length, generation
        self._arrives, self._final, self._pace = arrives, final, pace
        self.time = min(self.time, length)

    def jump(self, time: float) -> None:
        """Put Bob at a point of his walk."""
        self.time, self._step_to, self.cheer = min(max(time, 0), self.length), None, None
        self._owed = 0

    def step(self, moves: int) -> None:
        """Pause, and glide one move on or back."""
        if self._step_to is not None:
            self.time = self._step_to
        whole = math.floor(self.time) if moves > 0 else math.ceil(self.time)
        self.playing, self._step_to = False, min(max(whole + moves, 0), self.length)

    def seconds(self) -> float:
        """Return how long the present walk takes."""
        readable = max(1, self.length) / _MOVES_A_SECOND
        if self.speed != AUTO:
            chosen = readable / _FACTORS.get(self.speed, math.inf)
            return max(chosen, min(readable, 2.5)) if self._final else chosen
        if self._final:
            return min(readable, 10)
        if self._generation == 0:
            return min(readable, 7)
        if self._pace > 1:
            return 1 / self._pace
        return min(readable, 4) / (1 + self._generation / 3 + (self._generation / 20) ** 2)

    def advance(self, seconds: float) -> int:
        """Let time pass. Return how many generations on the next one to show is, or 0."""
        if self.cheer is not None:
            self.cheer += seconds / _CHEER_SECONDS
            self.cheer = self.cheer if self.cheer < 1 else None
        if self._step_to is not None:
            reach = seconds * _MOVES_A_SECOND
            self._walk_to(min(max(self._step_to, self.time - reach), self.time + reach))
            self._step_to = None if self.time == self._step_to else self._step_to
            return 0
        if not self.playing:
            return 0
        duration = self.seconds()
        if duration < _BLUR:
            self.time = self.length
            self._owed += seconds / duration if duration else FOREVER
            due, self._owed = divmod(self._owed, 1)
            return int(due)
        if not self.ended:
            self._walk_to(min(self.length, self.time + self.length * seconds / duration))
            return 0
        self._owed += seconds  # a breath, to see where everyone ended
        return int(self._final or self._owed >= min(0.5, duration / 5))

    def _walk_to(self, time: float) -> None:
        ending = not self.ended and time >= self.length
        self.time = time
        if ending and self._final:
            self.playing, self.cheer = False, 0.0 if self._arrives else None
