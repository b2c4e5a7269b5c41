#!/bin/sh
# Sets run.sh to start at every boot, until it has installed tablebox.
# cmdline.txt or firstrun.sh calls this: see tablebox/pi/card/hooks.py.
set -eu
root=${TABLEBOX_TEST_ROOT:-}
boot=$root/boot/firmware
unit=tablebox-first-boot.service

install -m 644 "$boot/tablebox-install/$unit" "$root/etc/systemd/system/$unit"
systemctl --no-reload enable "$unit"
sync # before our words go, so that a power cut leaves one way or the other to run.sh

words=' systemd\.run=/boot/firmware/tablebox-install/enable\.sh( systemd\.(run_|wants)\S+)* systemd\.unit=\S+'
if grep -qE "$words" "$boot/cmdline.txt"; then
    # The Pi cannot start without this file, and on FAT a power cut can lose one that is being
    # replaced. So it is changed where it lies: the firmware reads no further than the first line.
    line=$(sed -E "s#$words##" "$boot/cmdline.txt")
    printf '%s\n' "$line" | dd "of=$boot/cmdline.txt" conv=notrunc,fsync status=none
    truncate -s "$(printf '%s\n' "$line" | wc -c)" "$boot/cmdline.txt"
    sync "$boot/cmdline.txt"
fi

[ "${1:-}" = --later ] || systemctl start --no-block "$unit"
