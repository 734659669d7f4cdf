"""The terminal's side of the API. It works without the server's extra."""

import secrets
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx
from platformdirs import user_config_path
from pydantic import BaseModel, ValidationError

from checker.errors import InputError
from checker.package.catalogue import spelling
from checker.web import limits
from checker.web.schemas import Refusal, SubmissionView

PATIENCE_S = 60  # for a server that went away, as in a restart
RETRY_S = 1


class Accounts(BaseModel):
    """Tokens by server, so that none is ever sent to another."""

    version: int = 1
    last: str = ""
    tokens: dict[str, str] = {}


def accounts_file() -> Path:
    return user_config_path("sokol", False) / "servers.json"


def read_accounts() -> Accounts:
    try:
        return Accounts.model_validate_json(accounts_file().read_bytes())
    except FileNotFoundError:
        return Accounts()
    except ValidationError:
        raise InputError(f"{accounts_file()} is damaged. Delete it, and give --server.") from None


def remember(server: str, token: str) -> None:
    accounts = Accounts(last=server, tokens=read_accounts().tokens | {server: token})
    accounts_file().parent.mkdir(parents=True, exist_ok=True)
    accounts_file().touch(mode=0o600)
    accounts_file().write_text(accounts.model_dump_json(indent=2), encoding="utf-8")


def origin_of(typed: str) -> str:
    """The address of any page of the server will do."""
    try:
        url = httpx.URL(typed.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise InputError(f"--server must look like https://judge.example.edu, not {typed}.")
    return f"{url.scheme}://{url.netloc.decode()}"


class UnknownToken(InputError):
    pass


def connect(server: str, token: str) -> httpx.Client:
    if not (token and token.isascii() and token.isprintable()):
        raise InputError(f"That is not a token. Make one at {server}/account/")
    return httpx.Client(base_url=server, headers={"Authorization": f"Bearer {token}"}, timeout=30)


def send(client: httpx.Client, problem: str, filename: str, source: bytes) -> SubmissionView:
    """The key makes it safe to send again when the reply is lost."""
    if len(source) >= limits.REQUEST_BYTES:
        raise InputError(f"{filename} is too large for a program. Check that it is the right file.")
    path = f"/api/problems/{quote(spelling(problem) or '-')}/submissions"
    form = {"files": {"file": (filename, source)}, "data": {"key": secrets.token_hex(16)}}
    return _ask(client, "POST", path, **form)


def follow(client: httpx.Client, view: SubmissionView, language: str) -> Iterator[SubmissionView]:
    """The submission as it advances. The last one is done."""
    pause_s = 0.1
    while view.state != "done":
        time.sleep(view.poll_s if view.ahead > 1 else min(pause_s, view.poll_s))
        pause_s *= 1.2
        view = _ask(client, "GET", f"/api/submissions/{view.id}", params={"language": language})
        yield view


def _ask(client: httpx.Client, method: str, path: str, **request: Any) -> SubmissionView:
    give_up, reached = time.monotonic() + PATIENCE_S, method == "GET"
    while True:
        try:
            response = client.request(method, path, **request)
            if response.status_code < 500:
                return _read(client, response)
            cause, reached = f"status {response.status_code}", True
        except httpx.RequestError as error:
            cause = str(error) or type(error).__name__
            reached |= not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
        if not reached:
            raise ConnectionError(f"Cannot reach {client.base_url} ({cause}). Nothing was sent.")
        if time.monotonic() > give_up:
            page = client.base_url.join("/submissions/")
            raise ConnectionError(f"The server stopped answering ({cause}). Look later at {page}")
        time.sleep(RETRY_S)


def _read(client: httpx.Client, response: httpx.Response) -> SubmissionView:
    try:
        if response.is_success:
            return SubmissionView.model_validate_json(response.content)
        detail = Refusal.model_validate_json(response.content).detail
    except ValidationError:
        advice = f"It points to {response.headers['Location']}" if response.next_request else ""
        raise InputError(
            f"{client.base_url} does not answer as a Sokol server (status {response.status_code}). "
            f"Check --server. {advice}".strip()
        ) from None
    raise (UnknownToken if response.status_code == 401 else InputError)(detail)
