"""Sets the runner apart from its programs, and takes a program's privileges away."""

import ctypes
import os
import resource

from sandbox.runner import seccomp, wire

libc = ctypes.CDLL(None, use_errno=True)
prctl, capset = libc.prctl, libc.capset

PR_SET_DUMPABLE = 4
MS_RDONLY, MS_NOSUID, MS_NODEV, MS_REMOUNT, MS_BIND = 1, 2, 4, 32, 4096
CLONE_NEWNS = 0x20000
# DAC_OVERRIDE, FOWNER, KILL, SETGID and SETUID: to clean up, kill, and change user.
RUNNER_CAPABILITIES = 1 << 1 | 1 << 3 | 1 << 5 | 1 << 6 | 1 << 7
SYS_PTRACE = 1 << 19  # without a cgroup, to see how another user's processes share memory
OPEN_FILES = 256
THREAD_STACK = 256 << 20

CapabilityHeader, CapabilitySets = ctypes.c_uint32 * 2, ctypes.c_uint32 * 6


def check(status: int, what: str) -> None:
    if status:
        raise OSError(f"{what}: {os.strerror(ctypes.get_errno())}")


def keep_capabilities(mask: int) -> None:
    check(capset(CapabilityHeader(0x20080522), CapabilitySets(mask, mask)), "capset")


def mount(source: str, target: str, flags: int, options: str = "") -> None:
    flags |= MS_NOSUID | MS_NODEV
    arguments = source.encode(), target.encode(), b"tmpfs", ctypes.c_ulong(flags), options.encode()
    check(libc.mount(*arguments), f"mount {target}")


def prepare_runner(config: wire.Config) -> None:
    os.umask(0)
    if config.mounts:  # an ordinary user may mount only in a namespace of its own making
        check(libc.unshare(CLONE_NEWNS), "unshare")
    for path, options in config.mounts.items():
        mount("tmpfs", path, 0, options)
    os.chdir(config.box)
    os.mkdir("work", 0o755)
    os.mkdir("case", 0o755)
    if config.mounts:
        # Programs may share the runner's user here, so ownership protects nothing. They get a
        # read-only view, while the runner's working folder stays on the writable one beneath.
        mount(config.box, config.box, MS_BIND)
        mount(config.box, config.box, MS_BIND | MS_REMOUNT | MS_RDONLY)
    # The C library fixed this at 2 MiB when the runner started, too little for deep recursion.
    attributes = (ctypes.c_uint64 * 16)()
    libc.pthread_attr_init(attributes)
    libc.pthread_attr_setstacksize(attributes, ctypes.c_size_t(THREAD_STACK))
    libc.pthread_setattr_default_np(attributes)
    if os.getpid() != 1:
        raise OSError("the runner is not the first process, so a program could signal it")
    keep_capabilities(RUNNER_CAPABILITIES | (0 if config.cgroup else SYS_PTRACE))
    check(prctl(PR_SET_DUMPABLE, 0, 0, 0, 0), "prctl")
    seccomp.load()


def confine_program(config: wire.Config, request: wire.Request, proc: int) -> None:
    """Called in the forked child, before any of the program's code."""
    os.setsid()
    os.umask(0o022)
    # A program may raise its stack limit, as many do: the memory limit bounds the stack anyway.
    # There is no limit on address space, because Go dies at start-up under one.
    hard_stack = resource.getrlimit(resource.RLIMIT_STACK)[1]
    stack = request.memory if hard_stack < 0 else min(request.memory, hard_stack)
    resource.setrlimit(resource.RLIMIT_STACK, (stack, hard_stack))
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_MSGQUEUE: 0,
        resource.RLIMIT_NOFILE: OPEN_FILES,
        # One byte more than is allowed, so that going over shows in the size.
        resource.RLIMIT_FSIZE: request.output + 1,
        resource.RLIMIT_NPROC: config.processes,
    }
    for kind, value in limits.items():
        resource.setrlimit(kind, (value, value))
    if config.uid is not None:
        os.setgroups([])
        os.setresgid(config.uid, config.uid, config.uid)
        os.setresuid(config.uid, config.uid, config.uid)
    keep_capabilities(0)
    check(prctl(PR_SET_DUMPABLE, 1, 0, 0, 0), "prctl")
    # When memory runs out, the kernel must pick the program and not the runner.
    fd = os.open("self/oom_score_adj", os.O_WRONLY, dir_fd=proc)
    os.write(fd, b"1000")
    os.close(fd)
