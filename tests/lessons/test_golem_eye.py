import json
import re
import shutil
from itertools import pairwise
from pathlib import Path
from random import Random

import msgspec
import pytest

from golem_mod import gradient, lessons, scenes
from golem_mod.classroom import sharing
from golem_mod.classroom.school_class import SchoolClass
from golem_mod.errors import GolemError
from golem_mod.learning.training import train
from golem_mod.lessons.rules import Shared, Shown, Typed
from golem_mod.saving.archive import Archive
from golem_mod.scenes import console
from golem_mod.scenes.golem import STAGE_Z
from golem_mod.web.notebook import notebook
from golem_mod.web.pages import macros, own
from golem_mod.words import ENGLISH, Language, catalogues
from golem_mod.worlds.golem_eye import drawings, format1, line, pool, sorting, votes
from golem_mod.worlds.golem_eye.album import OWN, STARTER, STARTERS, Album, Drawing, neuron
from golem_mod.worlds.golem_eye.drawings import BLANK, FIRST, SECOND, inputs
from tests.children import Obedient
from tests.harness import golem
from tests.lessons import shown
from tests.lessons.playing import Session
from tests.lessons.sums import check_by_pencil, check_gradient

SAVE = Path(__file__).parents[1] / "saves" / "format1"
SMALL_RING = "......###..#.#..###......"
PLAIN_X = drawings.STARTER_CROSSES[0]


def eye(*actions, **options):
    return Session("golem-eye", **options).flip(*actions)


def draw(squares):
    return " ".join(["clear", *(f"pad_{n}" for n, mark in enumerate(squares, 1) if mark == "#")])


def names(first, second, **more):
    return Typed("names", {"first": first, "second": second, **more})


def pick(squares, kind=OWN):
    return Typed("pick", {"drawing": Drawing(squares, FIRST, kind).id})


def scribbles(count, seed=1):
    dice = Random(seed)
    return ["".join(dice.choices("#.", k=25)) for _ in range(count)]


def full_gallery():
    return eye(*(f"{draw(each)} first" for each in scribbles(28)))


def starters_weights(steps=None):
    return train(neuron(Album()), 0.3, steps)[1][-1].weights


async def test_the_terminal_trains_the_starters_in_102_steps():
    code, output = await golem("train", "golem-eye", "--json")
    result = json.loads(output)
    assert (code, result["outcome"], len(result["steps"])) == (0, "converged", 102)
    then = json.loads((SAVE / "seen.json").read_text("utf-8"))["class"][0]["weights"]
    assert result["weights"] == pytest.approx(then, rel=1e-12)
    code, output = await golem("train", "golem-eye")
    assert code == 0 and "3 ÷ 12 = 0.25" in output and "trial" not in output.lower()


def test_the_gradient_agrees_with_finite_differences_and_with_the_plain_sums():
    model, dice = neuron(Album()), Random(1)
    weights = tuple(dice.uniform(-2, 2) for _ in range(26))
    now = model.at(weights)
    check_gradient(model, weights)
    assert now.loss == pytest.approx(gradient.surprise(weights, model.examples))
    assert now.gradient == pytest.approx(gradient.surprise_gradient(weights, model.examples))


def test_the_starters_are_enough_for_the_test_set_but_not_for_small_rings():
    weights = starters_weights()
    tests = sorting.RINGS + sorting.CROSSES
    assert not {each.squares for each in tests} & {each.squares for each in STARTERS}
    assert all(votes.guess(weights, each.squares).answer == each.answer for each in tests)
    for long_trained in (weights, starters_weights(5000)):
        guesses = {votes.guess(long_trained, each).answer for each in drawings.SMALL_RINGS}
        assert guesses == {SECOND}


def test_a_ring_is_a_loop_round_a_hole():
    rings = drawings.STARTER_RINGS + drawings.TEST_RINGS + drawings.SMALL_RINGS
    others = (*drawings.STARTER_CROSSES, *drawings.TEST_CROSSES, BLANK, "#" * 25)
    assert all(map(drawings.is_ring, rings)) and not any(map(drawings.is_ring, others))
    assert not drawings.is_ring(drawings.flipped(SMALL_RING, 7))
    assert not drawings.is_ring(drawings.flipped(SMALL_RING, 0))


