"""`golem train next-word`."""

import json

import pytest

from tests.harness import golem
from tests.lessons.storyteller import STARTER

# Its scores would have to depend on both remembered words at once.
TWISTY = "a x yes\nb y yes\na y no\nb x no\n"


async def test_the_terminal_tells_ten_sentences_that_a_seed_repeats():
    runs = [await golem("train", "next-word", "--json", "--seed", seed) for seed in (1, 1, 2)]
    first, again, other = (json.loads(output) for _, output in runs)
    assert (first["outcome"], len(first["steps"]), len(first["sentences"])) == ("converged", 45, 10)
    assert first["sentences"] == again["sentences"] != other["sentences"]
    assert set(" ".join(first["sentences"]).split()) <= set(STARTER.split())
    assert first["weights"]["pigs>eat"] > 0 > first["weights"]["pigs>wheat"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
async def test_the_terminal_reads_a_text_as_people_save_it(tmp_path, encoding):
    file = tmp_path / "story.txt"
    file.write_bytes("Zoë likes cats.\r\n\r\n  Cats like Zoë!\r\n".encode(encoding))
    _, output = await golem("train", "next-word", "--data", file, "--json")
    words = {name.partition(">")[0] for name in json.loads(output)["weights"]}
    assert words == {".", "zoë", "likes", "cats", "like"}


@pytest.mark.parametrize(
    ("content", "options", "code", "said"),
    [
        (TWISTY.encode(), ["--memory", 2], 0, "Levelled off"),
        (b"\n...\n", [], 1, "no words"),
        (" ".join(map(str, range(41))).encode(), [], 1, "41 different words"),
        (b"{\\rtf1 cats}", [], 1, "not plain text"),
        (b"cats purr", ["--memory", 3], 1, "1 word or 2"),
        (STARTER.encode(), ["--steps", 100_000], 1, "0 to 13,850 steps"),
    ],
)
async def test_the_terminal_says_why_it_stops(tmp_path, content, options, code, said):
    (tmp_path / "story.txt").write_bytes(content)
    result, output = await golem("train", "next-word", "--data", tmp_path / "story.txt", *options)
    assert result == code and said in " ".join(output.split())
