"""The state of the Watch tab, with no drawing in it.

The engine works in background jobs, one at a time. Each takes the commands that have gathered, and
comes back with a report on one generation. So a frame never waits for breeding or for numba.
"""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from mazega.errors import InputError
from mazega.gui import memory
from mazega.gui.ui import Ui
from mazega.gui.watch.playback import Playback
from mazega.gui.watch.report import Report, Wish
from mazega.maze.grid import Cell, Maze
from mazega.settings import SETTINGS
lazy from mazega.gui.watch.worker import Worker

type Command = Callable[[Worker], object]


@dataclass
class _Job:
    """What the worker is to do next."""

    commands: list[Command] = field(default_factory=list)
    generation: int | None = None
    playing: bool = False
    """Any generation on the way there will do, and a milestone ends the way."""
    landing: str = ""
    """Where Bob stands in the new walk: at its "start" or "end", or as far on as he was."""
    fresh: bool = False
    """The run so far is given up."""


@dataclass
class _Outcome:
    report: Report | None = None
    refusal: InputError | None = None
    notes: list[str] = field(default_factory=list)
    unfinished: bool = False


class Session:
    """One maze being watched. `report` is None until the engine has first answered."""

    def __init__(self, ui: Ui, maze: Maze) -> None:
        self.maze = maze
        """The maze as it was opened. The report's has the walls that the user has changed."""
        self.report: Report | None = None
        self.playback, self.wish = Playback(), Wish()
        self.waited = 0.0
        """Seconds since the worker was asked for something that it has not yet given."""
        self._ui = ui
        self._worker: Worker | None = None
        self._next: _Job | None = None
        self._running: _Job | None = None

    @property
    def busy(self) -> bool:
        return bool(self._next or self._running)

    @property
    def generation(self) -> int:
        """The generation that the user has asked to go to, or else the one shown."""
        sought = self._sought()
        return sought if sought is not None else self.report.generation if self.report else 0

    @property
    def changing(self) -> bool:
        """Whether commands are under way that the report does not yet show."""
        return any(job and job.commands for job in (self._next, self._running))

    def open(self, maze: Maze, begin: Command, playing: bool = True) -> None:
        """Give up the present run for one that `begin` sets up on this maze."""
        self.maze, self.report, self.wish = maze, None, Wish(inspect=self.wish.inspect)
        self._begin_again(begin, playing)

    def restart(self, seed: int, settings: Mapping[str, Any] | None = None) -> None:
        self._begin_again(lambda worker: worker.restart(seed, settings))

    def choose(self, settings: Mapping[str, Any]) -> None:
        """Change settings. Unless they can change between generations, the run starts again."""
        live = all(SETTINGS[key].live for key in settings)
        if "algorithm" in settings:
            self.wish = replace(self.wish, layer=None)
        (self.command if live else self._begin_again)(lambda worker: worker.choose(settings))

    def build(self, cells: Iterable[Cell], wall: bool) -> None:
        self.command(lambda worker: worker.build(cells, wall))

    def restore_walls(self) -> None:
        self.command(lambda worker: worker.restore_walls())

    def command(self, command: Command) -> None:
        """Have the worker do something in the generation that is shown."""
        if (sought := self._sought()) is not None:
            self._job().commands.append(lambda worker: worker.timeline.seek(sought))
        self._job().commands.append(command)

    def fetch[T](self, get: Callable[[Worker], T]) -> Future[T]:
        """Have the worker get something. Only another background thread may wait for it."""
        future: Future[T] = Future()
        self.command(lambda worker: future.set_result(get(worker)))
        return future

    def ask(self, **wishes: Any) -> None:
        """Change what is shown of this generation. See `Wish`."""
        self.wish = replace(self.wish, **wishes)
        self._job()

    def follow(self, **who: Any) -> None:
        """Have Bob walk a `row` of the population or `typed` bits; with neither, the best."""
        if "row" in who and self._restarting():  # the rows on the screen are about to go
            return
        self.ask(**{"row": None, "typed": None, **who})
        self._job().landing = "start" if who else "end"
        self.playback.playing = bool(who)

    def go_to(self, generation: int) -> None:
        """Pause, and show how a generation ended."""
        if self.report:
            self.playback.playing = False
            self._move(max(generation, self.report.span[0]), "end")

    def step_move(self, moves: int) -> None:
        """Step through Bob's walk, and from its end into the next generation's."""
        if moves > 0 and self.playback.ended and self.report:
            self.playback.playing = False
            self._move(self.report.generation + 1, "start")
        else:
            self.playback.step(moves)

    def update(self, seconds: float) -> bool:
        """Let time pass, and return whether anything moves."""
        self.waited = self.waited + seconds if self.busy else 0.0
        leaving = any(job and job.landing for job in (self._next, self._running))
        if self.report and not leaving and (due := self.playback.advance(seconds)):
            self._move(self.report.generation + due, "start", playing=True)
        if self._next and not self._running:
            job, self._running, self._next = self._next, self._next, None
            work = partial(self._work, job, self.wish)
            self._ui.jobs.add(work, partial(self._finish, job))
        # Frames would only slow the engine's loading down. Its first report wakes the window.
        return self.report is not None and (self.busy or self.playback.moving)

    def _restarting(self) -> bool:
        return any(job and job.fresh for job in (self._next, self._running))

    def _sought(self) -> int | None:
        for job in (self._next, self._running):
            if job and (job.fresh or job.generation is not None):
                return None if job.playing else job.generation
        return None

    def _job(self) -> _Job:
        self._next = self._next or _Job()
        return self._next

    def _move(self, generation: int, landing: str, playing: bool = False) -> None:
        if not self._restarting():
            job = self._job()
            job.generation, job.landing, job.playing = generation, landing, playing
            self.wish = replace(self.wish, row=None, typed=None)

    def _begin_again(self, command: Command, playing: bool = True) -> None:
        job = self._job()
        job.commands.append(command)
        job.generation, job.playing, job.fresh = None, False, True
        job.landing = "start" if playing else "end"
        self.wish, self.playback.playing = replace(self.wish, row=None, typed=None), playing

    def _work(self, job: _Job, wish: Wish) -> _Outcome:
        """Do a job, in the background."""
        if self._worker:
            return _carry_out(self._worker, job, wish)
        with memory.loading():
            self._worker = Worker()
            return _carry_out(self._worker, job, wish)

    def _finish(self, job: _Job, outcome: _Outcome) -> None:
        self._running = None
        for note in outcome.notes:
            self._ui.toast(note)
        if outcome.unfinished and not (self._next and self._next.landing):
            self._move(job.generation or 0, job.landing)
        elif outcome.report and not (self._next and self._next.fresh):
            paused = job.playing and not self.playback.playing
            self._show(outcome.report, "end" if paused else job.landing)
        if outcome.refusal:
            raise outcome.refusal

    def _show(self, report: Report, landing: str) -> None:
        bob, playback = report.snapshot.bob, self.playback
        ended, self.report, self.waited = playback.ended, report, 0.0
        final = not report.wish.best or bool(report.milestone)
        playback.load(bob.length, report.generation, bob.arrives, final, report.pace)
        if playback.blurred:
            playback.time = bob.length
        elif landing == "start":
            playback.jump(report.snapshot.inherited)
        elif landing or ended:
            playback.jump(bob.length)


def _carry_out(worker: Worker, job: _Job, wish: Wish) -> _Outcome:
    outcome = _Outcome()
    for command in job.commands:
        try:
            command(worker)
        except InputError as error:
            outcome.refusal = error
    if job.generation is not None:
        outcome.unfinished = not worker.seek(job.generation, job.playing) and not job.playing
    if not outcome.unfinished:
        outcome.report = worker.report(wish)
    outcome.notes, worker.notes = worker.notes, []
    return outcome
