"""Agents such as users write, well or badly."""

import ctypes
import os
import random
import signal
import time
from pathlib import Path


class First:
    def __init__(self, seed=0):
        self.seed, self.decisions = seed, 0

    def act(self, view):
        self.decisions += 1
        return view.legal_actions()[0] if self.decisions <= 3 else self.later(view)

    def later(self, view):
        return view.legal_actions()[0]


class Forgetful(First):
    """It has no reset, and draws on its own generator and on the shared one."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self.generator = random.Random(seed)

    def later(self, view):
        return random.choice([self.generator, random]).choice(view.legal_actions())


class Chatty(First):
    def __init__(self, seed=0):
        super().__init__(seed)
        print("hello from Python")
        os.write(1, b"hello from C\n")


class Raises(First):
    def later(self, view):
        raise RuntimeError("<b>out of ideas</b>")


class Illegal(First):
    def later(self, view):
        return 63


class Segfaults(First):
    def later(self, view):
        if view.side == "us":
            os.kill(os.getpid(), signal.SIGSEGV)
        return super().later(view)


class StallsInC(First):
    """It keeps the interpreter's lock, so no thread or signal handler in its process can step in."""

    def later(self, view):
        if view.side == "us":
            ctypes.PyDLL(None).sleep(600)
        return super().later(view)


class Logged(First):
    """Notes each game that it starts in the file $GAMES_LOG, and waits while a file `hold` lies beside it."""

    def reset(self, side, seed):
        log = Path(os.environ["GAMES_LOG"])
        with log.open("a") as file:
            print(os.getpid(), os.getppid(), file=file)
        while (log.parent / "hold").exists() and len(log.read_text().splitlines()) > 6:
            time.sleep(0.05)


class Interrupts(First):
    def later(self, view):
        raise KeyboardInterrupt


class Unprintable(First):
    def later(self, view):
        raise type("Odd", (BaseException,), {"__str__": lambda self: 1 / 0})


class Undecodable(First):
    def later(self, view):
        raise RuntimeError("no file caf\udce9.pt")


class DiesLeavingAChild(First):
    """The child leaves the process group and keeps the pipes open for a while."""

    def later(self, view):
        if os.fork() == 0:
            os.setsid()
            os.close(1)
            os.close(2)
            Path(os.environ["CHILD_PID"]).write_text(str(os.getpid()))
            time.sleep(120)
        os._exit(7)


class ForksAndReturns(First):
    def reset(self, side, seed):
        os.fork()


class NeverCloses(First):
    def close(self):
        time.sleep(600)


class UsOnly(First):
    sides = ("us",)


class NoAct:
    def __init__(self, seed):
        pass


class NoSeed(First):
    def __init__(self):
        pass
