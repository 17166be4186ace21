"""Two of the plans, minute by minute, with a class of thirty that holds known misconceptions."""

import re
from statistics import linear_regression

import pytest

from golem_mod import lessons, network
from golem_mod.classroom import playing
from golem_mod.words import ENGLISH
from tests.harness import play
from tests.pack.classroom import classroom, everyone, puzzles
from tests.pupils import text_of

OWN_WORDS, PAUSED = "Tell someone", "Paused."


@pytest.fixture
async def game(monkeypatch):
    """Every run and every job is over in one beat."""
    beat = lessons.Lesson.beat

    def to_the_end(lesson, play):
        play = beat(lesson, play)
        while play.busy or play.moving:
            play = beat(lesson, play)
        return play

    monkeypatch.setattr(lessons.Lesson, "beat", to_the_end)
    monkeypatch.setattr(lessons.Lesson, "seconds", lambda self, play: 0)
    monkeypatch.setattr(playing, "BEAT_SECONDS", 1)
    monkeypatch.setattr(network, "host", lambda lan, address: "192.168.1.20")
    async with play(stations=32) as game:
        yield game


def hold(pupils, question, belief):
    for pupil in pupils:
        pupil.beliefs[question] = belief
    return {pupil.name for pupil in pupils}


def marked(grid, mark):
    return {name for name in grid if grid[name] == mark}


async def sign_in(pupil):
    await pupil.sign_in(pupil.name, pupil.card)
    assert f'data-lesson="{pupil.lesson.name}"' in (await pupil.look()).page


async def are_paused(pupils):
    await everyone(pupils, lambda pupil: pupil.look())
    [answer] = {pupil.instruction.startswith(PAUSED) for pupil in pupils}
    return answer


async def class_question(teacher, pupils):
    """Returns the puzzle that was put, and the votes on the projector for each belief."""
    await teacher.tap("Ask everyone, on the projector")
    await everyone(pupils, lambda pupil: pupil.vote())
    name, words = puzzles(pupils[0].lesson)[pupils[0].instruction, frozenset(pupils[0].choices)]
    assert "Answers so far: 30" in (await teacher.look()).text
    assert "<meter" not in await teacher.projector()
    await teacher.tap("Show the tally")
    poll = (await teacher.projector()).split('id="poll"')[1].split("</section>")[0]
    assert not any(f">{pupil.name}<" in poll for pupil in pupils)
    votes = {
        text_of(label): int(count)
        for count, label in re.findall(r'<meter max="30" value="(\d+)" aria-label="(.*?)"', poll)
    }
    assert f"“{words['right']}”: {votes[words['right']]} ✔" in (await teacher.look()).text
    await teacher.tap("End the question")
    assert "<meter" not in await teacher.projector() and not await are_paused(pupils)
    return name, {belief: votes[words[belief]] for belief in words}


async def explain(pupil):
    await pupil.play(until=OWN_WORDS)
    await pupil.write(f"So says {pupil.name}.", name="conclusion", lesson=pupil.lesson.name)
    await pupil.tap("I SAID IT")
    assert (await pupil.look()).stars == 3


async def worksheet_and_own_words(teacher, pupils):
    async with teacher.minutes("37–43"):
        await teacher.tap("Pause everyone")
        assert await are_paused(pupils)
    async with teacher.minutes("43–45"):
        await teacher.tap("Carry on")
        await everyone(pupils, explain)
    assert teacher.rows == []
    await teacher.tap("Who understood")
    assert all(f"So says {pupil.name}." in teacher.text for pupil in pupils)


