"""Moves on the stage, for jobs."""

Place = tuple[int, int]

CHEER = (1, 1, 0, 1, 1, 0)  # blocks off the ground, moment by moment
KICKS = ("stuck", "kick", "kick", "stuck", "stuck", "kick", "kick", "stuck")  # poses


def arc(start: Place, end: Place, rise: float, count: int) -> list[Place]:
    """The places of a jump, after its start and up to its end. With no rise it is a walk."""
    (x, y), (to_x, to_y) = start, end
    places = []
    for moment in range(1, count + 1):
        share = moment / count
        lift = 4 * rise * share * (1 - share)
        places.append((round(x + (to_x - x) * share), round(y + (to_y - y) * share + lift)))
    return places
