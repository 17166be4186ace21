"""The sorting line or the gallery on the stage, and the 25 weights on the board."""

from functools import cache, lru_cache

from golem_mod.lessons.view import View
from golem_mod.minecraft.blocks import Layer
from golem_mod.scenes import Scene, Setting, board, golem
from golem_mod.scenes.blueprints import Cells, box, span, upright
from golem_mod.scenes.golem import STAGE_XS, STAGE_Z

from . import votes
from .album import TEST, Album, Drawing
from .drawings import BLANK, FIRST, SECOND, SIDE, SQUARES, rows
from .line import BINS, BRIM, FLOOR, GOLEM, STOP, Pose
from .state import Eye

FRONT = STAGE_Z + 1  # of the bins, so that a drawing drops behind it
COLOURS = {FIRST: "orange", SECOND: "light-blue"}
SHADES = {2: "orange", 1: "yellow", -1: "light-blue", -2: "blue"}
CHECKS = ("silver", "bricks")  # for no vote, so that the squares can still be told apart
FRAMES = (-7, 0, 7, 14)
FACE_DOWN = ("wkkkw", "wwwkw", "wwkkw", "wwwww", "wwkww")  # the next test drawing
BAR = 5  # blocks each way


def draw(view: View, setting: Setting) -> Scene:
    play, state = view.play, view.play.state
    pose: Pose = play.job.moment.pose if play.job else Pose()
    if state.place is not None:
        stage = _gallery(state.album, state.place)
        counted = state.album.drawings[state.place].squares
    else:
        stage = (
            _line(),
            _bins(*_first_of_each(state.album)),
            _results(pose.results),
            golem.small(pose.name, GOLEM, FLOOR, setting.outfit),
            _card(pose.drawing, *pose.at) if play.job else _next_card(),
        )
        is_learning = play.training.method == "gradient" and not play.said
        counted = pose.drawing or (BLANK if is_learning or play.job else state.pad)
    shown = _on_the_board(play, counted) if view.prompt.picture is None else ()
    return Scene(_blank_board(), (_room(), *stage, *shown))


@cache
def _room() -> Layer:
    """All that either the line or the gallery may need."""
    return box(STAGE_XS, range(BRIM), [FRONT], "air") | box(STAGE_XS, [0], [STAGE_Z], "bricks")


@cache
def _line() -> Layer:
    deep, end = (STAGE_Z, FRONT), GOLEM - 3
    cells = box(span(STAGE_XS[0], end), [FLOOR - 1], deep, "black")
    cells |= box(range(STAGE_XS[0], end + 1, 2), [FLOOR - 2], deep, "iron")
    return cells | box(span(GOLEM - 2, GOLEM + 2), range(FLOOR), deep, "planks")


@lru_cache(maxsize=128)
def _first_of_each(album: Album) -> tuple[str, str]:
    examples = {each.answer: each.squares for each in reversed(album.practice)}
    return examples.get(FIRST, BLANK), examples.get(SECOND, BLANK)


@lru_cache(maxsize=128)
def _bins(first: str, second: str) -> Layer:
    """Each bears the first practice drawing that has its name."""
    cells: Cells = {}
    for answer, drawing in ((FIRST, first), (SECOND, second)):
        x = BINS[answer]
        cells |= box(span(x - 3, x + 3), range(BRIM), [FRONT], COLOURS[answer])
        label = [row.replace(".", " ").replace("#", "k") for row in rows(drawing)]
        cells |= upright(label, (x - 2, BRIM - 2, FRONT))
    return cells


@lru_cache(maxsize=128)
def _results(results: tuple[bool | None, ...]) -> Layer:
    """A lamp in the belt for each drawing, which lights if it went into the right bin."""
    blocks = {True: "glowstone", False: "red", None: "silver"}
    places = ((STOP - 3 + 2 * place, FLOOR - 1, FRONT) for place in range(len(results)))
    return {pos: blocks[result] for pos, result in zip(places, results, strict=True)}


@lru_cache(maxsize=512)
def _card(drawing: str, x: int, y: int) -> Layer:
    return golem.figure(_on_paper(drawing), x, y) if drawing else {}


@cache
def _next_card() -> Layer:
    return golem.figure(FACE_DOWN, STOP, FLOOR)


def _on_paper(drawing: str) -> tuple[str, ...]:
    return rows(drawing.replace("#", "k").replace(".", "w"))


def _gallery(album: Album, place: int) -> tuple[Layer, ...]:
    """A row of frames, turned like a page. The one that is picked is lit."""
    page, picked = divmod(place, len(FRAMES))
    shown = zip(FRAMES, album.drawings[page * len(FRAMES) :], strict=False)
    return tuple(_framed(drawing, x, x == FRAMES[picked]) for x, drawing in shown)


@lru_cache(maxsize=512)
def _framed(drawing: Drawing, x: int, is_picked: bool) -> Layer:
    """Those with the first name stand higher, so that colour is not the only clue."""
    y, xs = FLOOR + (drawing.answer == FIRST), span(x - 3, x + 3)
    colour = COLOURS[drawing.answer]
    frame = "glowstone" if is_picked else "planks" if drawing.kind == TEST else colour
    cells = box(xs, range(1, y), [STAGE_Z], colour) | box(xs, span(y, y + SIDE), [STAGE_Z], frame)
    return cells | dict(_card(drawing.squares, x, y))


@cache
def _blank_board() -> Layer:
    """With room in front, for the weights that stand out."""
    return {**board.blank("gray")} | {(x, y, z + 1): "air" for x, y, z in board.blank()}


def _on_the_board(play: Eye, drawing: str) -> tuple[Layer, ...]:
    state, weights = play.state, play.training.weights
    if state.picked and state.fooler and "added" not in play.deeds and not state.album.names:
        return (_side_by_side(state.fooler, drawing),)
    shades, ink = votes.shades(weights), "#" * SQUARES if drawing == BLANK else drawing
    lines = [
        _weights(row, shades[row * SIDE : (row + 1) * SIDE], marks)
        for row, marks in enumerate(rows(ink))
    ]
    lean = 0 if drawing == BLANK else 2 * votes.guess(weights, drawing).chance - 1
    return (*lines, _bar(round(BAR * lean)))


@lru_cache(maxsize=1024)
def _weights(row: int, shades: tuple[int, ...], marks: str) -> Layer:
    """Only ink votes, so a square with none shrinks. A vote for the first name stands out."""
    cells: Cells = {}
    for column, (shade, mark) in enumerate(zip(shades, marks, strict=True)):
        x, y, size = board.LEFT + 1 + 2 * column, board.TOP - 1 - 2 * row, 2 if mark == "#" else 1
        zs = (board.Z, board.Z + 1) if shade > 0 and mark == "#" else (board.Z,)
        block = SHADES[shade] if shade else CHECKS[(row + column) % 2]
        cells |= box(range(x, x + size), range(y, y - size, -1), zs, block)
    return cells


@cache
def _bar(lean: int) -> Layer:
    """All the votes together: upwards for the first name, and downwards for the second."""
    up, down = ["oo"] * max(0, lean), ["aa"] * max(0, -lean)
    return board.drawn([*up, "ww", *down], across=12, down=BAR + 1 - len(up))


@lru_cache(maxsize=256)
def _side_by_side(fooler: str, drawing: str) -> Layer:
    left, right = _on_paper(fooler), _on_paper(drawing)
    pair = [f"p{mine}p *{theirs}*" for mine, theirs in zip(left, right, strict=True)]
    edge = "ppppppp *******"
    return board.drawn([edge, *pair, edge], down=2)