def test_a_child_who_draws_can_play_the_whole_story():
    session = eye(draw(drawings.STARTER_RINGS[0]), "vote+ sort")
    assert session.says.startswith("Bonk!")
    session.bet("middle").flip("auto")
    assert "the centre" in session.says and session.says.endswith("You won your bet!")
    assert session.flip("sort").play.stars == 2
    assert session.flip(draw(SMALL_RING)).says.startswith("Fooled!")
    assert "Keep looking" in session.flip("gallery").says
    assert "named CROSS" in session.flip(pick(drawings.STARTER_CROSSES[1], STARTER)).says
    assert session.flip("close first auto").says.startswith("Better data mended it!")
    assert session.lesson.goal(session.flip("sort").play).kind == "question"


def test_a_small_ring_that_was_left_on_the_pad_does_not_skip_the_hunt():
    session = eye(draw(drawings.SMALL_RINGS[0]), "vote+ sort").bet("middle").flip("auto sort")
    assert session.play.stars == 2 and session.instruction.startswith("Now fool it!")


def test_a_lost_bet_is_said_too():
    session = eye().reach(Obedient(), "square")
    session.bet("top").flip("auto")
    assert session.says.endswith("Not what you bet!")


def test_the_weights_decide_which_bin_a_drawing_is_thrown_to():
    for bias, answer in ((1.0, FIRST), (-1.0, SECOND)):
        session = eye(Shown((0.0,) * 25 + (bias,), first=True)).act("sort")
        landings = [each for each in session.play.job.moments if each.sound in ("yes", "no")]
        assert {each.pose.at[0] for each in landings} == {line.BINS[answer]}
        assert sorted(each.sound for each in landings) == ["no", "no", "yes", "yes"]
    assert "cannot choose a bin" in eye("sort").says


def test_only_a_trained_golem_is_scored_and_only_on_drawings_new_to_it():
    def score(*actions):
        play = eye(*actions).play
        return play.state.new_right, play.state.new_tried, play.jobs.tries

    assert score("sample vote+ sort") == score(Shown(starters_weights(), True), "sort") == (0, 0, 0)
    assert score("auto", draw(PLAIN_X), "second") == (0, 0, 0)
    assert score("auto", draw(SMALL_RING), "first") == (0, 1, 0)
    assert score("auto sort") == (4, 4, 1)
    learned = eye(draw(drawings.TEST_RINGS[0]), "first").play
    assert sorting.test_set(learned) == [*sorting.RINGS[1:], *sorting.CROSSES]


def test_a_moment_of_the_line_changes_few_blocks_on_the_stage():
    stages = []

    def watch(view):
        layers = scenes.draw(view, scenes.Setting()).layers
        stages.append({p: cell for each in layers for p, cell in each.items() if p[2] == STAGE_Z})

    eye("sample vote+ sort auto sort", watch=watch)
    changes = [len(after.items() - before.items()) for before, after in pairwise(stages)]
    assert 0 < max(changes) <= 75


def test_the_childs_own_plain_x_is_not_taken_for_the_starter():
    mine = Drawing(PLAIN_X, SECOND)
    adding = draw(SMALL_RING), "first", draw(PLAIN_X), "second"
    assert eye(*adding, "starters").play.state.album.drawings == (Drawing(SMALL_RING, FIRST), mine)
    left = eye(*adding, pick(PLAIN_X), "forget").play.state
    assert left.album.drawings == (*STARTERS, Drawing(SMALL_RING, FIRST)) and left.pad == PLAIN_X


def test_any_drawing_can_be_relabelled_or_removed_by_levers_and_the_starters_put_back():
    session = eye("auto gallery later relabel later forget")
    first, second, _, *rest = STARTERS
    assert session.play.state.album.drawings == (first, second._replace(answer=SECOND), *rest)
    assert not any(session.play.training.weights)
    assert session.flip("starters").play.state.album.drawings == STARTERS


def test_a_press_on_a_drawing_that_has_gone_picks_no_other():
    session = eye(pick(PLAIN_X, STARTER), "forget close", pick(PLAIN_X, STARTER), "forget")
    assert len(session.play.state.album.drawings) == 11


def test_the_41st_drawing_is_refused_and_stays_on_the_pad():
    session = full_gallery().flip("auto", draw(SMALL_RING), "first")
    state = session.play.state
    assert session.says.startswith("Not added!")
    assert (len(state.album.drawings), state.pad, state.new_tried) == (40, SMALL_RING, 0)
    session.flip("starters", draw(SMALL_RING), "first starters")
    assert "do not fit" in session.says and len(session.play.state.album.drawings) == 29


