#!/bin/sh
# Runs in a throwaway chroot. Leaves lgpio in /out, and in /out/amd64 and /out/arm64 a kernel, its
# modules and an initrd.
set -eu
cd /build
dpkg --add-architecture arm64
apt-get update
image=$(apt-cache depends linux-image-amd64 | sed -n 's/.*Depends: linux-image-//p')
series=$(echo "$image" | cut -d . -f 1,2)
apt-get install -y --no-install-recommends cpio gcc gcc-aarch64-linux-gnu libc6-dev make xz-utils \
    python3-dev python3-setuptools swig "linux-headers-$image"

# Debian builds neither the GPIO simulator nor the interrupt simulator that it needs.
apt-get download "linux-source-$series"
dpkg-deb -x linux-source-*.deb source
mkdir modules
tar -C modules -xf source/usr/src/linux-source-*.tar.xz --strip-components=3 --occurrence=1 \
    "linux-source-$series/drivers/gpio/gpio-sim.c" "linux-source-$series/kernel/irq/irq_sim.c"
# A module may not call irq_to_desc.
sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' modules/irq_sim.c
printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>modules/irq_sim.c
cp board.c modules
echo 'obj-m := irq_sim.o gpio-sim.o board.o' >modules/Kbuild

build_for() (
    version=${image%-amd64}-$1
    out=/out/$1
    modules=$out/root/usr/lib/modules/$version
    mkdir -p "$1" "$out/root/usr/lib/modules"
    cd "$1"
    # Unpacked and not installed, since installing would build an initrd for real hardware.
    apt-get download "linux-image-$version:$1" "linux-headers-$version:$1" "busybox-static:$1"
    dpkg-deb -x linux-image-*.deb image
    dpkg-deb -x busybox-static*.deb image
    dpkg-deb --fsys-tarfile linux-headers-*.deb | tar -C / -x ./usr/src
    mv "image/usr/lib/modules/$version" "$modules"
    cp "image/boot/vmlinuz-$version" "$out/vmlinuz"

    cp -r ../modules .
    make -C "/usr/src/linux-headers-$version" "M=$PWD/modules" modules
    mkdir "$modules/extra"
    cp modules/*.ko "$modules/extra"
    depmod -b "$out/root/usr" "$version"

    mkdir -p initrd/bin initrd/dev initrd/root
    cp image/usr/bin/busybox initrd/bin
    install -m 755 ../init initrd/init
    modprobe -d "$out/root/usr" -S "$version" --show-depends -a virtio_pci virtio_blk ext4 |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }' | while read -r path; do
        xz -dc "$path" >"initrd/$(basename "$path" .xz)"
        basename "$path" .xz >>initrd/modules
    done
    (cd initrd && find . | cpio -o -H newc) >"$out/initrd"
)
build_for amd64
build_for arm64

tar -xf lgpio-*.tar.gz
(cd lgpio-*/ && PYPI=1 python3 setup.py build --build-lib /build/deb/usr/lib/python3/dist-packages)
mkdir deb/DEBIAN
cat >deb/DEBIAN/control <<END
Package: python3-lgpio
Version: 0.2.2
Architecture: amd64
Maintainer: nobody
Description: lgpio from PyPI, under the name that Raspberry Pi OS gives it
END
dpkg-deb --build deb /out/python3-lgpio.deb
