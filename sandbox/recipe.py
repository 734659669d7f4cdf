"""What the image holds. Its tag is a hash of this, so a change here builds a new one."""

import hashlib
from pathlib import Path

SUITE = "trixie"
BASE = f"debian:{SUITE}-slim"
PACKAGES = ("python3", "python3-numpy", "golang-go", "gcc", "g++", "libseccomp2")
INSTALL = (
    "RUN apt-get update && apt-get install -y --no-install-recommends "
    f"{' '.join(PACKAGES)} && rm -rf /var/lib/apt/lists/*"
)
# All that programs read is under /usr, so that one volume can hold it.
FINISH = (
    "COPY warm_go.sh /opt/\n"
    "RUN sh /opt/warm_go.sh /usr/lib/sokol-go v1 v3 && ln -s /usr/lib/sokol-go /opt/go "
    "&& mkdir /box /link"
)
WARM_GO = Path(__file__).with_name("warm_go.sh")


def tag() -> str:
    recipe = "\n".join([BASE, INSTALL, FINISH]).encode() + WARM_GO.read_bytes()
    return f"sokol-sandbox:{hashlib.sha256(recipe).hexdigest()[:12]}"
