"""Runs one Python program on many inputs, each in a fork of an interpreter that has run none.

The request and the reports are described in `mod.rs`, and the argument is the program's path. A
child runs the program as `__main__` and then ends as any interpreter does, so threads, `atexit`
and files that were never flushed behave as in a new process. This file must run on Python 3.6.
"""

# Each module that is loaded here slows every fork, so `pathlib` is not used.
# ruff: noqa: E402, PTH107, PTH120, PTH123, PTH208

import sys

MODULES_AT_THE_START = set(sys.modules)

import atexit
import gc
import os
import select
import struct
import time

# The public `signal` takes longer to import than a case takes to run.
signal = __import__("_signal")

ENDED, OUT_OF_TIME, UNKNOWN = 1, 2, 3
MOST_PRINTED_BYTES = 64 << 10
NANOSECONDS = 10**9


def read_request() -> "tuple[float, float, list[bytes]]":
    with open(0, "rb", closefd=False) as request:
        for_each, for_all, count = struct.unpack(">qqi", request.read(20))
        inputs = [request.read(int.from_bytes(request.read(4), "big")) for _ in range(count)]
    return for_each / NANOSECONDS, for_all / NANOSECONDS, inputs


def file_holding(content: bytes) -> int:
    """A new process reads a plain file too, whose size many programs ask for."""
    with open("input", "wb") as file:
        file.write(content)
    descriptor = os.open("input", os.O_RDONLY)
    os.remove("input")
    return descriptor


def read_to_their_ends(pipes: "list[int]") -> "list[bytes] | None":
    """Gives up, with `None`, once too much has come through one."""
    printed = dict.fromkeys(pipes, b"")
    still_open = list(pipes)
    while still_open:
        for pipe in select.select(still_open, [], [])[0]:
            more = os.read(pipe, MOST_PRINTED_BYTES)
            printed[pipe] += more
            if len(printed[pipe]) > MOST_PRINTED_BYTES:
                return None
            if not more:
                still_open.remove(pipe)
    return [printed[pipe] for pipe in pipes]


def watch_and_report(child: int, pipes: "list[int]") -> bool:
    """Says whether another case may follow."""
    start = time.monotonic()
    printed = read_to_their_ends(pipes)
    for pipe in pipes:
        os.close(pipe)
    _, status, usage = os.wait4(child, 0)
    if os.WIFSIGNALED(status):
        ending = OUT_OF_TIME if os.WTERMSIG(status) == signal.SIGPROF else UNKNOWN
    else:
        ending = UNKNOWN if printed is None else ENDED
    times = [usage.ru_utime + usage.ru_stime, time.monotonic() - start]
    nanoseconds = [int(seconds * NANOSECONDS) for seconds in times]
    report = struct.pack(">biqq", ending, os.WEXITSTATUS(status), *nanoseconds)
    for stream in printed or [b"", b""]:
        report += struct.pack(">i", len(stream)) + stream
    with open(1, "wb", closefd=False) as reports:
        reports.write(report)
    # The next case must find an empty folder, and the next batch is given one.
    return ending == ENDED and not os.listdir()


def fork_for_each_input() -> None:
    """Returns only in a child, whose standard streams and timers are then those of one case."""
    time_for_each, time_for_all, inputs = read_request()
    # Starting has used some of that time already.
    deadline = time.monotonic() + time_for_all - time.process_time()
    for content in inputs:
        stdin = file_holding(content)
        (stdout, stdout_end), (stderr, stderr_end) = os.pipe(), os.pipe()
        streams = [stdin, stdout_end, stderr_end]
        child = os.fork()
        if child == 0:
            for number, stream in enumerate(streams):
                os.dup2(stream, number)
            for descriptor in [*streams, stdout, stderr]:
                os.close(descriptor)
            signal.setitimer(signal.ITIMER_PROF, time_for_each)
            signal.setitimer(signal.ITIMER_REAL, 4 * time_for_each)
            return
        for stream in streams:
            os.close(stream)
        if not watch_and_report(child, [stdout, stderr]) or time.monotonic() > deadline:
            break
    os._exit(0)


def end_early_unless_something_may_print() -> None:
    """Taking the interpreter apart costs more than most cases do, and shows only through objects
    that have a finaliser, such as open files. Those of the program are the ones not frozen."""
    kinds = set(map(type, gc.get_objects()))
    has_its_own_stdout = sys.stdout is not sys.__stdout__
    if not has_its_own_stdout and not any(hasattr(kind, "__del__") for kind in kinds):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)


def main() -> None:
    path = sys.argv.pop()
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    sys.argv[0] = path
    sys.path[0] = os.path.dirname(path)
    # A file beside the program may have the name of a module that only this harness needs.
    for name in set(sys.modules) - MODULES_AT_THE_START:
        del sys.modules[name]
    # PyPy cannot freeze objects, and ends quickly as it is.
    if hasattr(gc, "freeze"):
        gc.freeze()
        # Being the first, this comes after the program's own threads and exit functions.
        atexit.register(end_early_unless_something_may_print)
    fork_for_each_input()

    program = sys.modules["__main__"] = type(sys)("__main__")
    vars(program).update(__file__=path, __cached__=None, __builtins__=__builtins__)
    try:
        exec(code, vars(program))
    except BaseException as ending:
        if not isinstance(ending, SystemExit) or repr(ending.code) not in ("None", "0"):
            atexit.unregister(end_early_unless_something_may_print)
        raise


main()
