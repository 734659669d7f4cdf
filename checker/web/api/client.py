"""The terminal's side of the API. It works without the server's extra."""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx
from platformdirs import user_config_path
from pydantic import BaseModel, ValidationError
from socksio import SOCKSError

from checker.errors import InputError
from checker.package.catalogue import spelling
from checker.web import limits
from checker.web.api.schemas import Refusal, SubmissionView
from sokol_i18n import _, language

PATIENCE_S = 60  # for a server that went away, as in a restart
_BEFORE_SENDING = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, SOCKSError)
RETRY_S = 1


class SavedTokens(BaseModel):
    """Tokens by server, so that none is ever sent to another."""

    version: int = 1
    last: str = ""
    tokens: dict[str, str] = {}


def accounts_file() -> Path:
    return user_config_path("sokol", False) / "servers.json"


def read_accounts() -> SavedTokens:
    try:
        return SavedTokens.model_validate_json(accounts_file().read_bytes())
    except FileNotFoundError:
        return SavedTokens()
    except ValidationError:
        message = _("{file} is damaged. Delete it, and give --server.")
        raise InputError(message.format(file=accounts_file())) from None


def remember(server: str, token: str) -> None:
    accounts = SavedTokens(last=server, tokens=read_accounts().tokens | {server: token})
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
        message = _("{name} must look like {example}")
        raise InputError(message.format(name="--server", example="https://judge.example.edu"))
    return f"{url.scheme}://{url.netloc.decode()}"


def course_in(typed: str) -> str:
    """The short name in the address of a course's page."""
    found = re.search(r"/courses/([\w-]+)", typed)
    return found[1] if found else ""


class UnknownToken(InputError):
    pass


def connect(server: str, token: str) -> httpx.Client:
    if not (token and token.isascii() and token.isprintable()):
        message = _("That is not a token. Make one at {server}/account/")
        raise InputError(message.format(server=server))
    headers = {"Authorization": f"Bearer {token}", "Accept-Language": language()}
    try:
        return httpx.Client(base_url=server, headers=headers, timeout=30)
    except (ValueError, httpx.InvalidURL) as error:
        message = _(
            "The proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY cannot be used ({cause}). "
            "Its address must start with http://, https:// or socks5://."
        )
        raise InputError(message.format(cause=error)) from None


def send(
    client: httpx.Client, problem: str, filename: str, source: bytes, **fields: str
) -> SubmissionView:
    """The key makes it safe to send again when the reply is lost."""
    if len(source) >= limits.PROGRAM_BYTES:
        message = _("{name} is too large for a program. Check that it is the right file.")
        raise InputError(message.format(name=filename))
    path = f"/api/problems/{quote(spelling(problem) or '-')}/submissions"
    form = {"files": {"file": (filename, source)}, "data": {"key": secrets.token_hex(16), **fields}}
    return _ask(client, "POST", path, **form)


def follow(client: httpx.Client, view: SubmissionView) -> Iterator[SubmissionView]:
    """The submission as it advances. The last one is done."""
    pause_s = 0.1
    while view.state != "done":
        time.sleep(view.poll_s if view.ahead > 1 else min(pause_s, view.poll_s))
        pause_s *= 1.2
        view = _ask(client, "GET", f"/api/submissions/{view.id}", params={"language": language()})
        yield view


def _ask(client: httpx.Client, method: str, path: str, **request: Any) -> SubmissionView:
    give_up, reached = time.monotonic() + PATIENCE_S, method == "GET"
    while True:
        try:
            response = client.request(method, path, **request)
            if response.status_code < 500:
                return _read(client, response)
            cause, reached = _detail(response) or f"HTTP {response.status_code}", True
        except (httpx.RequestError, SOCKSError) as error:
            cause = str(error) or type(error).__name__
            reached |= not isinstance(error, _BEFORE_SENDING)
        if not reached:
            message = _("Cannot reach {server} ({cause}). Nothing was sent.")
            raise ConnectionError(message.format(server=client.base_url, cause=cause))
        if time.monotonic() > give_up:
            page = client.base_url.join("/submissions/")
            message = _("The server stopped answering ({cause}). Look later at {page}")
            raise ConnectionError(message.format(cause=cause, page=page))
        time.sleep(RETRY_S)


def _read(client: httpx.Client, response: httpx.Response) -> SubmissionView:
    if response.is_success:
        with suppress(ValidationError):
            return SubmissionView.model_validate_json(response.content)
    elif detail := _detail(response):
        raise (UnknownToken if response.status_code == 401 else InputError)(detail)
    message = _("{server} does not answer as a Sokol server (status {status}). Check --server.")
    sentences = [message.format(server=client.base_url, status=response.status_code)]
    if response.next_request:
        sentences.append(_("It points to {address}").format(address=response.headers["Location"]))
    raise InputError(" ".join(sentences))


def _detail(response: httpx.Response) -> str:
    try:
        return Refusal.model_validate_json(response.content).detail
    except ValidationError:
        return ""
