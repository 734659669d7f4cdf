"""Takes away the system calls by which state could outlive a case or escape its limits.

The runner loads the filter once and every program inherits it. Under Docker it adds to the
engine's own profile; under bubblewrap it is the only one.
"""

import ctypes
import errno
import os

# Objects that outlive their process, and memory that no process is charged for.
LASTING = (
    "shmget", "semget", "msgget", "ipc", "mq_open", "add_key", "request_key", "keyctl",
    "setxattr", "lsetxattr", "fsetxattr", "setxattrat", "file_setattr",
    "memfd_create", "memfd_secret",
)  # fmt: skip
# Large parts of the kernel that no solution needs.
PRIVILEGED = (
    "unshare", "setns", "ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd", "bpf",
    "perf_event_open", "userfaultfd", "io_uring_setup", "syslog", "socketcall",
)  # fmt: skip
# These seem to work and do nothing: a program that gave way to all others would never end.
PRIORITY = ("setpriority", "sched_setscheduler", "sched_setattr")

ASKED_FOR_TOO_MUCH = -31  # the status of a process that the filter killed: SIGSYS

ALLOW, ERRNO, KILL_PROCESS = 0x7FFF0000, 0x00050000, 0x80000000
REFUSE, PRETEND = ERRNO | errno.EPERM, ERRNO
BAD_ARCHITECTURE = 2
NOT_EQUAL, GREATER, MASKED_EQUAL, INT = 1, 6, 7, 0xFFFFFFFF
AF_UNIX, CLONE_NEWUSER, SIGCHLD = 1, 0x10000000, 17
FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR = 0x40086602, 0x401C5820
PROT_WRITE, MAP_ANONYMOUS, MAP_NORESERVE = 0x2, 0x20, 0x4000


class ArgumentTest(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("a", ctypes.c_uint64),
        ("b", ctypes.c_uint64),
    )


class Filter:
    def __init__(self) -> None:
        self._library = library = ctypes.CDLL("libseccomp.so.2")
        library.seccomp_init.restype = ctypes.c_void_p
        self._context = ctypes.c_void_p(library.seccomp_init(ALLOW))
        library.seccomp_attr_set(self._context, BAD_ARCHITECTURE, REFUSE)

    def add(self, action: int, name: str, *when: tuple[int, ...]) -> None:
        number = self._library.seccomp_syscall_resolve_name(name.encode())
        if number < 0:  # not on this architecture, or newer than the library
            return
        array = (
            (ArgumentTest * len(when))(*(ArgumentTest(*each) for each in when)) if when else None
        )
        if self._library.seccomp_rule_add_array(self._context, action, number, len(when), array):
            raise OSError(f"seccomp has no rule for {name}")

    def load(self) -> None:
        if self._library.seccomp_load(self._context):
            raise OSError("the kernel refused the seccomp filter")
        self._library.seccomp_release(self._context)


def load() -> None:
    rules = Filter()
    for name in LASTING + PRIVILEGED:
        rules.add(REFUSE, name)
    for name in PRIORITY:
        rules.add(PRETEND, name)
    rules.add(REFUSE, "socket", (0, NOT_EQUAL, AF_UNIX))
    rules.add(REFUSE, "clone", (0, MASKED_EQUAL, CLONE_NEWUSER, CLONE_NEWUSER))
    rules.add(ERRNO | errno.ENOSYS, "clone3")  # its flags are out of sight; libc falls back
    for request in (FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR):
        rules.add(REFUSE, "ioctl", (1, MASKED_EQUAL, INT, request))
    rules.add(REFUSE, "prlimit64", (0, MASKED_EQUAL, INT, 1))  # the runner's own limits
    # The kernel refuses outright to commit more than the machine has. No peak would show that,
    # and C would go on to crash on a null pointer.
    rules.add(
        KILL_PROCESS,
        "mmap",
        (1, GREATER, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")),
        (2, MASKED_EQUAL, PROT_WRITE, PROT_WRITE),
        (3, MASKED_EQUAL, MAP_ANONYMOUS | MAP_NORESERVE, MAP_ANONYMOUS),
    )
    rules.load()


def keep_dead_children() -> None:
    """For a program in no cgroup: if it ignored SIGCHLD, its children's time would be lost."""
    rules = Filter()
    rules.add(PRETEND, "rt_sigaction", (0, MASKED_EQUAL, INT, SIGCHLD), (1, NOT_EQUAL, 0))
    rules.load()
