"""Celery on Redis hands work to idle workers at once.

A message says only that there is work. Which job comes next is the database's decision, so a
message that is lost or repeated costs at most a short wait.
"""

import functools
import logging
import threading
from collections.abc import Callable

from celery import Celery

from checker.web.config import current
from sokol_i18n import _

log = logging.getLogger(__name__)

TASK = "sokol.drain"


@functools.cache
def celery_app() -> Celery:
    app = Celery("sokol", broker=current().broker_url, fixups=[])
    app.conf.update(
        task_default_queue="sokol",
        task_ignore_result=True,
        task_publish_retry=False,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_transport_options={"socket_connect_timeout": 2, "socket_timeout": 10},
        worker_disable_prefetch=True,  # a busy node leaves messages to the idle ones
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
    )
    return app


def consume(name: str, slots: int, drain: Callable[[], None]) -> None:
    """Call `drain` for each message, for ever."""
    app = celery_app()
    app.set_default()  # where the threads of its pool look the task up

    @app.task(name=TASK, shared=False)
    def task() -> None:
        drain()

    app.WorkController(
        hostname=name,
        pool_cls="threads",
        concurrency=slots,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


def announce(jobs: int = 1) -> None:
    """Never waits or fails: the jobs are already stored."""
    if current().broker_url:
        _outbox().release(max(1, min(jobs, 64)))


@functools.cache
def _outbox() -> threading.Semaphore:
    outbox = threading.Semaphore(0)
    threading.Thread(target=_send, args=[outbox], daemon=True).start()
    return outbox


def _send(outbox: threading.Semaphore) -> None:
    while outbox.acquire():
        try:
            celery_app().send_task(TASK)
        except Exception as error:  # kombu and redis each have their own
            message = _("The broker is unreachable, so workers will find jobs later: {cause}")
            log.warning("%s", message.format(cause=error))
            while outbox.acquire(blocking=False):
                pass
