import re
import shutil
import subprocess

import pytest

from tablebox import paths
from tablebox.paths import (
    SERVICE_UNIT,  # before the shared fixture moves it
    shipped_folder,
)
from tablebox.pi import card_backup, copy_request, installation, power
from tablebox.pi.checks.service import GROUPS
from tests.pi.fakes import program, put

SHIPPED = shipped_folder("systemd")
UNITS = sorted(
    path.name
    for path in SHIPPED.glob("tablebox*")
    if path.suffix in (".service", ".path", ".socket")
)


def run(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


def keys(unit):
    return dict(re.findall(r"^(\w+)=(.*)$", (SHIPPED / unit).read_text(), re.MULTILINE))


def test_systemd_finds_nothing_to_say_against_the_units(tmp_path):
    for unit in UNITS:
        put(tmp_path, f"etc/systemd/system/{unit}", (SHIPPED / unit).read_text())
    for target in ("sysinit", "basic", "shutdown", "paths", "sockets"):
        put(tmp_path, f"etc/systemd/system/{target}.target", "[Unit]\nDefaultDependencies=no\n")
    for name in ("tablebox", "python"):
        program(tmp_path, f"opt/tablebox/current/bin/{name}", "")
    for name in ("chown", "rm", "sh"):
        program(tmp_path, f"bin/{name}", "")
    program(tmp_path, "usr/bin/flock", "")
    assert run("systemd-analyze", "verify", f"--root={tmp_path}", *UNITS) == (0, "")


def test_the_security_score_is_three_or_lower():
    _, said = run("systemd-analyze", "security", "--offline=true", str(SHIPPED / SERVICE_UNIT.name))
    assert float(re.search(r"exposure level for \S+ ([\d.]+)", said)[1]) <= 3.0


def test_no_hardening_shuts_out_the_pins_and_nothing_waits_for_a_network():
    service = keys("tablebox.service")
    harmful = {"PrivateDevices", "ProtectClock", "DeviceAllow", "ProcSubset", "PrivateUsers"}
    assert not {*harmful, "MemoryDenyWriteExecute"} & service.keys()
    assert not any("network" in value for value in service.values())


def test_the_units_and_the_code_name_the_same_places():
    service = keys("tablebox.service")
    assert service["ExecStart"] == f"{installation.CURRENT}/bin/tablebox play"
    assert installation.UNIT == SERVICE_UNIT
    assert service["User"] == installation.USER
    assert tuple(service["SupplementaryGroups"].split()) == GROUPS
    assert f"/var/lib/{service['StateDirectory']}" == str(paths.SERVICE_STORE)
    assert f"/run/{service['RuntimeDirectory']}" == str(paths.SERVICE_RUNTIME)
    assert service["WorkingDirectory"] == str(paths.SERVICE_RUNTIME)
    request = str(paths.SERVICE_RUNTIME / power.REQUEST)
    assert keys(service["Wants"].split()[0])["PathExists"] == request
    assert keys("tablebox-poweroff.service")["ExecStart"].endswith(request)


def test_the_units_for_backups_and_the_code_name_the_same_places():
    assert {"tablebox-backup.socket", "tablebox-restore.service"} <= {
        *keys("tablebox.service")["Wants"].split()
    }
    assert keys("tablebox-backup.socket")["ListenStream"] == copy_request.SOCKET
    restore = keys("tablebox-restore.service")
    for key in ("ExecCondition", "ConditionPathExistsGlob"):
        assert str(paths.SERVICE_CONFIG.with_name(card_backup.PATTERN)) in restore[key]
    for key in ("ExecCondition", "ConditionPathExists"):
        assert str(paths.SERVICE_STORE / card_backup.KNOWN) in restore[key]


def test_every_group_of_the_unit_is_made_where_it_is_missing(tmp_path):
    put(tmp_path, "etc/sysusers.d/tablebox.conf", (SHIPPED / "tablebox.sysusers").read_text())
    put(tmp_path, "etc/group", "video:x:44:\n")
    code, said = run("systemd-sysusers", f"--root={tmp_path}", "--dry-run")
    assert code == 0
    assert set(re.findall(r"Creating group '(\w+)'", said)) == {"tablebox", *GROUPS} - {"video"}
    assert "Creating user 'tablebox'" in said


def test_shellcheck_passes_the_scripts():
    assert run("shellcheck", *SHIPPED.rglob("*.sh")) == (0, "")
