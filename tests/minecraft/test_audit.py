import pytest

from golem_mod.minecraft.audit import Audit
from golem_mod.minecraft.replies import Doubtful

ROW, FAR = [(x, 0, 0) for x in range(4)], [(0, 20, 40), (1, 20, 40)]


def audit_that_has_looked():
    found = []
    audit = Audit((0, 0, 0), ROW + FAR, {*ROW, *FAR}, found.extend)
    audit.ask().then([b"1,1,1,1", b"5,5"])
    assert len(found) == len(ROW + FAR)
    found.clear()
    return audit, found


def test_only_the_cells_that_differ_or_were_written_are_passed_on():
    audit, found = audit_that_has_looked()
    audit.wrote([FAR[1]])
    audit.ask().then([b"1,0,1,1", b"5,5"])
    assert found == [(ROW[1], 0), (FAR[1], 5)]
    audit.ask().then([b"1,0,1,1", b"5,5"])
    assert len(found) == 2


def test_a_change_beside_a_spoilt_answer_is_found_next_time():
    audit, found = audit_that_has_looked()
    with pytest.raises(Doubtful):
        audit.ask().then([b"1,0,1,1", b"5"])
    audit.ask().then([b"1,0,1,1", b"5,5"])
    assert found == [(ROW[1], 0)]
