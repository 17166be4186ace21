"""Craft Lab against replies recorded from the real RaspberryJuice 1.12.1 jar."""

import json
import re
from pathlib import Path

from tests.craftlab.client import Api

TRANSCRIPT = Path(__file__).with_name("raspberryjuice-transcript.jsonl")
FACES = {"UP": 1, "NORTH": 2}


def as_seen(lines):
    return [re.sub("§.", "", line) for line in lines]


async def set_up(lab, port, connections, step):
    match step:
        case ["spawn", *pos]:
            lab.spawn = tuple(pos)
        case ["connect", name]:
            connections[name] = await Api.open(port)
        case ["join", name]:
            lab.join(name)
        case ["quit", name]:
            lab.leave(lab.players[name])
        case ["chat", name, text]:
            lab.say(lab.players[name], text)
        case ["click", name, "right", item, pos, face]:
            lab.use(lab.players[name], tuple(pos), FACES[face], sword=item == "iron_sword")
        case _:
            assert step[2] == "left"  # Craft Lab has no left-click.


async def test_every_recorded_case_is_answered_as_the_plugin_answered_it(lab, port):
    lab.absolute = (100, 4, -200)
    connections = {}
    for case in map(json.loads, TRANSCRIPT.read_text(encoding="utf-8").splitlines()):
        for step in case.get("setup", []):
            await set_up(lab, port, connections, step)
        lab.chat.clear()
        assert await connections[case["conn"]].ask(*case["send"]) == case["reply"], case["case"]
        if "broadcast" in case:
            assert as_seen(lab.chat) == case["broadcast"], case["case"]
        if "sign" in case:
            pos = tuple(map(int, re.findall(r"-?\d+", case["send"][0])[:3]))
            assert as_seen(lab.world.signs[pos]) == case["sign"], case["case"]
    for api in connections.values():
        api.close()