@pytest.mark.parametrize("muddle", ["starters", "gallery relabel later relabel", "full", "names"])
@pytest.mark.parametrize("goal", ["square", "sorted", "fooled", "mended"])
def test_obeying_leads_out_of_any_muddle(goal, muddle):
    session = eye().reach(Obedient(), goal)
    if muddle == "full":
        near_copies = [drawings.flipped(SMALL_RING, square) for square in range(4)]
        session.flip(*(f"{draw(each)} second" for each in near_copies + scribbles(24)))
    else:
        session.flip(names("Sun", "Moon") if muddle == "names" else muddle)
    assert session.follow(Obedient(), most=1000).play.stars == 3


def test_new_names_start_an_empty_gallery_and_the_old_drawings_come_back_with_theirs():
    session = eye(draw(SMALL_RING), "first auto", names("Sun", "Moon"))
    assert not session.lesson.model(session.play).examples
    assert "both names: Sun and Moon" in session.flip("auto").says
    session.flip("pad_1 first pad_2 second auto")
    assert len(session.play.runs[-1].state.album.practice) == 2
    assert session.flip("album").play.state.album == Album((*STARTERS, Drawing(SMALL_RING, FIRST)))
    assert session.flip(names("Cat", "Dog")).play.state.put_away.names == ("Sun", "Moon")


def test_a_name_is_put_right_without_loss_unless_the_child_asks_to_start_again():
    session = eye(names("Sum", "Moon"), "pad_1 first", names("Sun", "Moon"))
    assert len(session.play.state.album.drawings) == 1
    assert session.flip(names("Cat", "Dog", empty="on")).play.state.album == Album(
        (), ("Cat", "Dog")
    )


def test_a_drawing_kept_for_the_test_is_sorted_and_not_trained_on():
    kept = "##" + "." * 23
    session = eye(names("Top", "Low"), "pad_1 first pad_25 second", draw(kept), "first")
    assert "test set is empty" in session.flip("auto sort").says
    session.flip(pick(kept), "move auto sort")
    assert inputs(kept) not in dict(session.lesson.model(session.play).examples)
    assert session.says.startswith("1 of 1")


@pytest.mark.parametrize("name", ["ARROW", "त्रिकोण", "نجمة", "星星", "Żółw", "W" * 15, "I"])
def test_names_in_any_script_fit_every_sign_and_get_no_article(name):
    def watch(view):
        shown.check_words(view)
        assert not re.search(rf"\ban? {name}\b", ENGLISH.say(view.says))

    session = eye(names(name, "L"), "pad_1 first pad_2 second auto pad_1 pad_9", watch=watch)
    assert f"say {name}." in session.says
    session.flip("first pad_1 first gallery relabel earlier move forget sort class album album")


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        ("", "short word"),
        ("<b>", "short word"),
        ("§4red", "short word"),
        ("W" * 16, "too long"),
        ("MOON", "different"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(first, cause):
    with pytest.raises(GolemError, match=cause):
        eye(names(first, "Moon"))


def test_the_first_names_are_in_the_teams_language_and_are_not_saved():
    german = Language("de", "Deutsch", translations={"golem-eye.ring": ("KREIS",)})
    session = eye("auto sample", language=german)
    assert "KREIS" in session.says and b"RING" not in msgspec.msgpack.encode(session.play.state)


def test_a_team_offers_its_own_drawings_and_no_starter():
    session = eye(
        "gallery relabel", draw(SMALL_RING), "first", names("Sun", "Moon"), draw(PLAIN_X), "second"
    )
    offers = pool.offers(session.play.state)
    assert set(offers) == {(SMALL_RING, FIRST), (PLAIN_X, "Moon")}
    assert "RING" in own(session.lesson, "item", (SMALL_RING, 1.0), ENGLISH)


def test_the_class_test_takes_only_others_new_drawings_whose_names_mean_the_same():
    ring, mine, sun, cat = drawings.TEST_RINGS[:4]
    others = (ring, 1.0), (SMALL_RING, 1), (PLAIN_X, 0), (sun, "SUN"), (cat, "Cat")
    session = eye("auto", Shared(((mine, 1),), others))
    assert "class" in session.visible and len(session.play.state.shared) == 6
    assert session.flip("class").says.endswith("it gets 1 of 2.") and session.play.stars == 0
    shown.check_all(session.view)
    state = session.flip(names("Moon", "Sun")).play.state
    assert pool.tests(state.shared, state.album) == [Drawing(sun, SECOND)]
    assert "No other team" in session.flip(Shared((), ()), "class").says


@pytest.mark.parametrize(("code", "typed"), [("en", "Ring"), ("de", "kreis"), ("de", "RING")])
def test_a_typed_name_for_a_ring_matches_the_other_teams_rings(monkeypatch, code, typed):
    german = Language("de", "Deutsch", translations={"golem-eye.ring": ("KREIS",)})
    monkeypatch.setattr(catalogues, "load", {"en": ENGLISH, "de": german}.get)
    form = Typed("names", {"first": "Star", "second": typed}, code)
    session = eye(form, draw(PLAIN_X), "second", Shared((), ((SMALL_RING, FIRST),)))
    state = session.play.state
    assert pool.tests(state.shared, state.album) == [Drawing(SMALL_RING, SECOND)]
    assert pool.offers(state) == ((PLAIN_X, FIRST),)
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(state), type=type(state)) == state
    shown.check_all(session.view)


