"""infra/server/, checked by the tools that will read it. tests/browser/ plays through the Caddyfile."""

import os
import shutil
import subprocess
import sys

import pytest

from infra.template import ROOT
from tests.support.caddy import CADDYFILE
from tests.support.matches import Played
from tests.support.stack import COMMAND, manual_stack

FILES = ROOT / "infra/server"


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


@pytest.fixture
def home(tmp_path):
    """As install.sh leaves /opt/roundkeeper."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/roundkeeper").symlink_to(COMMAND)
    shutil.copy(FILES / "roundkeeper-nightly", tmp_path / "bin")
    return tmp_path


def test_caddy_accepts_its_file(tmp_path):
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    done = run("caddy", "validate", "--config", CADDYFILE, env=os.environ | homes)
    assert done.returncode == 0, done.stderr
    assert run("caddy", "fmt", CADDYFILE).stdout == CADDYFILE.read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
def test_systemd_accepts_the_units(home):
    units = [home / unit.name for unit in FILES.iterdir() if unit.suffix in (".service", ".timer")]
    for unit in units:
        unit.write_text((FILES / unit.name).read_text().replace("/opt/roundkeeper", str(home)))
    done = run("systemd-analyze", "verify", *units)
    assert (len(units), done.returncode, "roundkeeper" in done.stderr) == (3, 0, False), done.stderr


@pytest.mark.parametrize("domain", ["", "https://igry.example.org", "a/b"])
def test_the_installer_touches_nothing_without_a_domain(domain):
    done = run("sh", FILES / "install.sh", domain)
    assert (done.returncode, "domain" in done.stderr) == (2, True)


@pytest.mark.parametrize("is_damaged", [False, True])
def test_old_backups_make_room_only_for_a_good_one(home, is_damaged):
    backups = home / "backups"
    backups.mkdir()
    old = {f"2020-01-{day:02}T010000.json" for day in range(1, 15)}
    for name in old:
        (backups / name).touch()
    with manual_stack(data=home / "data") as stack:
        match = Played(stack)
        if is_damaged:
            stack.operator.table.update(match.id, "match", {"body": b"broken"})
        done = run(home / "bin/roundkeeper-nightly", home / "data", backups)
    names = {file.name for file in backups.iterdir()}
    (new,) = names - old
    expected = (1, "incomplete", set()) if is_damaged else (0, "json", {min(old)})
    assert (done.returncode, new.rpartition(".")[2], old - names) == expected
