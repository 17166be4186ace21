"""Playing a lesson with no world around it."""

from golem_mod import lessons
from golem_mod.lessons.files import PAD_LEVERS
from golem_mod.lessons.rules import Spoken
from golem_mod.lessons.view import view
from golem_mod.words import ENGLISH
from tests.children import MOST_FLIPS

MOST_BEATS = 3000


class Session:
    """`watch` is given every view that a child could see, beat by beat."""

    def __init__(self, name, seed=1, locked=False, watch=None, language=ENGLISH):
        self.lesson, self.locked, self.watch = lessons.load(name), locked, watch
        self.language, self.flips, self.seconds = language, 0, 0
        self._take(self.lesson.act(self.lesson.start(seed), Spoken(language.code)))

    @property
    def view(self):
        return view(self.lesson, self.play, self.locked)

    @property
    def visible(self):
        shown = self.view
        pad = PAD_LEVERS if shown.readout.pad else ()
        return [*(lever.name for lever in shown.levers_from_left), *pad]

    @property
    def says(self):
        return self.language.say(self.view.says)

    @property
    def instruction(self):
        return self.language.say(self.view.prompt.instruction)

    def act(self, action):
        if self.locked and action == "auto":
            return self
        self.flips += 1
        self._take(
            self.lesson.act(self.play, "stride" if self.locked and action == "step" else action)
        )
        return self

    def beat(self, count=MOST_BEATS):
        """Returns whether the run or the job has ended."""
        for _ in range(count):
            if not (self.play.busy or self.play.moving):
                return True
            self.seconds += self.lesson.seconds(self.play)
            self._take(self.lesson.beat(self.play))
        return False

    def flip(self, *actions):
        """Each is waited out. Text with spaces is several levers, in which _ stands for a space."""
        for action in actions:
            levers = action.split() if isinstance(action, str) else None
            for each in [name.replace("_", " ") for name in levers] if levers else [action]:
                self.act(each)
                assert self.beat(), "it never ends"
        return self

    def bet(self, choice):
        return self.flip(f"choice-{self.lesson.open_bet(self.play).index(choice) + 1}")

    def follow(self, child, until=lambda play: play.stars == 3, most=MOST_FLIPS):
        for _ in range(most):
            if until(self.play):
                break
            self.act(child.pick(self.view.prompt.asked, self.visible))
            assert self.beat(), "it never ends"
        return self

    def reach(self, child, goal):
        self.follow(child, until=lambda play: self.lesson.goal(play).name == goal)
        assert self.lesson.goal(self.play).name == goal
        return self

    def _take(self, play):
        self.play = play
        if self.watch:
            self.watch(self.view)
