"""infra/server/, checked by the tools that will read it. tests/browser/ plays through the Caddyfile."""

import os
import re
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


def install(folder, system="debian 12", backup='echo whole >"$2"'):
    """Runs a copy of the installer that has `folder` as its root, with stubs for the system's commands.

    Gives its outcome, and whether it went on to install.
    """
    script = re.sub(
        r"(?<![\w}])/(etc|opt|var|usr/local|usr/bin)/", rf"{folder}/\1/", (FILES / "install.sh").read_text()
    )
    name, _, version = system.partition(" ")
    files = {
        "install.sh": script,
        "etc/os-release": f'ID={name}\nVERSION_ID="{version}"\n',
        "var/lib/roundkeeper/roundkeeper.sqlite3": "",
        "var/backups/roundkeeper/older.json": "",
        "opt/roundkeeper/bin/roundkeeper": f"#!/bin/sh\n{backup}",
        "usr/bin/python3": f"#!/bin/sh\ntouch {folder}/installing; exit 9",
        "stubs/runuser": '#!/bin/sh\nshift 3; exec "$@"',
        **{f"stubs/{name}": "#!/bin/sh" for name in ("apt-get", "id", "useradd", "install", "systemctl")},
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)
    path = {"PATH": f"{folder}/stubs:{os.environ['PATH']}"}
    return run("sh", folder / "install.sh", "a.example", env=os.environ | path), (
        folder / "installing"
    ).exists()


@pytest.mark.parametrize("system", ["debian 12", "debian 13", "debian", "ubuntu 24.04"])
def test_the_installer_takes_a_system_that_is_new_enough(tmp_path, system):
    assert install(tmp_path, system)[1]


@pytest.mark.parametrize("system", ["debian 9", "debian 11", "ubuntu 22.04", "fedora 41"])
def test_the_installer_names_a_system_that_will_not_do(tmp_path, system):
    done, went_on = install(tmp_path, system)
    assert (done.returncode, went_on, system in done.stderr) == (2, False, True)


@pytest.mark.parametrize(("backup", "goes_on"), [("exit 1", False), ('echo rest >"$2"; exit 1', True)])
def test_an_upgrade_stops_if_its_backup_crashed_but_not_for_a_damaged_match(tmp_path, backup, goes_on):
    done, went_on = install(tmp_path, backup=backup)
    assert (went_on, "nothing was upgraded" in done.stderr) == (goes_on, not goes_on)


@pytest.mark.parametrize(("backup", "removed"), [('echo whole >"$2"', 3), ("exit 1", 0)])
def test_backups_from_before_upgrades_make_room_for_a_new_one(tmp_path, backup, removed):
    backups = tmp_path / "var/backups/roundkeeper"
    backups.mkdir(parents=True)
    old = [backups / f"before-upgrade-2020-01-0{day}T010000.backup" for day in range(1, 8)]
    for file in old:
        file.touch()
    install(tmp_path, backup=backup)
    assert [file for file in old if not file.exists()] == old[:removed]
    assert (backups / "older.json").exists()


def test_incomplete_backups_do_not_pile_up(home):
    backups = home / "backups"
    backups.mkdir()
    for day in range(1, 10):
        (backups / f"2020-01-0{day}T010000.incomplete").touch()
    with manual_stack(data=home / "data") as stack:
        stack.operator.table.update(Played(stack).id, "match", {"body": b"broken"})
        assert run(home / "bin/roundkeeper-nightly", home / "data", backups).returncode == 1
    names = sorted(file.name for file in backups.iterdir())
    assert (len(names), names[0]) == (3, "2020-01-08T010000.incomplete")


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
