"""Measure the installed product, and print each figure beside its target and its baseline.

It exits with 1 if a target is missed or a row fails.
"""

import argparse
import asyncio
import platform
import sys
import traceback

import psutil

from golem_mod.minecraft.connect import Address
from tests.benchmarks import blocks, latency, load, starting
from tests.benchmarks.figures import show

ROWS = {
    "flips": latency.flips,
    "disturbed": latency.disturbed,
    "build": blocks.build,
    "read": blocks.read,
    "controller": load.controller,
    "lab": load.lab,
    "idle": load.idle,
    "scale": load.scale,
    "commands": starting.commands,
    "set-blocks": blocks.set_blocks,
    "view": starting.view,
}
NEED_PLAYERS = {"flips", "disturbed", "controller", "scale"}


def parse():
    parser = argparse.ArgumentParser(
        prog="python -m tests.benchmarks",
        description=__doc__,
        epilog="rows:\n" + "\n".join(f"  {name:12}{row.__doc__}" for name, row in ROWS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="the rows to measure (default: all)")
    add("--server", type=Address.parse, metavar="HOST:PORT", help="a Pi API with nobody online")
    add("--player-command", metavar="COMMAND", help="brings that server's players: see players.py")
    add("--seconds", type=float, default=10, help="how long each load lasts (default: 10)")
    options = parser.parse_args()
    if unknown := set(options.rows) - ROWS.keys():
        parser.error(f"no such row: {', '.join(unknown)}. Choose from {', '.join(ROWS)}.")
    return options


async def main(options):
    print(
        f"{options.server or 'Craft Lab'}, Python {platform.python_version()}, "
        f"{psutil.cpu_count()} {platform.machine()} cores, {psutil.cpu_percent(0.5):.0f}% in use"
    )
    rows, failed = [], []
    for name in options.rows or ROWS:
        print(f"Measuring {name}...", file=sys.stderr)
        if name in NEED_PLAYERS and options.server and not options.player_command:
            print("  skipped: it needs --player-command", file=sys.stderr)
            continue
        try:
            rows.append([figure async for figure in ROWS[name](options)])
        except Exception:  # the other rows are still worth having
            traceback.print_exc()
            failed.append(name)
    show(rows)
    if failed:
        sys.exit(f"Rows that failed: {', '.join(failed)}")
    sys.exit(any(figure.met is False for figures in rows for figure in figures))


if __name__ == "__main__":
    asyncio.run(main(parse()))
