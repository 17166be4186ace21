"""A page that embeds the world beside controls of its own, and a desk to put in that world."""

import json

from aiohttp import web

from golem_mod import words

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Embedded</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="/lab/static/icon.svg"><link rel="stylesheet" href="/lab/static/lab.css">
<script type="module" src="/embedded.js"></script>
<main><div id="world"></div><h1>Embedded</h1>
<label><input type="radio" name="tab">Story</label>
<label><input type="radio" name="tab">Maths</label>
<button>Press</button><label>Name<input></label><label>Note<textarea></textarea></label></main>
"""
SCRIPT = """
import { startWorld } from "/lab/static/main.js";
const [container, query] = [document.getElementById("world"), new URLSearchParams(location.search)];
document.body.style.margin = 0;
container.style.height = `${query.get("height") ?? 360}px`;
window.world = startWorld(container, { texts: %s });
"""

# A player at the spawn who faces north sees these five blocks away.
DESK_LEVERS = [(x, 1, -5) for x in range(-5, 6)]
DESK = [
    line
    for x, y, z in DESK_LEVERS
    for line in (
        f"world.setBlock({x},0,{z},251,{x + 6})",
        f"world.setBlock({x},{y},{z},69,{5 + x % 2})",
        f"world.setSign({x},0,{z + 1},68,3,§lLEVER {x}, , , )",
    )
]


def board(x, z, lines):
    """The commands for a pillar with these lines on its south face, from y = 2 up."""
    top = 1 + len(lines) // 4
    yield f"world.setBlocks({x},0,{z - 1},{x},{top},{z - 1},17)"
    for start in range(0, len(lines), 4):
        yield f"world.setSign({x},{top - start // 4},{z},68,3,{','.join(lines[start : start + 4])})"


def add_embedding_page(app):
    script = SCRIPT % json.dumps(words.ENGLISH.scope("lab"))

    async def page(request):
        return web.Response(text=PAGE, content_type="text/html")

    async def module(request):
        return web.Response(text=script, content_type="text/javascript")

    app.add_routes([web.get("/", page), web.get("/embedded.js", module)])
