"""Takes away the system calls by which state could outlive a case or escape its limits.

The runner loads the filter once and every program inherits it. Under Docker it adds to the
engine's own profile; under bubblewrap it is the only one.
"""

import ctypes
import errno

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

ALLOW, ERRNO = 0x7FFF0000, 0x00050000
NOT_EQUAL, MASKED_EQUAL = 1, 7
AF_UNIX, CLONE_NEWUSER, FS_IOC_SETFLAGS = 1, 0x10000000, 0x40086602


class Comparison(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("a", ctypes.c_uint64),
        ("b", ctypes.c_uint64),
    )


def load() -> None:
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(ALLOW))

    def refuse(name: str, when: Comparison | None = None, code: int = errno.EPERM) -> None:
        number = library.seccomp_syscall_resolve_name(name.encode())
        if number < 0:  # not on this architecture, or newer than the library
            return
        conditions = (1, ctypes.byref(when)) if when else (0, None)
        if library.seccomp_rule_add_array(context, ERRNO | code, number, *conditions):
            raise OSError(f"seccomp has no rule for {name}")

    for name in LASTING + PRIVILEGED:
        refuse(name)
    refuse("socket", Comparison(0, NOT_EQUAL, AF_UNIX))
    refuse("clone", Comparison(0, MASKED_EQUAL, CLONE_NEWUSER, CLONE_NEWUSER))
    refuse("clone3", code=errno.ENOSYS)  # its flags are out of a filter's sight; libc falls back
    refuse("ioctl", Comparison(1, MASKED_EQUAL, 0xFFFFFFFF, FS_IOC_SETFLAGS))
    refuse("prlimit64", Comparison(0, MASKED_EQUAL, 0xFFFFFFFF, 1))  # the runner's own limits
    if library.seccomp_load(context):
        raise OSError("the kernel refused the seccomp filter")
    library.seccomp_release(context)
