"""Debian 13 under QEMU: its own kernel, systemd, cgroup v2 and engines, and no network.

The disk is kept between runs, until the sandbox's image changes. Sokol's own folder is shared.
"""

import shlex
import subprocess
from contextlib import contextmanager

from tests.platforms.tools import FOLDER, ROOT, UV, debian, download, once, run

PACKAGES = """linux-image-amd64 systemd-sysv libpam-systemd dbus-user-session udev kmod mount
qemu-system-x86 docker.io docker-cli apparmor podman crun uidmap
bubblewrap libseccomp2 python3 python3-numpy golang-go gcc g++"""
FILES = {
    "etc/fstab": "/dev/vda / ext4 defaults\nsokol /sokol 9p ro,trans=virtio,cache=loose\n",
    "etc/profile.d/sokol.sh": """export LANG=C.UTF-8 PYTHONPATH=/sokol:/opt/dependencies
export PYTHONPYCACHEPREFIX=~/.cache/python
sokol() { python3 -c 'from checker.cli import main; main()' "$@"; }
""",
    "etc/systemd/system/shell.service": """[Unit]
After=multi-user.target
[Service]
ExecStart=sh -c 'exec sh <>/dev/virtio-ports/shell >&0 2>&0'
Restart=on-failure
RestartSec=1
""",
}
# Bubblewrap would forbid the setuid programs that rootless Podman needs.
ENTER = """mount --bind "$1" "$1"; cd "$1"
mount -t proc proc proc; mount -t tmpfs -o mode=755 run run
mount --rbind /dev dev; mount --rbind /sys sys
mkdir -p sokol old; mount --bind -o ro "$2" sokol; mount --bind "$3" mnt
pivot_root . old; umount -l old; shift 3; exec "$@" """
# Under emulation, compiling Go's library and loading the image would take an hour.
PREPARE = """id student || useradd --create-home --groups docker student
systemctl add-wants graphical.target shell.service
systemctl disable docker.service containerd.service  # its socket starts it when it is needed
rm -rf /var/lib/docker /home/student/.local
dockerd --bridge=none --iptables=false &
timeout 120 sh -c 'until docker info; do sleep 1; done'
docker load </mnt/image.tar
kill $!; wait
install -d -o student /run/user/1000
runuser -l student -c 'set -e
XDG_RUNTIME_DIR=/run/user/1000 podman load
rm ~/.local/share/containers/storage/db.sql  # it remembers that there was no systemd
python3 -m compileall -q /sokol/sandbox /sokol/checker/judge
sokol doctor --sandbox bubblewrap' </mnt/image.tar"""
END = "The command ended with"


def inside(root, folder, *words):
    """A program of the guest's, run by this machine's kernel with `folder` as /mnt."""
    apart = ["unshare", "--mount", "--net", "--pid", "--kill-child"]
    return list(map(str, [*apart, "sh", "-ec", ENTER, "sh", root, ROOT, folder, *words]))


def make_disk(root, folder, image):
    for name, text in FILES.items():
        (root / name).write_text(text, encoding="utf-8")
    wanted = ["-r", ROOT / "pyproject.toml", "-c", ROOT / "constraints.txt"]
    target = ["--python-version=3.13", "--link-mode=copy", "--target", root / "opt/dependencies"]
    download(UV, "pip", "install", *target, *wanted)
    folder.mkdir()
    run("docker", "save", "--output", folder / "image.tar", image)
    run(*inside(root, folder, "sh", "-ec", PREPARE))
    (folder / "image.tar").unlink()
    run("mke2fs", "-t", "ext4", "-d", root, folder / "disk", "12G")


class Guest:
    def __init__(self, qemu):
        self._qemu = qemu

    def run(self, script):
        """As an ordinary user who has signed in. Returns all that it printed."""
        command = f"runuser -l student -c {shlex.quote(script)} </dev/null; echo {END} $?"
        print(command, file=self._qemu.stdin, flush=True)
        printed = ""
        for line in self._qemu.stdout:
            print(line, end="", flush=True)
            printed += line
            if END in line:
                assert line.endswith(" 0\n"), printed
                return printed
        raise AssertionError(f"The guest stopped. See {FOLDER}/guest-*/console.")


@contextmanager
def booted(image):
    root = debian("guest", *PACKAGES.split())
    with once(f"guest-{image.partition(':')[2]}") as (folder, needed):
        if needed:
            make_disk(root, folder, image)
    # With -icount the guest's clock counts instructions, so slow emulation passes no time limit.
    options = """-nodefaults -display none -nic none -no-reboot -cpu max -m 3G -icount shift=0
    -kernel /vmlinuz -initrd /initrd.img -append 'root=/dev/vda console=ttyS0 mitigations=off'
    -serial file:/mnt/console
    -drive file=/mnt/disk,format=raw,if=virtio,cache=unsafe
    -virtfs local,path=/sokol,mount_tag=sokol,security_model=none,readonly=on,multidevs=remap
    -chardev stdio,id=shell -device virtio-serial -device virtserialport,chardev=shell,name=shell"""
    emulator = ["timeout", "3h", "nice", "-n", "10", "qemu-system-x86_64", *shlex.split(options)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(inside(root, folder, *emulator), **pipes, encoding="utf-8") as qemu:
        try:
            yield Guest(qemu)
        finally:
            qemu.communicate("systemctl poweroff\n")
