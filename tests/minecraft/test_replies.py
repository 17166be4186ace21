import pytest
from hypothesis import given
from hypothesis import strategies as st

from golem_mod.errors import GolemError
from golem_mod.minecraft import replies
from golem_mod.minecraft.connect import Address
from golem_mod.minecraft.kinds import JUICE, PI

pieces = st.sampled_from([b",", b"|", b"-", b"Fail", b"nan", b"1e999", b"69", b"9" * 5000, b"_"])
lines = st.lists(pieces | st.binary(max_size=3), max_size=8).map(b"".join)


@given(lines)
def test_a_reply_is_read_as_numbers_or_doubted(line):
    for read, shape in ((replies.integer, int), (replies.block, tuple), (replies.players, list)):
        try:
            assert isinstance(read(line), shape)
        except replies.Doubtful as doubt:
            assert doubt.args[0] in line
    assert all(abs(value) < 1e9 for value in replies.point(line) or ())
    assert all(isinstance(hit.entityId, int) for hit in replies.hits(line))


@given(st.lists(st.tuples(*[st.integers(-(10**6), 10**6)] * 5)))
def test_hits_are_read_back_as_sent(hits):
    line = "|".join(",".join(map(str, hit)) for hit in hits).encode()
    assert [(*hit.pos, hit.face, hit.entityId) for hit in replies.hits(line)] == hits


@given(st.text())
def test_text_never_breaks_its_line(text):
    assert len(f"x{JUICE.text(text)}x".splitlines()) == 1 and PI.text(text).isascii()


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("pi.local", ("pi.local", 4711)),
        (" 10.0.0.2:99 ", ("10.0.0.2", 99)),
        ("[::1]", ("::1", 4711)),
    ],
)
def test_an_address_has_the_usual_port_unless_it_names_one(text, address):
    assert Address.parse(text) == address


@pytest.mark.parametrize("text", ["", "a:b", "a:0", "a:99999", "http://a", "a..b"])
def test_a_bad_address_is_explained(text):
    with pytest.raises(GolemError, match="Write it like"):
        Address.parse(text)
