"""Builds the image: from a pulled base if there is a registry, and else from Debian's packages."""

import hashlib
import io
import platform
import tarfile
import tempfile
import time
import warnings
from collections import deque
from collections.abc import Iterable
from contextlib import closing, suppress

from docker import auth
from docker.credentials.errors import StoreError
from docker.errors import DockerException
from docker.utils.config import load_general_config
from docker.utils.proxy import ProxyConfig

from sandbox import debian_base, recipe
from sandbox.cache import cache_folder
from sandbox.engines.docker.connection import Client, Json, NotFound, Refusal, cause_of
from sandbox.errors import SandboxError, Unavailable
from sandbox.setup_lock import Show, once
from sokol_i18n import _


def build_image(api: Client) -> None:
    title = _("Building the sandbox image. This happens once and takes minutes.")
    with once("image", title) as show:
        if _has(api, recipe.tag()):
            return
        # Marks the layers made under this lock, which no other build can be using.
        builder = hashlib.sha256(f"{platform.node()} {cache_folder()}".encode()).hexdigest()[:12]
        label = f"sokol.builder={builder}"
        try:
            _build(api, label, show)
        finally:
            _remove_unfinished(api, label)


def proxies(api: Client) -> Json:
    """The variables that Docker's settings give to a container, for apt to reach its mirror."""
    known = load_general_config().get("proxies", {})
    return ProxyConfig.from_dict(known.get(api.url) or known.get("default", {})).get_environment()


def _has(api: Client, image: str) -> bool:
    with suppress(NotFound):
        return bool(api.call("GET", f"/images/{image}/json"))
    return False


def _pull(api: Client, show: Show) -> str:
    """Returns why it failed, if it did."""
    cause = ""
    # The user's sign-in raises the registry's limits, but the base is public and needs none.
    for credentials in dict.fromkeys([_sign_in(), ""]):
        try:
            for event in api.events("/images/create", auth=credentials, fromImage=recipe.BASE):
                if "error" in event:
                    return str(event["error"])
                show(event.get("status", ""))
            return ""
        except OSError as error:
            if "auth" not in (cause := cause_of(error)).lower():
                break
    return cause


def _sign_in() -> str:
    """What `docker login` has stored for the base's registry, as the engine takes it."""
    warnings.filterwarnings("ignore", module="docker.credentials")  # of a missing helper
    with suppress(DockerException, StoreError, OSError):
        registry = auth.resolve_repository_name(recipe.BASE)[0]
        if found := auth.load_config().resolve_authconfig(registry):
            return auth.encode_header(found).decode()
    return ""


def _build(api: Client, label: str, show: Show) -> None:
    pull_failure = _pull(api, show)
    if _has(api, recipe.BASE):
        start = f"FROM {recipe.BASE}\nLABEL {label}\n{recipe.INSTALL}"
    else:
        start = f"FROM {_make_base(api, label, pull_failure, show)}"
    context = _context(f"{start}\n{recipe.FINISH}\n")
    # The package mirror may be one that only the host reaches.
    steps = api.events(
        "/build", context, t=recipe.tag(), networkmode="host", forcerm=1, buildargs=proxies(api)
    )
    with closing(steps):
        _follow(steps, show)


def _remove_unfinished(api: Client, label: str) -> None:
    """What a failed or interrupted build has left, or an earlier one that was killed."""
    with suppress(OSError):
        unfinished = {"dangling": ["true"], "label": [label]}
        for _attempt in range(30):
            if not (left := api.call("GET", "/images/json", filters=unfinished)):
                return
            try:
                api.call("DELETE", f"/images/{left[0]['Id']}")  # and the nameless layers beneath
            except Refusal:
                time.sleep(0.5)  # the container of the cancelled step is still ending


def _follow(events: Iterable[Json], show: Show) -> None:
    last_lines: deque[str] = deque(maxlen=8)
    for event in events:
        if "error" in event:
            words = _(
                "The image could not be built; check the network and the free disk space. "
                "It ended with:"
            )
            raise SandboxError("\n".join([words, *last_lines, event["error"]]))
        if line := event.get("stream", event.get("status", "")).strip():
            last_lines.append(line)
            show(line.splitlines()[-1])


def _context(dockerfile: str) -> io.BytesIO:
    context = io.BytesIO()
    with tarfile.open(fileobj=context, mode="w") as archive:
        entry = tarfile.TarInfo("Dockerfile")
        entry.size = len(dockerfile)
        archive.addfile(entry, io.BytesIO(dockerfile.encode()))
        for path in (recipe.GO_LIBRARY, recipe.CLOCK_SOURCE):
            archive.add(path, path.name, filter=_as_root)
    context.seek(0)
    return context


def _as_root(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    """A rootless engine has no place for a large user id, such as a university's."""
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    entry.mode = 0o755
    return entry


def _make_base(api: Client, label: str, pull_failure: str, show: Show) -> str:
    """Make a base with all the packages in it, and return its id."""
    if not debian_base.can_make_base():
        words = _(
            "The engine cannot pull {image}: {cause}\n"
            "Check its network. If the registry limits how much may be pulled, wait, or sign in "
            "with `docker login`."
        ).format(image=recipe.BASE, cause=pull_failure)
        if debian_base.has_apt():
            other_way = _("Or let Sokol make the image itself: sudo apt-get install {packages}")
            words += "\n" + other_way.format(packages=" ".join(debian_base.TOOLS))
        raise Unavailable(words)
    with tempfile.TemporaryFile() as root:
        try:
            debian_base.make_base(root, show)
        except SandboxError as error:
            words = _("The engine cannot pull {image}: {cause}")
            first = words.format(image=recipe.BASE, cause=pull_failure)
            raise SandboxError(f"{first}\n{error}") from error
        show(_("importing the base"))
        root.seek(0)
        events = list(api.events("/images/create", root, fromSrc="-", changes=f"LABEL {label}"))
    _follow(events, show)
    return str(events[-1]["status"])
