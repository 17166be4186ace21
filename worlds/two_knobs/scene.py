"""The track with its cart, the dots and the line on the board, and the bowl behind the console."""

from functools import cache, lru_cache
from itertools import pairwise

from golem_mod.lessons import Lesson
from golem_mod.lessons.view import Lever, View
from golem_mod.message import Msg
from golem_mod.minecraft.blocks import NOTHING, Layer
from golem_mod.scenes import Outfit, Scene, Setting, board, console, golem
from golem_mod.scenes.blueprints import Cells, box, pos_at, rows, span
from golem_mod.scenes.golem import STAGE_XS, STAGE_Z
from golem_mod.words import Language
from golem_mod.words.language import own_or_shared

from . import bowl, cart, jobs
from .cart import FEET, NOSE, Pose
from .dots import Dots

Square = tuple[int, int]  # across the board, and up it

RAIL = FEET - 1
LOOKOUT_LEVERS = {name: (x, bowl.DECK + 1, bowl.SOUTH_WALL) for name, x in bowl.LEVERS.items()}
CONTROLS = {name if name == "home" else f"{name}@bowl": pos for name, pos in LOOKOUT_LEVERS.items()}
POSES = {
    "ready": (" xxx ", "eoeoo", "ooooo", "ggVV ", " b b "),
    "lean": ("xxx  ", "eoeo ", "ooooo", "ggVVb", "  b  "),
    "walk-back": (" xxx ", "eoeoo", "ooooo", "gVVV ", "b   b"),
    "topple": ("b   b", "gVVVg", "ooroo", "oeoeo"),
    "flag": ("waa  ", "waa  ", "w    ", "wxxx ", "geoeo", "ooroo", " VVVg", " b b "),
}
# Each digit is the lump of coal that fills that place.
CART = rows("""
  9
 768
 435
r102r
rrrrr
 w w
""")
# A diamond, a crown, a heart, a cake, a fish and a key.
PRIZES = (
    ("aawaa", " aaa ", "  a  "),
    ("y y y", "yyyyy", "yryry"),
    ("pp pp", " ppp ", "  p  "),
    ("  r  ", "wwwww", "nnnnn"),
    (" ll l", "lkll ", " ll l"),
    ("yyy  ", "y yyy", "yyy y"),
)


def draw(view: View, setting: Setting) -> Scene:
    play, dots = view.play, view.play.state.dots
    resting = "hot" if play.training.outcome == "diverged" else "stand"
    pose: Pose = play.job.moment.pose if play.job else Pose(resting, jobs.golem_x(play))
    layers = (
        bowl.built(dots),
        bowl.trail(dots, play.training),
        _lookout(view.lesson, setting.language),
        _track(dots),
        _marks(pose.guess, pose.stop),
        NOTHING if dots.table else _cart(pose.nose, pose.lifted, pose.lumps, pose.prize),
        _golem(pose.name, pose.x, pose.y, setting.outfit),
    )
    k, m = dots.knobs(play.training.weights)
    line = tuple(_row(dots, k * x + m) for x in _xs(dots))
    column = _column(dots, play.state.asked) if play.job else None
    asked = column if column in range(board.WIDTH) else None
    return Scene(_board(dots, line, asked), layers, controls=CONTROLS, spots={"bowl": bowl.LOOKOUT})


@lru_cache(maxsize=128)
def _track(dots: Dots) -> Layer:
    """A yellow block in the rail marks each dot's y."""
    cells = box(STAGE_XS, [RAIL], [STAGE_Z], "silver")
    cells |= box(STAGE_XS, [RAIL - 1], [STAGE_Z], "dark-planks")
    cells |= box(STAGE_XS[::3], range(RAIL - 1), [STAGE_Z], "log")
    return cells | {(cart.place(dots.up(y)), RAIL, STAGE_Z): "yellow" for _, y in dots.points}


@lru_cache(maxsize=512)
def _marks(guess: int | None, stop: int | None) -> Layer:
    """The line's guess, and the error as a red stick like those on the board."""
    if guess is None:
        return NOTHING
    missed = () if stop is None else span(min(guess, stop), max(guess, stop))
    marks = dict.fromkeys(missed, "red") | {guess: "light-blue"}
    return {(x, RAIL - 1, STAGE_Z): block for x, block in marks.items() if x in STAGE_XS}


@lru_cache(maxsize=1024)
def _cart(nose: int, lifted: int, lumps: int, prize: int | None) -> Layer:
    marks = {str(n): "k" if n < lumps else " " for n in range(10)}
    drawing = [row.translate(str.maketrans(marks)) for row in CART]
    cells = golem.figure(drawing, nose - NOSE, FEET + lifted)
    if prize is not None:
        cells |= golem.figure(PRIZES[prize % len(PRIZES)], nose - NOSE, FEET + lifted + 4)
    return cells


@lru_cache(maxsize=1024)
def _golem(name: str, x: int, y: int, outfit: Outfit) -> Layer:
    if name in POSES:
        return golem.figure(POSES[name], x, y, outfit.paint)
    return golem.small(name, x, y, outfit)


@cache
def _lookout(lesson: Lesson, language: Language) -> Layer:
    cells: Cells = {}
    for name, (x, y, z) in LOOKOUT_LEVERS.items():
        entry = lesson.levers[name]
        label, hint = (Msg(own_or_shared(lesson.name, part, name)) for part in ("lever", "hint"))
        lever = Lever(name, entry.colour, lesson.icons[entry.icon], label, hint)
        cells |= console.desk_lever((x, y, z), lever, False, language)
    return cells


@lru_cache(maxsize=128)
def _xs(dots: Dots) -> list[float]:
    """Of the board's columns. The first and the last lie outside the dots."""
    return [dots.x_at((across - 1) / (board.WIDTH - 3)) for across in range(board.WIDTH)]


def _column(dots: Dots, x: float) -> int:
    return 1 + round(max(-1, min(2, dots.across(x))) * (board.WIDTH - 3))


def _row(dots: Dots, y: float) -> int:
    """What is off the board is just off it."""
    return round(max(-1, min(board.HEIGHT, dots.up(y) * (board.HEIGHT - 1))))


@lru_cache(maxsize=128)
def _spots(dots: Dots) -> set[Square]:
    return {(_column(dots, x), _row(dots, y)) for x, y in dots.points}


@lru_cache(maxsize=512)
def _board(dots: Dots, line: tuple[int, ...], asked: int | None) -> Layer:
    spots = _spots(dots)
    marks: dict[Square, str] = {}
    if asked is not None:
        marks |= {(asked, up): "gray" for up in range(board.HEIGHT)}
    for across, up in spots:
        marks |= {(across, each): "red" for each in span(*sorted((up, line[across])))}
    for across, (up, next_up) in enumerate(pairwise((*line, line[-1]))):
        to_next = range(up, next_up, 1 if next_up > up else -1)  # so that a steep line has no gaps
        marks |= {(across, each): "light-blue" for each in (up, *to_next)}
    marks |= dict.fromkeys(spots, "yellow")
    if asked is not None:
        marks[asked, line[asked]] = "orange"
    foot = board.TOP - board.HEIGHT + 1
    return {
        pos_at(board.LEFT + across, foot + up, board.Z): block
        for (across, up), block in marks.items()
        if 0 <= up < board.HEIGHT
    }
