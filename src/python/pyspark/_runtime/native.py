"""Joins a native interpreter to the gateway. src/host/node/native-python is the other side."""

import _thread
import os
import signal
import struct
import sys
from typing import NoReturn

from pyspark._runtime import environment, gateway, startup

_HEADER = struct.Struct("<I")


def serve(requests: int, answers: int, lifeline: int) -> None:
    """Takes the numbers of three pipes, and never returns."""
    for pipe in (requests, answers, lifeline):
        os.set_inheritable(pipe, False)
    _end_with(lifeline)
    incoming, outgoing = open(requests, "rb"), open(answers, "wb")

    def send(message: bytes) -> None:
        outgoing.write(_HEADER.pack(len(message)))
        outgoing.write(message)
        outgoing.flush()

    def receive() -> bytes:
        header = incoming.read(_HEADER.size) or _end()
        return incoming.read(*_HEADER.unpack(header))

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_leave_gateway)
    startup.connect(send, receive)
    # The first message tells the engine that this is an interpreter.
    gateway.greet()
    gateway.serve_forever()


def _leave_gateway() -> None:
    """A forked process, such as one of `multiprocessing`, must not take its parent's messages."""

    def refuse(*_: object) -> NoReturn:
        raise RuntimeError("Spark cannot be used in a process that the program has forked.")

    environment.is_driver = False
    gateway.transport.send = gateway.transport.receive = refuse


def _end_with(lifeline: int) -> None:
    if sys.platform == "linux":
        import fcntl

        # The kernel kills the whole group, even while C code holds the interpreter's lock.
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpgrp())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    else:
        _thread.start_new_thread(lambda: os.read(lifeline, 1) or _end(), ())


def _end() -> NoReturn:
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)
