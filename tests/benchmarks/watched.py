"""The `golem` command, which on SIGUSR1 prints the longest turn of its event loop since last time.

A turn is the CPU time between one wait for the sockets and the next.
"""

import runpy
import selectors
import signal
from time import thread_time

wait_for_sockets = selectors.DefaultSelector.select
began = longest = 0.0


def select(selector, timeout=None):
    global began, longest
    # The signal is often handled as the clock is read, so `longest` is looked at only after that.
    if (took := thread_time() - began) > longest:
        longest = took
    ready = wait_for_sockets(selector, timeout)
    began = thread_time()
    return ready


def report(*_):
    global longest
    print(f"Longest turn: {longest:f}", flush=True)
    longest = 0.0


if __name__ == "__main__":
    selectors.DefaultSelector.select = select
    signal.signal(signal.SIGUSR1, report)
    runpy.run_module("golem_mod", run_name="__main__")
