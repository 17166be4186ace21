"""One team's play of one lesson. It never changes: each method gives a new one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from golem_mod.gradient import Weights
from golem_mod.learning.training import Point, Training

S = TypeVar("S")  # a lesson's own State
T = TypeVar("T")


class Bet(NamedTuple):
    name: str
    choice: str
    winner: str = ""  # once its run has ended

    @property
    def won(self) -> bool:
        return self.choice == self.winner


@dataclass(frozen=True)
class Run(Generic[S]):
    """The record of one run, with all that it depended on."""

    number: int
    method: str
    rate: float
    state: S | None  # which gives the model and its data. Format 1 did not keep it
    start: Weights
    weights: Weights  # at the end
    trail: tuple[Point, ...]
    outcome: str  # as the model judged it, or else stopped or under-way
    bet: Bet | None = None
    labels: tuple[str, ...] = ()  # the names of x and y, where format 1 kept those in place of it

    @property
    def steps(self) -> int:
        return self.trail[-1].step

    @property
    def loss(self) -> float:
        return self.trail[-1].loss


class Answers(NamedTuple):
    """How a question has been answered."""

    first: str
    latest: str
    tries: int
    misses: int
    streak: int  # of right answers


class Puzzle(NamedTuple):
    """The question that is on show."""

    name: str
    order: tuple[str, ...]  # of its choices
    variant: int
    choice: str = ""  # once it is answered


class Jobs(NamedTuple):
    """How the golem has done on the cases that count for the second star."""

    tries: int = 0
    wins: int = 0
    won_first: bool = False


@dataclass(frozen=True)
class Say:
    """The golem's answer: a text under [say], and the face that goes with it."""

    name: str
    face: str = "calm"
    values: Mapping[str, object] = field(default_factory=dict)  # besides those of the readout


class Moment(NamedTuple):
    """A tenth of a second of a job."""

    pose: Any  # whatever the lesson's scene needs to draw it
    face: str = "calm"
    sound: str = ""


@dataclass(frozen=True)
class Job:
    moments: Sequence[Moment]
    then: Callable[["Play[Any]"], "Play[Any]"] | None  # its result, for the last moment
    at: int = 0

    @property
    def moment(self) -> Moment:
        return self.moments[self.at]

    @property
    def over(self) -> bool:
        return self.at == len(self.moments) - 1


@dataclass(frozen=True)
class Play(Generic[S]):
    state: S
    training: Training
    seed: int  # so that teams get different numbers
    deeds: frozenset[str] = frozenset()
    stars: int = 0
    turns: int = 0  # by hand
    bet: Bet | None = None  # on the next run to end
    runs: tuple[Run[S], ...] = ()
    answers: Mapping[str, Answers] = field(default_factory=dict)
    picks: tuple[int, ...] = ()  # the places of the last two answers
    jobs: Jobs = field(default_factory=Jobs)
    # These last only until the next action, and are not saved.
    said: Say | None = None
    job: Job | None = None
    puzzle: Puzzle | None = None
    settled: Bet | None = None  # by the run that has just ended

    @property
    def busy(self) -> bool:
        """Whether there is a run or a job to wait for."""
        return self.training.running or self.working

    @property
    def working(self) -> bool:
        return self.moving and self.job is not None and self.job.then is not None

    @property
    def moving(self) -> bool:
        return self.job is not None and not self.job.over

    def dice(self, *purpose: object) -> Random:
        """The same team gets the same numbers for the same purpose."""
        return _dice(self.seed, *purpose)

    def shuffled(self, purpose: str, items: Sequence[T]) -> list[T]:
        """In this team's order. Every view asks again, and making dice is slow."""
        return [items[place] for place in _order(self.seed, purpose, len(items))]

    def did(self, *deeds: str) -> "Play[S]":
        return replace(self, deeds=self.deeds | set(deeds))

    def say(self, name: str, face: str = "calm", /, **values: object) -> "Play[S]":
        return replace(self, said=Say(name, face, values))

    def with_state(self, **changes: object) -> "Play[S]":
        """If this changes the model, follow it with `with_training` and a new beginning."""
        return replace(self, state=replace(self.state, **changes))  # type: ignore[type-var]

    def with_training(self, training: Training) -> "Play[S]":
        return replace(self, training=training)

    def paused(self) -> "Play[S]":
        return self.with_training(replace(self.training, running=False))

    def perform(
        self, moments: Sequence[Moment], then: Callable[["Play[S]"], "Play[S]"]
    ) -> "Play[S]":
        """Start a job. Training pauses, and the last moment stays on show afterwards."""
        return replace(self.paused(), job=Job(moments, then))

    def animate(self, moments: Sequence[Moment]) -> "Play[S]":
        """Show something that has already happened. A run goes on after it."""
        return replace(self, job=Job(moments, None))

    def tally(self, won: bool) -> "Play[S]":
        """Count a job on a case that the golem was not trained on."""
        tries, wins, won_first = self.jobs
        return replace(self, jobs=Jobs(tries + 1, wins + won, won_first if tries else won))


def _dice(*seeds: object) -> Random:
    return Random(repr(seeds))


@lru_cache(maxsize=1024)
def _order(seed: int, purpose: str, count: int) -> list[int]:
    return _dice(seed, purpose).sample(range(count), count)
