"""Commands that Sokol suggests, written so that they can be pasted into the user's shell."""

import json
import re
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path

DISTRIBUTION = "sokol-judge"


def command_line(*words: object) -> str:
    """On Windows, with the double quotes that both cmd and PowerShell take away."""
    texts = list(map(str, words))
    if sys.platform != "win32":
        # shlex would also quote a plain Cyrillic name.
        return " ".join(t if re.fullmatch(r"[\w@%+=:,./-]+", t) else shlex.quote(t) for t in texts)
    return " ".join(t if re.fullmatch(r"[\w+=:./\\-]+", t) else f'"{t}"' for t in texts)


def install_command(extra: str) -> str:
    """Adds an optional part to this very installation."""
    wanted = f"{DISTRIBUTION}[{extra}]"
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return command_line("uv", "tool", "install", "--force", wanted + _origin())
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return command_line("pipx", "install", "--force", wanted + _origin())
    if find_spec("pip"):
        return command_line(sys.executable, "-m", "pip", "install", wanted)
    return command_line("uv", "pip", "install", "--python", sys.executable, wanted)


def _origin() -> str:
    """Where Sokol was installed from, as the end of a requirement."""
    from importlib.metadata import distribution

    origin = json.loads(distribution(DISTRIBUTION).read_text("direct_url.json") or "{}")
    if repository := origin.get("vcs_info"):
        return f" @ {repository['vcs']}+{origin['url']}@{repository['commit_id']}"
    return f" @ {origin['url']}" if origin else ""