def test_another_gallery_does_not_inherit_the_score_on_new_drawings():
    assert eye("auto sort", names("Sun", "Moon")).play.state.new_tried == 0


def test_craft_lab_has_room_to_widen_the_quests_board_beside_the_pad():
    layers = scenes.draw(eye().view, scenes.Setting(in_lab=True)).layers
    beside = {(console.QUEST_X - 1, y, console.Z + 1) for y in range(console.BOARD_HEIGHT)}
    assert not any(beside & layer.keys() for layer in layers)


def test_a_whole_classs_drawings_leave_the_state_small():
    others = [(each, "Cat") for each in scribbles(1000)] + [(SMALL_RING, 1)]
    state = full_gallery().flip(Shared((), tuple(others))).play.state
    assert len(msgspec.msgpack.encode(state)) < 3000
    assert pool.tests(state.shared, state.album) == [Drawing(SMALL_RING, FIRST)]


def test_a_flip_on_the_pad_or_a_step_of_training_does_not_draw_the_gallery_again():
    session = eye()
    before = session.view.readout.panel, macros("panel.html").controls(ENGLISH, session.view)
    session.flip("pad_1 auto sort")
    assert (
        session.view.readout.panel,
        macros("panel.html").controls(ENGLISH, session.view),
    ) == before
    assert session.flip("sample first").view.readout.panel != before[0]


@pytest.mark.parametrize(
    "actions", ["sample", "sample vote-", "step step sample", "auto sample sample"]
)
def test_every_sum_passes_a_pencil_check(actions):
    session = eye(actions)
    sums = [each for each in session.lesson.maths.sums(session.play) if "=" in ENGLISH.say(each)]
    assert len(sums) == 4
    check_by_pencil(sums)


@pytest.mark.parametrize(("class_id", "called"), [(0, ("SUN", "STAR")), (2, None)])
def test_a_save_of_format_1_opens_whole(tmp_path, class_id, called):
    shutil.copy(SAVE / "golem.db", tmp_path)
    school_class, lesson = (
        SchoolClass(Archive(tmp_path, print).open(), class_id),
        lessons.load("golem-eye"),
    )
    team, seen = (
        school_class.teams[1],
        json.loads((SAVE / "seen.json").read_text("utf-8"))["class"][0],
    )
    play = team.play_of(lesson)
    state = play.state
    assert (state.album.names, state.album.drawings[:12], len(state.album.own)) == (
        called,
        STARTERS,
        2,
    )
    assert (state.pad, state.new_right, state.new_tried, play.stars) == (BLANK, 1, 2, 1)
    assert play.training.weights == tuple(seen["weights"].values())
    assert play.training.now.loss == pytest.approx(seen["loss"])
    assert "I bet: under 20" in ENGLISH.say(notebook(team, lesson).hypotheses[0])
    assert len(sharing.offers(school_class, lesson)) == 2
    session = eye(watch=shown.check_words)
    session.play = play
    assert session.follow(Obedient()).play.stars == 3


def test_in_format_1_a_plain_x_without_the_starters_is_the_childs_own():
    old = {"drawings": [[PLAIN_X, 0]], "names": ["RING", "CROSS"], "pad": SMALL_RING}
    state = format1.state(old | {"new_right": 0, "new_tried": 0, "samples_shown": 0})
    assert (state["album"], state["pad"]) == (Album((Drawing(PLAIN_X, SECOND),)), SMALL_RING)


def test_only_a_vote_that_makes_the_ring_a_ring_moves_the_quest_on():
    session = eye(draw(drawings.STARTER_RINGS[0]), "vote-", "vote+")
    assert "by-hand" not in session.play.deeds
    assert "by-hand" in session.flip("vote+").play.deeds
