import errno
import os
import subprocess
from types import SimpleNamespace

import pytest

from tablebox import cli
from tablebox.config import settings_file
from tablebox.config.settings import Settings
from tablebox.errors import BadInput
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.pi import board, installation, steps
from tests.pi.fakes import CONFIG, STOCK_CONFIG, fresh_pi, put, snapshot

SETTINGS = "boot/firmware/tablebox.toml"
BACKUP = "boot/firmware/config-before-tablebox.txt"


@pytest.fixture
def root(tmp_path):
    return fresh_pi(tmp_path / "pi")


@pytest.fixture(autouse=True)
def commands(monkeypatch):
    """No test here runs a program: each is noted, and fails if it is in `failing`."""
    noted = SimpleNamespace(ran=[], failing=set())

    def run(command, **_):
        noted.ran.append(" ".join(command))
        return SimpleNamespace(returncode=noted.ran[-1] in noted.failing)

    monkeypatch.setattr(subprocess, "run", run)
    return noted


def tablebox(command, root, *flags):
    return cli.main([command, "--root", str(root), *flags])


def live_plan(root, release):
    venv = put(root, f"opt/tablebox/releases/{release}/bin/tablebox").parents[1]
    return installation.install(installation.Target(root, live=True), venv, i2s_speaker=None)


def install_live(root, release):
    steps.carry_out(live_plan(root, release), dry_run=False)


def reboot(root):
    (root / "run/tablebox-restart-needed").unlink()


def releases(root):
    return sorted(path.name for path in (root / "opt/tablebox/releases").iterdir())


def test_install_under_a_root_writes_the_files_and_runs_nothing(root, commands):
    assert tablebox("install", root) == 0
    assert "dtparam=spi=on" in (root / CONFIG).read_text().splitlines()
    assert (root / BACKUP).read_text() == STOCK_CONFIG
    assert settings_file.read(root / SETTINGS, SETTING_KEYS) == Settings()
    enabled = root / "etc/systemd/system/multi-user.target.wants/tablebox.service"
    assert "Type=notify" in (root / enabled.readlink().relative_to("/")).read_text()
    assert commands.ran == []


def test_an_empty_folder_will_do_for_a_root(tmp_path):
    assert tablebox("install", tmp_path / "new") == 0
    assert (tmp_path / "new" / CONFIG).is_file()


def test_a_second_install_and_a_dry_run_change_nothing(root, capsys):
    before = snapshot(root)
    assert tablebox("install", root, "--dry-run") == 0
    assert f"would write {root / CONFIG}" in capsys.readouterr().out
    assert snapshot(root) == before
    tablebox("install", root)
    before = snapshot(root)
    assert tablebox("install", root) == tablebox("uninstall", root, "--dry-run") == 0
    assert "Nothing to change" in capsys.readouterr().out
    assert snapshot(root) == before


def test_the_speaker_is_remembered_and_the_first_backup_is_kept(root):
    tablebox("install", root, "--i2s-speaker")
    tablebox("install", root)
    assert "dtoverlay=max98357a,no-sdmode" in (root / CONFIG).read_text()
    tablebox("install", root, "--no-i2s-speaker")
    assert "max98357a" not in (root / CONFIG).read_text()
    assert (root / BACKUP).read_text() == STOCK_CONFIG


def test_uninstall_leaves_only_the_games_the_settings_and_config_txt_as_it_was(root):
    original = b"# caf\xe9\r\ndtparam=audio=on\r\n"
    (root / CONFIG).write_bytes(original)
    kept = [put(root, SETTINGS, 'language = "fi"'), put(root, "var/lib/tablebox/games", "won")]
    before = snapshot(root)
    put(root, "opt/tablebox/releases/a/bin/tablebox")
    assert tablebox("install", root) == tablebox("uninstall", root) == 0
    assert snapshot(root).keys() == before.keys()
    assert [path.read_text() for path in kept] == ['language = "fi"', "won"]
    assert (root / CONFIG).read_bytes() == original
    assert tablebox("uninstall", root) == 0


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("ends_with_one", [False, True])
def test_config_txt_comes_back_from_under_the_first_releases_block(
    root, upgraded, newline, ends_with_one
):
    original = f"a=1{newline}b=2{newline * ends_with_one}".encode()
    block = "# BEGIN tablebox\n[all]\ndtparam=spi=on\ndtoverlay=gpio-shutdown\n# END tablebox\n"
    (root / CONFIG).write_bytes(f"a=1\nb=2\n{block}".replace("\n", newline).encode())
    (root / BACKUP).write_bytes(original)
    if upgraded:
        assert tablebox("install", root) == 0
        (root / BACKUP).unlink()
    assert tablebox("uninstall", root) == 0
    assert (root / CONFIG).read_bytes() == original
    assert not (root / BACKUP).exists()


def test_a_mistake_in_the_settings_does_not_stop_an_install_or_cost_a_pin(root):
    put(root, SETTINGS, "pins.seat8 = 12")
    assert tablebox("install", root) == 0
    assert "dtoverlay=pwm" not in (root / CONFIG).read_text()


def test_a_config_txt_in_utf_16_is_refused_and_left_alone(root, capsys):
    (root / CONFIG).write_text(STOCK_CONFIG, encoding="utf-16")
    before = snapshot(root)
    assert tablebox("install", root) == 2
    assert "save it as UTF-8" in capsys.readouterr().err
    assert snapshot(root) == before


