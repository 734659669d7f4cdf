"""What the image holds. Its tag is a hash of this, so a change here builds a new one."""

import hashlib
from pathlib import Path

SUITE = "trixie"
BASE = f"debian:{SUITE}-slim"
# Every other package is an add-on, which apt fetches when a program first needs it.
PACKAGES = ("python3", "python3-numpy", "golang-go", "gcc", "g++", "libseccomp2", "apt")
INSTALL = (
    "RUN apt-get update && apt-get install -y --no-install-recommends "
    f"{' '.join(PACKAGES)} && rm -rf /var/lib/apt/lists/*"
)
# A volume is mounted here, with links to the add-ons' commands, libraries and Python modules.
ADD_ONS = "/opt/add-ons"
GO_LIBRARY = Path(__file__).with_name("go_library")
# Python gets the fair clock from this library, by LD_PRELOAD.
CLOCK_SOURCE = Path(__file__).with_name("support") / "fair_clock.c"
CLOCK_LIBRARY = "/usr/lib/sokol-fair-clock.so"
COMPILE_CLOCK = ("gcc", "-O2", "-shared", "-fPIC", "-DPRELOAD", "-Wl,-Bsymbolic,-z,now")
# All else that programs read is under /usr, so that one volume can hold it.
FINISH = (
    f"COPY {GO_LIBRARY.name} /opt/{GO_LIBRARY.name}\n"
    f"RUN sh /opt/{GO_LIBRARY.name}/compile.sh /usr/lib/sokol-go v1 v3 "
    f"&& ln -s /usr/lib/sokol-go /opt/go && mkdir /box /link {ADD_ONS} "
    f"&& echo {ADD_ONS} >/usr/lib/python3/dist-packages/add-ons.pth\n"
    f"COPY {CLOCK_SOURCE.name} /opt/\n"
    f"RUN {' '.join(COMPILE_CLOCK)} /opt/{CLOCK_SOURCE.name} -o {CLOCK_LIBRARY}\n"
    f"ENV LD_LIBRARY_PATH={ADD_ONS}"
)


def tag() -> str:
    digest = hashlib.sha256("\n".join([BASE, INSTALL, FINISH]).encode())
    for path in (*sorted(GO_LIBRARY.iterdir()), CLOCK_SOURCE):
        digest.update(path.read_bytes())
    return f"sokol-sandbox:{digest.hexdigest()[:12]}"
