#!/bin/sh
# Makes the guest look like a Pi, early in each boot.
set -eu
modprobe -a board gpio-sim
# The ARM guest has a device tree of QEMU's. On x86 the module `board` has made one.
if [ "$(uname -m)" = aarch64 ]; then
    tree=/sys/firmware/devicetree/base
    mount -t tmpfs -o mode=755 tree $tree
    mkdir $tree/system
    printf 'Raspberry Pi 4 Model B Rev 1.4\0' >$tree/model
    printf '\0\300\61\24' >$tree/system/linux,revision
fi
chip() {
    mkdir -p "/sys/kernel/config/gpio-sim/$1/bank"
    echo "$2" >"/sys/kernel/config/gpio-sim/$1/bank/label"
    echo "$3" >"/sys/kernel/config/gpio-sim/$1/bank/num_lines"
    echo 1 >"/sys/kernel/config/gpio-sim/$1/live"
}
# The header comes second, so that only a search by label finds it.
chip expander raspberrypi-exp-gpio 8
chip header pinctrl-bcm2711 58
