"""The storyteller and its village, with the words as pictures and their chances on the board."""

from functools import cache, lru_cache
from math import ceil

from golem_mod.learning.word_model import STOP, Sentence
from golem_mod.lessons.view import View
from golem_mod.message import Msg
from golem_mod.minecraft.blocks import Layer, Sign
from golem_mod.scenes import Outfit, Scene, Setting, board, console, golem, lamps
from golem_mod.scenes.blueprints import Cells, box, digits, picture, rows, span, upright
from golem_mod.scenes.golem import STAGE_XS, STAGE_Z
from golem_mod.words import Language, signs

from . import pictures, rules
from .book import Book
from .reading import Text
from .state import Story, focus, is_guessing, likeliest, model, percent, riddle
from .telling import BARS, UNKNOWN, Bars, Pose

POWER_BAR = lamps.places(-11, rules.LAMPS)
TELLER_X, FEET = -14, 2
CARD_XS = (-7, -1, 5)
ROBES = {11: "lime", 15: "magenta"}  # of the villagers, by their x
START, FINISH = -12, 10
BAR_LENGTH, BAR_HEIGHT = 7, 3
BOOK_COLUMNS = 3
TALK = rows("""
 xxx
oeoeo
ookoo
gVVVg
 b b
""")
CROSS = ("r   r", " r r ", "  r  ", " r r ", "r   r")
FLAG = ("wkwk", "wwkw", "wkwk", "w", "w", "w", "w")
BUBBLE = rows("""
  kkkkkkkkkkkkkkkkk
 kkkkkkkkkkkkkkkkkkk
 kkkkkkkkkkkkkkkkkkk
 kkkkkkkkkkkkkkkkkkk
kkkkkkkkkkkkkkkkkkkk
 kkkkkkkkkkkkkkkkkkk
  kkkkkkkkkkkkkkkkk
""")
VILLAGERS = {
    "listen": ("SSS", "vSv", "SVS", "www", "w w"),
    "cheer": ("SSS", "vSv", "pVp", "www", "w w"),
    "gasp": ("SSS", "kSk", "SrS", "www", "w w"),
    "baffled": ("SSS", "vSS", "SVv", "www", "w w"),
}
RIVAL = Outfit((("x", "white"), ("o", "white"), ("V", "silver")))


def draw(view: View, setting: Setting) -> Scene:
    play, state = view.play, view.play.state
    tallest = likeliest(play)
    shown, stage = _race(play, setting) if state.racing else _story(play, tallest, setting)
    heading = Msg("next-word.sign.after", remembered=view.values["remembered"])
    chances = tuple(
        Msg("next-word.sign.chance", word=state.book.word(word), percent=percent(chance))
        for word, chance in tallest
    )
    layers = (
        _ground(),
        lamps.row(POWER_BAR, view.readout.lamps[0]),
        _chances(heading, chances, setting.language, setting.in_lab),
        _book(state.book, setting.language, setting.in_lab),
        *stage,
    )
    return Scene(shown, layers, POWER_BAR)


def _story(play: Story, tallest: Bars, setting: Setting) -> tuple[Layer, tuple[Layer, ...]]:
    starter = play.state.starter
    pose: Pose = play.job.moment.pose if play.job and play.moving else _resting(play, tallest)
    said = tuple(word for word in pose.said if word != STOP)[-len(CARD_XS) :]
    stage = (
        _backdrop(is_race=False),
        _cards(starter, said),
        _teller(pose.golem, pose.hop, setting.outfit),
        _crowd(pose.crowd, pose.hop),
    )
    if pose.picture:
        return _verdict(pose.picture), stage
    if not pose.bars:
        return _choices(starter, riddle(play)[1]), stage
    filled = tuple((word, round(chance * BAR_LENGTH * BAR_HEIGHT)) for word, chance in pose.bars)
    return _bars(starter, filled, pose.pointer), stage


def _resting(play: Story, tallest: Bars) -> Pose:
    state = play.state
    if state.waiting:
        return Pose(said=state.tale, picture="question-mark")
    if is_guessing(state) and not (state.tale or play.training.running):
        return Pose(said=(*riddle(play)[0][: state.book.gap], UNKNOWN))
    said = state.tale or (*focus(state)[-state.memory :], UNKNOWN)
    return Pose(said=said, bars=tallest[:BARS])


def _race(play: Story, setting: Setting) -> tuple[Layer, tuple[Layer, ...]]:
    """Beside the gradient, trial and error stands where it was after as many tries."""
    training, machine = play.training, model(play.state)
    closeness = machine.closeness(training.now)
    if training.method == "trial":
        tries, steps, rival, own = training.step, 0, closeness, 0.0
    else:
        so_far = [point for point in rules.rival_trail(play) if point.step <= training.step]
        loss = so_far[-1].loss if so_far else machine.first.loss
        rival, own = machine.closeness(training.now._replace(loss=loss)), closeness
        tries, steps = play.state.tries, training.step
    is_walking = training.running and len(training.trail) % 4 < 2
    stage: tuple[Layer, ...] = (
        _backdrop(is_race=True),
        _runner(rival, is_walking, RIVAL),
        {} if training.method == "trial" else _runner(own, is_walking, setting.outfit),
    )
    return _scores(tries, steps), stage


@cache
def _ground() -> Layer:
    return box(STAGE_XS, [0], [STAGE_Z], "bricks")


