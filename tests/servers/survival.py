"""Craft Lab with the dangers of survival mode: falls, suffocation, liquids, death and a short arm.

It shares no code with the writer that it tests. The figures are Minecraft 1.12's, but for lava,
which flows three times as fast here.
"""

from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import product
from math import ceil, floor, hypot

from tests.craftlab.client import until
from tests.servers.standins import Juice, serve

REACH, EYE, HALF_WIDTH, HEIGHT = 4.5, 1.62, 0.3, 1.8
WALK, GRAVITY, DRAG, JUMP = 0.215, 0.08, 0.98, 0.42  # by the tick
FULL_HEALTH, HARMLESS_FALL, SAFE_TICKS = 20, 3, 10
WATER, LAVA, FENCE, LEVER = 8, 10, 85, 69
FALLING = 8
FLOWS = {WATER: (1, 5), LAVA: (2, 10)}  # the levels lost with each block, and the ticks it takes
WASHED_AWAY = {0, 31, LEVER}
NO_BODY = {*WASHED_AWAY, 63, 68, WATER, WATER + 1, LAVA, LAVA + 1}
SEE_THROUGH = {*NO_BODY, 18, 20, FENCE, 95}
SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_SKIN = 1e-6


class SlowTeleports(Juice):
    """As on Glowstone, a player stays where they were until their client has answered."""

    def answer(self, line, name, args):
        if name != "entity.setPos":
            return super().answer(line, name, args)
        self.lab.answering.append(lambda: Juice.answer(self, line, name, args))
        return None


@dataclass
class Body:
    health: int = FULL_HEALTH
    rising: float = 0.0
    fallen: float = 0.0  # a teleport does not clear it
    goal: tuple | None = None  # the x and z to walk to
    teleports: int = 0
    safe_until: int = 0


