"""The sums of one step, and what a run's record means."""

from golem_mod.gradient import Weights
from golem_mod.learning.training import last_step
from golem_mod.lessons.play import Play, Run
from golem_mod.message import Msg

from ..play_outside import working
from . import rules, visitors
from .rules import State
from .visitors import GROUPS, KINDS, PRACTICE

MOST = 9  # of the twelve


def sums(play: Play[State]) -> list[Msg]:
    state, visitor = play.state, rules.on_show(play)
    name = rules.WEIGHTS[state.knob]
    step = working.one_step(rules.model(state), play.training, visitor, state.knob, name)
    return [Msg("fair-gate.sums-of", visitor=rules.describe(visitor)), *step]


def group_scores(weights: Weights) -> tuple[Msg, ...]:
    return tuple(
        Msg(f"fair-gate.score.{group.name}", right=score.right, kinds=score.of)
        for group, score in zip(GROUPS, visitors.by_group(weights, KINDS), strict=True)
    )


def describe(run: Run[State]) -> Msg:
    assert run.state
    added = tuple(Msg("course.bracketed", value=rules.describe(each)) for each in run.state.added)
    plan = "first" if run.state.plan == "chosen" and not added else run.state.plan
    data = Msg(f"fair-gate.notebook.{plan}", list=added)
    scores = group_scores(run.weights)
    return Msg("fair-gate.notebook.run", examples=data, green=run.weights[0], list=scores)


def winner(bet: str, run: Run[State]) -> str:
    if bet == "practice":
        practice = visitors.score(run.weights, PRACTICE)
        return "all" if practice.is_full else "most" if practice.right >= MOST else "some"
    after = visitors.score(run.weights, KINDS)
    if after.is_full:
        return "fair"
    # By the mistakes, which the child can count at the gate, and not by how sure it is of them.
    before = visitors.score(last_step(visitors.neuron(PRACTICE)).weights, KINDS)
    return "worse" if after.right < before.right else "same"