@cache
def _backdrop(is_race: bool) -> Layer:
    behind = STAGE_Z - 1
    cells = box(STAGE_XS, span(1, 7), [behind], "air")
    if is_race:
        cells |= box(STAGE_XS, [FEET - 1], [STAGE_Z], "sandstone")
        return cells | upright(FLAG, (FINISH + 3, FEET + len(FLAG) - 2, behind))
    cells |= box(span(TELLER_X - 2, TELLER_X + 2), [FEET - 1], [STAGE_Z], "log")
    cells |= box(span(min(ROBES) - 1, max(ROBES) + 1), (FEET - 1, FEET), [STAGE_Z], "hay")
    return cells | upright(BUBBLE, (-11, 7, behind))


@lru_cache(maxsize=512)
def _cards(starter: Text, said: Sentence) -> Layer:
    cells: Cells = {}
    for x, word in zip(CARD_XS, said, strict=False):
        cells |= golem.figure(pictures.picture(starter, word), x, FEET)
    return cells


@lru_cache(maxsize=256)
def _teller(pose: str, hop: int, outfit: Outfit) -> Layer:
    drawing = TALK if pose == "talk" else picture(f"small-{pose}")
    return golem.figure(drawing, TELLER_X, FEET + hop, outfit.paint)


@cache
def _crowd(mood: str, hop: int) -> Layer:
    cells: Cells = {}
    for x, robe in ROBES.items():
        cells |= golem.figure(VILLAGERS[mood], x, FEET + 1 + hop, (("w", robe),))
    return cells


def _runner(closeness: float, is_walking: bool, outfit: Outfit) -> Layer:
    pose = "cheer" if closeness == 1 else "walk" if is_walking else "stand"
    return golem.small(pose, START + int((FINISH - START) * closeness), FEET, outfit)


@lru_cache(maxsize=256)
def _scores(tries: int, steps: int) -> Layer:
    """Each in the colour of its runner."""
    cells = board.drawn(digits(str(tries), "w"), down=1)
    return cells | board.drawn(digits(str(min(steps, 9999)), "o"), down=7) if steps else cells


@cache
def _verdict(name: str) -> Layer:
    if name == "question-mark":
        return board.puzzle(())
    drawing = CROSS if name == "cross" else picture(name)
    wide = ["".join(letter * 2 for letter in row) for row in drawing]
    return board.puzzle(tuple(row for row in wide for _ in range(2)))


@lru_cache(maxsize=256)
def _choices(starter: Text, words: Sentence) -> Layer:
    """Each word to guess, over the colour of its lever."""
    cells: Cells = {}
    for place, (word, colour) in enumerate(zip(words, "pti", strict=True)):
        down = 1 if place == 1 else 5
        cells |= board.drawn(pictures.picture(starter, word), 5 * place, down)
        cells |= board.drawn([colour * 3], 5 * place + 1, down + 6)
    return cells


@lru_cache(maxsize=512)
def _bars(starter: Text, filled: tuple[tuple[int, int], ...], pointer: int | None) -> Layer:
    cells: Cells = {}
    for place, (word, blocks) in enumerate(filled):
        cells |= _bar(pictures.picture(starter, word), place, blocks, place == pointer)
    return cells


@lru_cache(maxsize=512)
def _bar(drawing: pictures.Picture, place: int, blocks: int, has_dice: bool) -> Cells:
    """It fills column by column, beside its word. The dice put a frame round it."""
    letters = ("a" * blocks).ljust(BAR_LENGTH * BAR_HEIGHT, "d")
    bar = [letters[row::BAR_HEIGHT] for row in range(BAR_HEIGHT)]
    edge = ("y" if has_dice else " ") * BAR_LENGTH
    down = 1 + 6 * place
    return board.drawn(drawing, 1, down) | board.drawn([edge, *bar, edge], 7, down)


@lru_cache(maxsize=256)
def _chances(heading: Msg, chances: tuple[Msg, ...], language: Language, in_lab: bool) -> Layer:
    """The bars in words, on signs beside the golem's answer."""
    first, *others = _pages([language.say(each) for each in (heading, *chances)])
    second = others[0] if others else ()
    return _wall(console.ANSWER_X + 1 + in_lab, [first, second], 2, "light-blue")


@lru_cache(maxsize=128)
def _book(book: Book, language: Language, in_lab: bool) -> Layer:
    """A wall of signs beside the quest. Craft Lab widens a board that has room at its sides."""
    quoted = [Msg("next-word.quoted", sentence=book.quote(each)) for each in book.sentences]
    pages = _pages([language.say(each) for each in (Msg("next-word.panel.book"), *quoted)])
    left = console.QUEST_X - BOOK_COLUMNS - in_lab
    return _wall(left, pages, ceil(len(pages) / BOOK_COLUMNS), "bookshelf")


def _pages(texts: list[str]) -> list[Sign]:
    """A text starts a new sign if it does not fit on the last."""
    pages: list[Sign] = []
    for lines in map(signs.wrap, texts):
        if pages and len(pages[-1]) + len(lines) <= signs.LINES:
            pages[-1] += lines
        else:
            pages += [lines[n : n + signs.LINES] for n in range(0, len(lines), signs.LINES)]
    return pages


def _wall(left: int, pages: list[Sign], height: int, block: str) -> Cells:
    cells: Cells = {}
    for place in range(height * ceil(len(pages) / height)):
        across, down = divmod(place, height)
        x, y = left + across, height - 1 - down
        page = pages[place] if place < len(pages) else ()
        cells[x, y, console.Z], cells[x, y, console.Z + 1] = block, page or "air"
    return cells