async def test_lesson_1_goes_as_its_plan_says(game, monkeypatch):
    lesson = lessons.load("first-gradient")
    async with classroom(game, lesson) as (teacher, pupils):
        sees = hold(pupils[:17], "moved-chest", "sees")
        forgets = hold(pupils[17:20], "moved-chest", "forgets")
        follows = hold(pupils[12:21], "which-way", "follows")
        adds = hold(pupils[25:29], "which-weight", "adds")
        *busy, dreamer = pupils

        async with teacher.minutes("0–6"):
            pass
        async with teacher.minutes("6–11"):
            await teacher.tap("Projector")
            assert 'id="address"' in teacher.page
            await teacher.tap("Send everyone", ("value", lesson.name))
            await teacher.tap("Lock AUTO TRAIN")
            await everyone(pupils, sign_in)
        async with teacher.minutes("11–16"):
            teacher.page = await game.teacher_sees("?tab=understanding")
            assert len(marked(teacher.grid("It only does sums"), "")) == 30
            await pupils[0].tap("AUTO TRAIN")
            assert "has locked AUTO TRAIN" in (await pupils[0].look()).text
            await everyone(pupils, lambda pupil: pupil.play(until="Your bet:"))
        async with teacher.minutes("16–19"):
            await teacher.tap("Pause everyone")
            assert await are_paused(pupils)
            await teacher.tap("Unlock AUTO TRAIN")
            await teacher.tap("Carry on")
            assert not await are_paused(pupils) and "Flip AUTO TRAIN" in pupils[0].instruction
        async with teacher.minutes("19–32"):
            await everyone(busy, lambda pupil: pupil.play(until=OWN_WORDS))
            with monkeypatch.context() as minutes_pass:
                minutes_pass.setattr(playing, "STUCK_AFTER", 0)
                await dreamer.look()
                await teacher.tap("Stations")
                assert re.search(f"{dreamer.name} First Gradient ☆☆☆ Stuck", teacher.text)
            await teacher.tap("Gather everyone")
            await dreamer.play(until=OWN_WORDS)
        async with teacher.minutes("32–37"):
            await teacher.tap("Who understood")
            assert [(name, who) for name, _, who in teacher.mistakes()] == [
                ("moved-chest.sees", sees),
                ("which-way.follows", follows),
                ("which-weight.adds", adds),
            ]
            _, said, _ = teacher.mistakes()[0]
            assert ENGLISH.say(lesson.text("question.moved-chest.reply.sees")) in said
            assert "17 of 30" in said
            for idea, wrong in (
                ("only-sums", sees | forgets),
                ("gradient", follows),
                ("weight", adds),
            ):
                grid = teacher.grid(ENGLISH.say(lesson.text(f"idea.{idea}")))
                assert marked(grid, "◐") == wrong and len(marked(grid, "✔")) == 30 - len(wrong)
            hold(pupils[:10], "moved-chest", "right")  # the game's own explanation reached these
            tally = {"right": 20, "sees": 7, "forgets": 3}
            assert await class_question(teacher, pupils) == ("moved-chest", tally)
            assert (await teacher.look()).mistakes()[0][0] == "which-way.follows"
        await worksheet_and_own_words(teacher, pupils)


async def test_lesson_3_goes_as_its_plan_says_with_the_classs_own_data(game):
    lesson = lessons.load("two-knobs")
    async with classroom(game, lesson) as (teacher, pupils):
        low_loss = hold(pupils[4:22], "far-away", "low-loss")
        remembers = hold(pupils[:8], "new-cart", "remembers")
        tilts = hold(pupils[20:25], "which-knob", "tilts")
        sizes = {pupil: (14 + n % 6, 19 + n % 6 + n % 3) for n, pupil in enumerate(pupils)}
        sizes[pupils[-1]] = (16, 999)

        async def measure(pupil):
            await sign_in(pupil)
            await pupil.tap("Measure for the class")
            await pupil.tap("Add", *zip("xy", sizes[pupil], strict=True))

        async def train_on_the_class(pupil):
            await pupil.tap("Our class")
            await pupil.tap("AUTO TRAIN")
            await pupil.play(until=OWN_WORDS)
            await pupil.tap("Dots, tables and “what if?”")
            await pupil.tap("Ask", ("x", "21"))
            await pupil.play(until=OWN_WORDS)

        async with teacher.minutes("0–7"):
            pass
        async with teacher.minutes("7–10"):
            await teacher.tap("Projector")
            await teacher.tap("Send everyone", ("value", lesson.name))
            await teacher.tap("Class data")
            labels = ("label", "hand (cm)"), ("label", "arm (cm)")
            await teacher.tap("Ask the class for these", *labels)
            await everyone(pupils, measure)
        async with teacher.minutes("10–27"):
            assert "Our class" not in (await pupils[0].look()).text
            boxes = (await teacher.tap("Tick all")).form.inputs
            joke = re.search(r'value="(\w+)">[^/]*/bdi><bdi>arm \(cm\): 999', teacher.page)[1]
            ticked = [(box["name"], box["value"]) for box in boxes if box["value"] != joke]
            await teacher.tap("Share the ticked ones", *ticked)
            await teacher.tap("Stations")
            await everyone(pupils, lambda pupil: pupil.play(until=OWN_WORDS))
        async with teacher.minutes("27–31"):
            await teacher.tap("Who understood")
            assert [(name, who) for name, _, who in teacher.mistakes()] == [
                ("far-away.low-loss", low_loss),
                ("new-cart.remembers", remembers),
                ("which-knob.tilts", tilts),
            ]
            for idea, wrong in ("near-the-data", low_loss), ("line", remembers), ("knobs", tilts):
                grid = teacher.grid(ENGLISH.say(lesson.text(f"idea.{idea}")))
                assert marked(grid, "◐") == wrong and len(marked(grid, "✔")) == 30 - len(wrong)
            tally = {"right": 12, "low-loss": 18, "longer": 0}
            assert await class_question(teacher, pupils) == ("far-away", tally)
        async with teacher.minutes("31–37"):
            await everyone(pupils, train_on_the_class)
            k, m = linear_regression(*zip(*list(sizes.values())[:-1], strict=True))
            for pupil in pupils:
                assert "arm (cm) against hand (cm): 29 rows" in pupil.text
                arm = re.search(r"the line says that arm \(cm\) is ([\d.]+)\.", pupil.text)[1]
                assert float(arm) == pytest.approx(k * 21 + m, abs=0.1)
            await teacher.tap("Projector")
            assert "hand (cm)" in await teacher.projector("?station=1")
        await worksheet_and_own_words(teacher, pupils)
