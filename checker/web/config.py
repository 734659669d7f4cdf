"""One installation's configuration, and starting Django with it."""

import os
import secrets
import zoneinfo
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django
import tzlocal
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from filelock import FileLock

from checker.errors import InputError
from checker.web import settings as common
from checker.web.operation.upgrade import LaterRelease, is_outdated, upgrade
from sokol_i18n import _

LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True)
class ServerConfig:
    data: Path
    database_url: str = ""  # empty: SQLite in `data`
    broker_url: str = ""  # empty: workers watch the database
    secret_key: str = ""  # empty: generated, and kept in `data`
    url: str = ""  # the address that people type
    host: str = "127.0.0.1"
    time_zone: str = ""  # of a new course; empty: this machine's
    lease_s: float = 30.0  # how long a silent worker keeps a job

    @property
    def sqlite_file(self) -> Path:
        return self.data / "sokol.sqlite3"


def read_config(data: Path, url: str = "", host: str = "127.0.0.1") -> ServerConfig:
    """The given options together with the SOKOL_* environment variables."""
    try:
        lease_s = float(os.environ.get("SOKOL_LEASE_S") or ServerConfig.lease_s)
    except ValueError:
        lease_s = 0
    if not 1 <= lease_s <= 3600:
        raise InputError(_("SOKOL_LEASE_S must be a number of seconds from 1 to 3600."))
    config = ServerConfig(
        data=data.resolve(),
        database_url=os.environ.get("SOKOL_DATABASE_URL", ""),
        broker_url=os.environ.get("SOKOL_BROKER_URL", ""),
        secret_key=os.environ.get("SOKOL_SECRET_KEY", ""),
        url=url.rstrip("/"),
        host=host,
        time_zone=os.environ.get("SOKOL_TIME_ZONE", ""),
        lease_s=lease_s,
    )
    _check(config)
    return config


def _check(config: ServerConfig) -> None:
    if config.database_url and not config.database_url.startswith(("postgres:", "postgresql:")):
        raise _unlike("SOKOL_DATABASE_URL", "postgresql://USER:PASSWORD@HOST/NAME")
    if config.broker_url and not config.broker_url.startswith(("redis:", "rediss:")):
        raise _unlike("SOKOL_BROKER_URL", "redis://:PASSWORD@HOST:6379/0")
    if 0 < len(config.secret_key) < 32:
        raise InputError(
            _("SOKOL_SECRET_KEY is under 32 characters. Unset it to have one generated.")
        )
    if config.time_zone and config.time_zone not in zoneinfo.available_timezones():
        raise _unlike("SOKOL_TIME_ZONE", "Asia/Almaty")
    parts = urlsplit(config.url)
    if config.url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        raise _unlike("--url", "https://judge.example.edu")


def _unlike(name: str, example: str) -> InputError:
    return InputError(_("{name} must look like {example}").format(name=name, example=example))


def start_django(config: ServerConfig) -> None:
    try:
        config.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        secret_key = config.secret_key or _stored_secret(config.data / "secret_key")
    except OSError as error:
        message = _("Cannot keep data in {folder}: {cause}.")
        raise InputError(message.format(folder=config.data, cause=error.strerror)) from None
    https = config.url.startswith("https:")
    settings.configure(
        **{name: value for name, value in vars(common).items() if name.isupper()},
        SOKOL=config,
        SECRET_KEY=secret_key,
        DATABASES={"default": _database(config)},
        TIME_ZONE=config.time_zone or tzlocal.get_localzone_name() or "UTC",
        ALLOWED_HOSTS=_hosts(config),
        CSRF_TRUSTED_ORIGINS=[config.url] if config.url else [],
        SESSION_COOKIE_SECURE=https,
        CSRF_COOKIE_SECURE=https,
        SECURE_HSTS_SECONDS=30 * 24 * 3600 if https else 0,
    )
    django.setup()


def current() -> ServerConfig:
    config: ServerConfig = settings.SOKOL  # type: ignore[misc]
    return config


def migrate(*, for_backup: bool = False) -> None:
    """Create the database, or bring one from an earlier release up to date.

    A backup is the way back from an upgrade, so for one nothing is changed.
    """
    config = current()
    where = "SOKOL_DATABASE_URL" if config.database_url else config.sqlite_file
    try:
        # Processes may start together. Closing the connection lets go of PostgreSQL's lock.
        with FileLock(config.data / "setup.lock"), closing(connection):
            connection.ensure_connection()
            if config.database_url:
                connection.cursor().execute("SELECT pg_advisory_lock(hashtext('sokol migrations'))")
            else:
                config.sqlite_file.chmod(0o600)
            if not for_backup:
                upgrade(connection)
            elif is_outdated(connection) and config.database_url:
                message = _(
                    "The database ({where}) is empty, or from an earlier release of Sokol. Take "
                    "the backup with that release, or with pg_dump."
                )
                raise InputError(message.format(where=where))
    except LaterRelease:
        message = _("The database ({where}) is from a later release of Sokol. Upgrade Sokol here.")
        raise InputError(message.format(where=where)) from None
    except DatabaseError as error:
        message = _("Cannot open the database ({where}): {cause}")
        raise InputError(message.format(where=where, cause=error)) from None


def _stored_secret(path: Path) -> str:
    with FileLock(path.with_name("setup.lock")):
        path.touch(mode=0o600)
        if not path.stat().st_size:
            path.write_text(secrets.token_urlsafe(48), encoding="utf-8")
        return path.read_text(encoding="utf-8").strip()


def _database(config: ServerConfig) -> dict[str, Any]:
    if config.database_url:
        try:
            parsed = dj_database_url.parse(config.database_url, conn_health_checks=True)
        except ValueError:
            raise InputError(
                _("SOKOL_DATABASE_URL is no valid URL. Percent-encode signs in the password.")
            ) from None
        options = {"connect_timeout": 5, **(parsed.get("OPTIONS") or {})}
        return {**parsed, "CONN_MAX_AGE": None, "OPTIONS": options}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": config.sqlite_file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL: an acknowledged submission survives a power cut. IMMEDIATE: writers queue up,
            # which stands in for the row locks that SQLite lacks.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
        },
    }


def _hosts(config: ServerConfig) -> list[str]:
    local = ["127.0.0.1", "localhost", "[::1]"]
    if name := urlsplit(config.url).hostname:
        return [*local, f"[{name}]" if ":" in name else name]
    return local if config.host in LOOPBACK else ["*"]
