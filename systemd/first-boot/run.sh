#!/bin/sh
# Installs tablebox from the boot drive, and shows the progress on the Pi's screen.
# If it fails it leaves a note on that drive, and tablebox-first-boot.service runs it at the next boot.
set -u
root=${TABLEBOX_TEST_ROOT:-}
boot=$root/boot/firmware
folder=$boot/tablebox-install
note=$boot/tablebox-install-failed.txt
log=$root/var/log/tablebox-install.log
exit_code=$root/run/tablebox-install.exit
console=9 # one of our own: the login prompts have 1 to 6, and the wizard that asks for a user has 8
unit=tablebox-first-boot.service
no_network=75 # install.sh's exit code for that
began=$(cut -d . -f 1 /proc/uptime) # the wall clock may jump

# Brings our console to the front, clears it, and writes each argument as a line.
show() {
    {
        printf '\033[12;%s]\033[H\033[J\n\n' "$console"
        printf '%s\n' "$@" | fold -s -w 72 | sed 's/^/    /'
    } >"$root/dev/tty$console"
}

show_progress() {
    seconds=$(($(cut -d . -f 1 /proc/uptime) - began))
    show "Installing tablebox. Leave the power on." "" \
        "$(sed -n 's/^== //p' "$log" | sed '$!s/^/[done] /; $s/^/[....] /')" "" \
        "$((seconds / 60)) min $((seconds % 60)) s so far. The game will start by itself."
}

write_note() {
    ! grep -qsxF "What went wrong: $1." "$note" || return 0
    cat >"$note" <<NOTE
tablebox could not be installed.

What went wrong: $1.

The Pi tries again each time it is switched on, and deletes this note when it succeeds.

The end of the log, for whoever helps you:

$(tail -n 40 "$log")
NOTE
    sync "$note"
}

# Runs install.sh and shows its progress. Sets $code, and $cause if it has failed.
try_to_install() {
    rm -f "$exit_code"
    : >"$log"
    {
        sh "$folder/install.sh" >>"$log" 2>&1
        echo $? >"$exit_code"
    } &
    while [ ! -s "$exit_code" ] && kill -0 $! 2>/dev/null; do
        show_progress
        sleep 2
    done
    code=$(cat "$exit_code")
    # The script's own message, without the parts that are meant for someone at a terminal.
    cause=$(sed -n 's/^tablebox: //p' "$log" | head -n 1 |
        sed -E 's/, so the box is as it was//; s/,? (then|and) run this again$//')
    cause=${cause:-the install script stopped with an error}
}

# The wizard would wait for an answer for ever, and hold up cloud-init. Given a file, it asks nothing.
[ -e "$boot/userconf" ] || [ -e "$boot/userconf.txt" ] || systemctl stop --no-block 'userconfig.*'

: >"$log"
write_note "the Pi was switched off before the install had finished"
try_to_install
while [ "$code" = "$no_network" ]; do
    write_note "$cause"
    show "tablebox is not installed yet." "" "What went wrong: $cause." "" \
        "The Pi keeps trying for as long as it is on."
    sleep 30
    try_to_install
done
if [ "$code" != 0 ]; then
    write_note "$cause"
    show "tablebox could not be installed." "" "What went wrong: $cause." "" \
        "To try again, switch the Pi off and on." \
        "To read more, put the card in a computer and open ${note##*/}."
    exit 1
fi
rm -f "$note"
sync

# The game is usually running by now. cloud-init may still be applying what Imager set, and only
# when it is done can `tablebox install` switch it off for later boots.
if [ -e "$root/run/cloud-init/enabled" ]; then
    show "tablebox is installed. Raspberry Pi OS is still setting itself up."
    for _ in $(seq 300); do
        [ ! -e "$root/run/cloud-init/result.json" ] || break
        sleep 2
    done
    "$root/opt/tablebox/current/bin/tablebox" install ${root:+--root "$root"} >>"$log" 2>&1
fi

# The unit goes first, so that a power cut never leaves it half a folder to install from.
systemctl --no-reload disable "$unit"
rm -f "$root/etc/systemd/system/$unit"
sync
rm -rf "$folder"
sync
if [ -e "$root/run/tablebox-restart-needed" ]; then
    show "tablebox is installed. The Pi is restarting into the game."
    systemctl reboot
else
    # These take up the files of systemd/quiet, as they would at a restart.
    systemctl try-restart --no-block '*.timer' 'cron.*' 'dphys-swapfile.*' 'systemd-timesyncd.*'
    journalctl --relinquish-var
    printf '\033[12;1]' >"$root/dev/tty$console" # the login prompt, behind the game
fi
