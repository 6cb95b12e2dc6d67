"""A process with all that it starts: what they use, and how to end them."""

import os
import signal
import sys
from contextlib import suppress
from typing import NamedTuple

import psutil

# Only Linux says who waits for a core. On macOS and Windows a sleeper too is called running.
_WAITING = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP) if psutil.LINUX else ()


class Usage(NamedTuple):
    cpu_seconds: float
    """Since it was last asked."""
    memory_bytes: int
    wants_a_core: bool


class Family:
    def __init__(self, head: psutil.Popen) -> None:
        self._head = head
        self._cpu_seconds: dict[psutil.Process, float | None] = {head: 0.0}  # None until measured

    def find_members(self) -> None:
        with suppress(psutil.Error):
            for member in self._head.children(recursive=True):
                self._cpu_seconds.setdefault(member, None)

    def usage(self) -> Usage:
        cpu, memory, wants_a_core = 0.0, 0, False
        for member, before in self._cpu_seconds.items():
            with suppress(psutil.Error), member.oneshot():
                self._cpu_seconds[member] = used = sum(member.cpu_times()[:2])
                cpu += 0 if before is None else used - before
                memory += member.memory_info().rss
                wants_a_core |= member.status() in _WAITING
        return Usage(cpu, memory, wants_a_core)

    def kill(self) -> None:
        self.find_members()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._head.pid, signal.SIGKILL)
        for member in self._cpu_seconds:
            with suppress(psutil.Error):
                member.kill()
        self._head.wait()
        if sys.platform == "win32":  # until they are gone, the scratch folder is locked
            psutil.wait_procs(list(self._cpu_seconds), timeout=1)
