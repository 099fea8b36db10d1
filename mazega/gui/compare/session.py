"""The state of the Compare tab, apart from its drawing. Slow work is done in the background."""

from contextlib import closing

from mazega.gui.compare.rivals import SEEDS, Rival
from mazega.gui.jobs import wake
from mazega.gui.ui import Ui
from mazega.maze.grid import Maze
from mazega.settings import MAX_SEED, draw_seed
lazy from mazega.gui.compare.race import Lane, Race
lazy from mazega.gui.compare.trials import Standing, run_trials
lazy from mazega.maze.problem import MazeProblem

_FIRST_PACE = 560  # evaluations a second: four of the textbook's generations
_GROWTH = 0.25  # later the pace is this share of the evaluations so far, so any race soon ends
_LOADING = 3.0  # seconds after which the kernels cannot merely be loading
_GLIMPSE = 0.08  # the least seconds between two pictures of a lane


class _Trials:
    """What the thread that runs the hundred seeds shares with the window."""

    wanted = True
    report: tuple[dict[int, Standing], bool] = ({}, False)


class Session:
    def __init__(self, ui: Ui, maze: Maze) -> None:
        self._ui, self.maze = ui, maze
        self.rivals: list[Rival] = []
        self.budget, self.seed, self.speed = 1, 0, 1.0
        self.playing, self.clock = True, 0.0
        self.problem: MazeProblem | None = None
        self.lanes: list[Lane] = []
        self._race: Race | None = None
        self._round = 0  # goes up at each change, so that late answers are known to be stale
        self._busy, self._asked_at = False, 0.0
        self.reached, self._short = -1, False  # where the lanes are; whether they fell short
        self._trials: _Trials | None = None

    def open(self, maze: Maze, rivals: list[Rival], budget: int, seed: int | None) -> None:
        self.maze, self.problem, self.budget = maze, None, budget
        self.seed = draw_seed() if seed is None else min(seed, MAX_SEED - SEEDS)
        self.set_rivals(rivals)

    def set_rivals(self, rivals: list[Rival]) -> None:
        self.rivals = rivals
        self._begin()

    def set_budget(self, budget: int) -> None:
        self.budget = budget
        self._begin()

    def reseed(self) -> None:
        self.seed = draw_seed()
        self._begin()

    def _begin(self) -> None:
        self.rest()
        self._round += 1
        self._race, self.lanes, self._trials = None, [], None
        self.playing, self.clock, self.reached, self._short = True, 0.0, -1, False

    @property
    def standings(self) -> dict[int, Standing]:
        return self._trials.report[0] if self._trials else {}

    @property
    def final(self) -> bool:
        """Whether every seed has been run."""
        return self._trials is not None and self._trials.report[1]

    @property
    def ready(self) -> bool:
        return bool(self.lanes)

    @property
    def delay(self) -> str:
        """Say what the race is waiting for."""
        slow = self._ui.now - self._asked_at > _LOADING
        return "Compiling for this machine. It happens once." if slow else "Getting ready…"

    @property
    def over(self) -> bool:
        """Whether the race has nothing more to show."""
        caught_up = self.ready and self.reached == int(self.clock)
        return caught_up and (self._arrived or self.clock >= self.budget)

    @property
    def evaluations(self) -> int:
        """The clock, or how far slow runs have got towards it."""
        return self.reached if self._short else int(self.clock)

    def toggle(self) -> None:
        if self.over:
            self.replay()
        else:
            self.playing = not self.playing

    def replay(self) -> None:
        self.clock, self.playing = 0.0, True

    def seek(self, evaluations: float) -> None:
        self.clock, self.playing = min(max(evaluations, 0), self.budget), False

    def update(self, seconds: float) -> bool:
        """Let the race's clock run, and have the lanes follow it. Return whether anything moves."""
        if self._race is None:
            if not self._busy:
                self._line_up()
            return False
        if self._trials is None and self.ready:
            self._start_trials(self._race)
        if self.playing and self.ready and not self._lagging:
            self._tick(seconds)
        behind = self.reached != int(self.clock)
        due = self._ui.now - self._asked_at >= _GLIMPSE or not self.playing or not self.ready
        if behind and due and not self._busy:
            self._follow(self._race)
        return self.playing or behind

    @property
    def _lagging(self) -> bool:
        return self._busy and self._ui.now - self._asked_at > _GLIMPSE

    @property
    def _arrived(self) -> bool:
        return all(lane.solved or lane.trouble for lane in self.lanes)

    def _tick(self, seconds: float) -> None:
        if self._arrived and self.clock >= self.reached:
            self.seek(max(lane.evaluations for lane in self.lanes))
            return
        pace = self.speed * max(_FIRST_PACE, _GROWTH * self.clock)
        self.clock = min(self.clock + pace * min(seconds, 0.1), self.budget)
        self.playing = self.clock < self.budget

    def _line_up(self) -> None:
        stated = self.rivals, self.budget, self.seed
        maze, known, round_ = self.maze, self.problem, self._round

        def work() -> Race:
            return Race(known or MazeProblem(maze, "this maze"), *stated)

        def done(race: Race) -> None:
            self._busy = False
            if round_ == self._round:
                self._race, self.problem = race, race.problem

        self._busy, self._asked_at = True, self._ui.now
        self._ui.jobs.add(work, done)

    def _follow(self, race: Race) -> None:
        evaluations = int(self.clock)

        def done(answer: tuple[list[Lane], int]) -> None:
            self._busy = False
            if race is self._race:
                self.lanes, self.reached = answer
                self._short = self.reached < evaluations
                if self._short and self.playing:  # the clock waits for slow runs
                    self.clock = min(self.clock, self.reached)

        self._busy, self._asked_at = True, self._ui.now
        self._ui.jobs.add(lambda: race.advance(evaluations), done)

    def _start_trials(self, race: Race) -> None:
        trials = self._trials = _Trials()
        budget, seed = self.budget, self.seed

        def work() -> None:
            with closing(run_trials(race.cases, budget, seed)) as reports:
                for report in reports:
                    if not trials.wanted:
                        return
                    trials.report = report
                    wake()

        self._ui.jobs.add(work, lambda _: None)

    def rest(self) -> None:
        """Give up the cores. Unfinished seeds begin again at the next update."""
        if self._trials and not self.final:
            self._trials.wanted, self._trials = False, None
