"""Shut a Linux process in, for good: Landlock for files, seccomp for system calls, and rlimits."""

import ctypes
import errno
import os
import signal
import site
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from ...exercises.calls import SECONDS
from ...exercises.lessons import PACKAGE
from ...exercises.student import DEMO_SECONDS

MEMORY = 1 << 30  # bytes, on top of what Python and the library take
FILE_SIZE = 16 << 20
CPU_SECONDS = 900  # a last resort: the process's session stops it long before
LANDLOCK_ABI = 3  # Linux 6.2, the first that stops a file from being truncated
NOBODY = 65534  # the user and the group that own nothing

# Enough to compute, import, start threads and keep files. Every other call fails, among them
# socket, fork, execve, kill, ptrace, chmod and setrlimit.
SYSTEM_CALLS = """
    access arch_prctl brk clock_getres clock_gettime clock_nanosleep close dup dup2 dup3 exit
    exit_group faccessat faccessat2 fdatasync fstat fsync ftruncate futex getcwd getdents64 getegid
    geteuid getgid getpid getppid getrandom getrusage gettid gettimeofday getuid lseek lstat madvise
    mbind mkdir mkdirat mmap mprotect mremap munmap nanosleep newfstatat open openat poll ppoll
    pread64 pselect6 pwrite64 read readlink readlinkat readv rename renameat renameat2
    restart_syscall rseq rt_sigaction rt_sigprocmask rt_sigreturn sched_getaffinity sched_yield
    select set_robust_list sigaltstack stat statx sysinfo time times uname unlink unlinkat write
    writev
""".split()  # noqa: SIM905
CLONE_THREAD, PR_SET_PDEATHSIG = 0x10000, 1


@dataclass(frozen=True)
class Limits:
    """What a student's code may do, and for how many seconds of CPU time."""

    confined: bool = True
    as_nobody: bool = False  # which takes root's rights
    cell: float = DEMO_SECONDS + SECONDS  # a guarded block, and the answer that it requires
    answer: float = SECONDS  # for the public cases, as in `check`
    again: float = 2  # for a cell or an answer that has run out of time before
    grace: float = 20  # for compiling; code that cannot be interrupted is then killed
    stage: float = 200  # for each stage of a trial


def readable() -> list[Path]:
    """Python, its packages, this package and the system's libraries."""
    python = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    libraries = [f"{sys.base_prefix}/lib", "/usr/lib", "/usr/lib64", "/lib", "/lib64"]
    return [
        Path(path).resolve() for path in [*python, str(PACKAGE), *libraries] if os.path.isdir(path)
    ]


def why_unavailable() -> str:
    """What this machine lacks for confinement, or "" if it lacks nothing."""
    if sys.platform != "linux":
        return "it needs Linux"
    try:
        import py_landlock
        import pyseccomp  # noqa: F401

        version = py_landlock.get_abi_version()
    except Exception as error:
        return f"it needs Landlock and libseccomp ({error})"
    return "" if version >= LANDLOCK_ABI else "it needs Linux 6.2 or newer"


def shut_in(scratch: Path, limits: Limits, pipe: int) -> None:
    """Leave this process with a scratch folder, one pipe, and as few rights as `limits` say."""
    os.chdir(scratch)
    os.environ.update(dict.fromkeys(["HOME", "TMPDIR", "MPLCONFIGDIR"], str(scratch)))
    if limits.as_nobody:
        if os.geteuid() != 0:
            raise RuntimeError("Student code can neither be confined nor run as another user.")
        for path in [*scratch.rglob("*"), scratch]:  # the folder last, or a link could slip in
            os.chown(path, NOBODY, NOBODY)
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    if sys.platform == "linux":
        for inherited in {*map(int, os.listdir("/proc/self/fd"))} - {0, 1, 2, pipe}:
            os.closerange(inherited, inherited + 1)
        cap_resources()
    if limits.confined:
        confine(scratch)


def cap_resources() -> None:
    """Cap memory, file size and CPU time, and die with the parent process."""
    import resource

    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    for kind, most in [
        (resource.RLIMIT_AS, in_use + MEMORY),
        (resource.RLIMIT_FSIZE, FILE_SIZE),
        (resource.RLIMIT_CPU, CPU_SECONDS),
        (resource.RLIMIT_NOFILE, 32),
        (resource.RLIMIT_CORE, 0),
    ]:
        resource.setrlimit(kind, (most, most))
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


def confine(scratch: Path) -> None:
    """From now on, read only `readable()`, and write only plain files in `scratch`."""
    import fcntl
    import termios

    import pyseccomp as seccomp
    from py_landlock import AccessFs as Access
    from py_landlock import Landlock

    if reason := why_unavailable():
        raise RuntimeError(f"Student code cannot be confined: {reason}.")
    files = Access.READ_FILE | Access.WRITE_FILE | Access.TRUNCATE
    folder = files | Access.READ_DIR | Access.MAKE_REG | Access.REMOVE_FILE
    rules = Landlock().allow_read(*readable()).add_path_rule(os.devnull, access=files)
    rules.add_path_rule(scratch, access=folder).apply()

    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    for name in SYSTEM_CALLS:
        calls.add_rule(seccomp.ALLOW, name)
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        calls.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for command in (termios.FIOCLEX, termios.TCGETS):
        calls.add_rule(seccomp.ALLOW, "ioctl", seccomp.Arg(1, seccomp.EQ, command))
    calls.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # to read a limit
    thread = seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD)
    calls.add_rule(seccomp.ALLOW, "clone", thread)
    calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # its flags cannot be inspected
    calls.load()