class Survival:
    def __init__(self, lab):
        self.lab, self.world, self.port, self.address = lab, lab.world, lab.port, lab.address
        self.hurts = []  # the name and the cause of every hurt
        self._bodies, self._wet = {}, set()
        lab.answering = []
        lab.after_tick.append(self._tick)

    def join(self, name="Alex", at=None):
        player = self.lab.join(name)
        player.pos = at or player.pos
        return player

    def body(self, player):
        return self._bodies.setdefault(player, Body())

    def is_standing(self, player):
        x, y, z = player.pos
        return self._obstacle((x, y - 0.01, z)) == y and not self.body(player).rising

    def reaches(self, player, pos):
        """From the eye to the nearest point of the block."""
        x, y, z = player.pos
        gaps = zip((x, y + EYE, z), pos, strict=True)
        return hypot(*[max(low - eye, 0, eye - low - 1) for eye, low in gaps]) <= REACH

    # What players do

    def click(self, player, pos, sword=False):
        self._must_reach(player, pos)
        self.lab.use(player, pos, sword=sword)

    def put(self, player, pos, id, data=0):
        """Place a block, empty a bucket, or with id 0 dig."""
        self._must_reach(player, pos)
        if id in FLOWS:
            self.pour(pos, id)
        else:
            self.world.set(pos, id, data)

    def pour(self, pos, liquid):
        self.world.set(pos, liquid)
        self._wet.add(pos)

    def head_for(self, player, x, z):
        """Start to walk in a straight line, jumping up single blocks."""
        self.body(player).goal = x, z

    async def walk(self, player, x, z):
        """It ends early at a wall or with a teleport."""
        self.head_for(player, x, z)
        await until(lambda: not self.body(player).goal and self.is_standing(player))

    def kill(self, player):
        self.body(player).health = 0

    def respawn(self, player):
        assert self.body(player).health <= 0
        player.pos = self.lab.spawn_point()
        self._bodies[player] = Body(teleports=player.teleports)

    def by_hand(self, name="Alex"):
        """A `flip` for Game.play. The player walks up to a lever that is out of reach."""

        async def flip(station, control):
            player, pos = self.lab.players[name], tuple(station["controls"][control])
            await until(lambda: player.teleports and self.world.get(pos)[0] == LEVER)
            for _ in range(3):  # a walk may be cut short by a teleport to the console
                if not self.reaches(player, pos):
                    await self.walk(player, pos[0] + 0.5, pos[2] + 2.5)
            self.click(player, pos)

        return flip

    def _must_reach(self, player, pos):
        assert self.body(player).health > 0, f"{player.name} is dead"
        assert self.reaches(player, pos), f"{pos} is out of reach from {player.pos}"

    # What happens to them

    def _tick(self):
        for player in self.lab.players.values():
            body = self.body(player)
            if body.teleports != player.teleports:
                body.teleports, body.rising, body.goal = player.teleports, 0.0, None
            elif body.health > 0:
                self._fall(player, body)  # first, so a step off an edge starts at its full height
                self._walk(player, body)
            if body.health > 0:
                self._breathe(player, body)
        for liquid, (_, ticks) in FLOWS.items():
            if self.lab.ticks % ticks == 0:
                self._flow(liquid)
        for teleport in self.lab.answering:
            teleport()
        self.lab.answering.clear()

    def _walk(self, player, body):
        if not body.goal:
            return
        x, y, z = player.pos
        east, south = body.goal[0] - x, body.goal[1] - z
        share = min(1, WALK / (hypot(east, south) or 1))
        to = x + east * share, y, z + south * share
        top = self._obstacle(to)
        if top is None:
            player.pos, body.goal = to, None if share == 1 else body.goal
        elif not body.rising:
            can_jump = top - y <= 1 and self._obstacle((to[0], top, to[2])) is None
            body.rising, body.goal = (JUMP, body.goal) if can_jump else (0.0, None)

    def _fall(self, player, body):
        x, y, z = player.pos
        if self._obstacle(player.pos) is not None:
            return  # they are inside a block
        rise = body.rising or -GRAVITY * DRAG
        steps = ceil(abs(rise) * 2)
        for _ in range(steps):
            top = self._obstacle((x, y + rise / steps, z))
            if top is not None and rise < 0:
                damage = ceil(body.fallen + y - top - HARMLESS_FALL - _SKIN)
                player.pos, body.rising, body.fallen = (x, float(top), z), 0.0, 0.0
                self._hurt(player, body, damage, "fall")
                return
            if top is not None:
                rise = 0
                break
            y += rise / steps
            body.fallen += max(0, -rise / steps)
        player.pos, body.rising = (x, y, z), (rise - GRAVITY) * DRAG

    def _breathe(self, player, body):
        x, y, z = player.pos
        feet, eye = (self.world.get((floor(x), floor(y + up), floor(z)))[0] for up in (0, EYE))
        if feet in (WATER, WATER + 1):
            body.fallen = 0.0
        if {feet, eye} & {LAVA, LAVA + 1}:
            self._hurt(player, body, 4, "lava")
        elif eye not in SEE_THROUGH:
            self._hurt(player, body, 1, "suffocation")

    def _hurt(self, player, body, damage, cause):
        if damage > 0 and self.lab.ticks >= body.safe_until:
            body.health, body.safe_until = body.health - damage, self.lab.ticks + SAFE_TICKS
            self.hurts.append((player.name, cause))

    def _obstacle(self, feet):
        """The top of the highest block that a body there would be in."""
        x, y, z = feet
        xs, zs = (
            range(floor(v - HALF_WIDTH + _SKIN), ceil(v + HALF_WIDTH - _SKIN)) for v in (x, z)
        )
        tops = []
        for pos in product(xs, range(floor(y) - 1, ceil(y + HEIGHT)), zs):
            id = self.world.get(pos)[0]
            top = pos[1] + (1.5 if id == FENCE else 1)
            if id not in NO_BODY and top > y + _SKIN:
                tops.append(top)
        return max(tops, default=None)

    def _flow(self, liquid):
        self._wet = {pos for pos in self._wet if self.world.get(pos)[0] in FLOWS}
        wet = [pos for pos in self._wet if self.world.get(pos)[0] == liquid]
        near = {(x + a, y, z + b) for x, y, z in wet for a, b in SIDES}
        cells = {*wet, *near, *[(x, y - 1, z) for x, y, z in wet]}
        for pos, level in [(pos, self._next_level(pos, liquid)) for pos in cells]:
            id, data = self.world.get(pos)
            if (id, data) == (liquid, 0) or not (id == liquid or id in WASHED_AWAY):
                continue
            if level:
                self.world.set(pos, liquid, level)
                self._wet.add(pos)
            elif id == liquid:
                self.world.set(pos, 0)

    def _next_level(self, pos, liquid):
        x, y, z = pos
        if self.world.get((x, y + 1, z))[0] == liquid:
            return FALLING
        levels = []
        for a, b in SIDES:
            id, level = self.world.get((x + a, y, z + b))
            under = self.world.get((x + a, y - 1, z + b))[0]
            if id == liquid and (level == 0 or under not in {*WASHED_AWAY, liquid}):
                levels.append(level % FALLING + FLOWS[liquid][0])
        return min(levels) if levels and min(levels) < FALLING else None


@asynccontextmanager
async def survival_server(kind=Juice):
    async with serve(kind, tick=0.05) as lab:
        yield Survival(lab)
