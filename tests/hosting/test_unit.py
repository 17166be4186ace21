import shutil
import subprocess
import sysconfig
from importlib.resources import files

import pytest

UNIT = (files("golem_mod.server") / "training-golem.service").read_text()


def test_the_unit_starts_a_class_as_an_ordinary_user():
    assert "\nUser=golem\n" in UNIT
    assert "/golem play --stations 32 --lan --no-browser\n" in UNIT


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "training-golem.service"
    unit.write_text(UNIT.replace("/opt/training-golem/bin", sysconfig.get_path("scripts")))
    check = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    # A misspelt setting is only a warning, which names the unit.
    assert check.returncode == 0 and unit.name not in check.stderr, check.stderr
