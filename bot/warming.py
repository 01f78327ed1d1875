"""Compiling and drawing everything at start-up, so that no interaction has to."""

import logging
import os
import subprocess
import sys
import threading

from numba.core import event

from bot.screens import pictures
from engine import marty

log = logging.getLogger(__name__)


class _NotOnDisk(Exception):
    pass


class _NoCompiling(event.Listener):  # type: ignore[misc]
    def __init__(self) -> None:
        self._thread = threading.get_ident()  # numba tells a listener about every thread

    def on_start(self, _event: object) -> None:
        if threading.get_ident() == self._thread:
            raise _NotOnDisk

    def on_end(self, _event: object) -> None:
        pass


def warm_up() -> None:
    """numba never frees the 160 MB that compiling takes, so a child process does that part."""
    try:
        with event.install_listener("numba:compile", _NoCompiling()):
            _run_every_kernel()
    except _NotOnDisk:
        log.info("Compiling Marty, which takes up to a minute and is kept for the next start")
        found_here = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        subprocess.run([sys.executable, "-m", __name__], env=found_here, capture_output=True)
        _run_every_kernel()  # had the child failed, this would compile them or say why not


def _run_every_kernel() -> None:
    marty.warm_up()  # the coach runs no kernel but his
    pictures.warm_up()


if __name__ == "__main__":
    _run_every_kernel()
