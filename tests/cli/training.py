"""What `golem train --json` prints."""

import json

from tests.harness import golem


def _refuse(word):
    raise AssertionError(f"{word} is not a finite number")


async def trained(*arguments):
    code, output = await golem("train", *arguments, "--json")
    assert code == 0, output
    return json.loads(output.splitlines()[-1], parse_constant=_refuse)