def test_cloud_init_is_switched_off_only_once_it_has_done_its_work(root):
    off = root / "etc/cloud/cloud-init.disabled"
    tablebox("install", root)
    assert not off.exists()
    put(root, "var/lib/cloud/instances/nocloud/boot-finished")
    tablebox("install", root)
    assert off.exists()
    tablebox("uninstall", root)
    assert not off.exists()


@pytest.mark.parametrize("from_card", [False, True])
def test_only_a_prepared_cards_timers_log_and_swap_are_changed_and_uninstall_undoes_it(
    root, from_card
):
    if from_card:
        put(root, "boot/firmware/tablebox-install/run.sh")
    assert tablebox("install", root) == 0
    folders = {path.parent.name for path in root.rglob("tablebox.conf")}
    assert ({"timer.d", "journald.conf.d", "swap.conf.d"} <= folders) == from_card
    assert (folders == {"sysusers.d"}) != from_card
    assert tablebox("uninstall", root) == 0
    assert list(root.rglob("tablebox.conf")) == []


def test_cloud_init_stays_off_if_the_owner_switched_it_off(root):
    put(root, "var/lib/cloud/instances/nocloud/boot-finished")
    off = put(root, "etc/cloud/cloud-init.disabled")
    assert tablebox("install", root) == tablebox("uninstall", root) == 0
    assert off.exists()


def test_the_service_can_read_the_files_whatever_the_umask_and_fat_needs_no_chmod(
    root, monkeypatch
):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "chmod", refuse)
    umask = os.umask(0o077)
    try:
        assert tablebox("install", root) == 0
    finally:
        os.umask(umask)
    assert (root / SETTINGS).stat().st_mode & 0o777 == 0o644
    assert not any(path.is_symlink() for path in (root / "boot").rglob("*"))


def test_a_full_boot_partition_is_named_and_config_txt_is_unharmed(root, monkeypatch, capsys):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    before = snapshot(root)
    assert tablebox("install", root) == 2
    assert f"{root / BACKUP}: No space left" in capsys.readouterr().err
    assert snapshot(root) == before


def test_a_system_with_the_old_boot_folder_is_refused(tmp_path, capsys):
    put(tmp_path, "boot/config.txt")
    assert tablebox("install", tmp_path) == 2
    assert "Bookworm or newer" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("model", "user", "reason"), [(None, 0, "not a Raspberry Pi"), ("Raspberry Pi 5", 1000, "sudo")]
)
def test_the_running_system_is_changed_only_on_a_pi_and_by_root(monkeypatch, model, user, reason):
    monkeypatch.setattr(board, "model", lambda: model)
    monkeypatch.setattr(os, "geteuid", lambda: user)
    with pytest.raises(BadInput, match=reason), installation.opened(None, dry_run=False):
        pass


def test_the_service_is_never_pointed_at_a_users_own_venv(root, monkeypatch, capsys):
    target = installation.Target(root, live=True)
    monkeypatch.setattr(installation, "Target", lambda *_, **__: target)
    assert tablebox("install", root) == 2
    assert "systemd/install.sh" in capsys.readouterr().err


def test_a_first_install_waits_for_the_reboot_and_an_upgrade_restarts(root, commands):
    install_live(root, "old")
    assert commands.ran == [
        "systemd-sysusers /etc/sysusers.d/tablebox.conf",
        "udevadm control --reload",
        "udevadm trigger --settle -sgpio -sspidev -spwm -sleds",
        "systemctl daemon-reload",
        "systemctl try-restart tablebox",
    ]
    assert live_plan(root, "old") == []
    reboot(root)
    install_live(root, "new")
    assert commands.ran[-1] == "systemctl restart tablebox"
    assert (root / "opt/tablebox/current").resolve().name == "new"
    assert releases(root) == ["new"]


def test_the_old_version_stays_until_the_new_one_has_started(root, commands):
    install_live(root, "old")
    reboot(root)
    commands.failing.add("systemctl restart tablebox")
    with pytest.raises(BadInput, match="journalctl"):
        install_live(root, "new")
    assert releases(root) == ["new", "old"]


def test_an_install_cut_short_after_any_step_is_finished_by_the_next(tmp_path, commands):
    def outcome(root):
        files = {path.relative_to(root): path for path in snapshot(root)}
        return {n: p.readlink() if p.is_symlink() else p.read_bytes() for n, p in files.items()}

    whole = fresh_pi(tmp_path / "whole")
    length = len(live_plan(whole, "a"))
    install_live(whole, "a")
    for cut in range(length):
        root = fresh_pi(tmp_path / str(cut))
        steps.carry_out(live_plan(root, "a")[:cut], dry_run=False)
        commands.ran.clear()
        install_live(root, "a")
        assert outcome(root) == outcome(whole)
        assert len(commands.ran) == 5


def test_uninstall_stops_the_service_before_it_takes_anything_away(root):
    install_live(root, "a")
    plan = installation.uninstall(installation.Target(root, live=True))
    assert plan[0].words == "run systemctl stop tablebox.service"
    assert plan[-1].words == f"remove {root}/opt/tablebox"
