### What keeps a program from being built or run, and what the system has refused.

## The system says these in English itself.

system-not-found = { $said }
system-not-allowed = { $said }
system-is-a-folder = { $said }
system-is-no-folder = { $said }
system-disk-is-full = { $said }
system-read-only = { $said }

## Sources, commands and compilers.

source-unreadable = the file cannot be read: { $cause }
source-no-file = it is no ordinary file
source-too-large = the source is larger than 16 MiB
source-is-no-text = error: this is not text, or is UTF-16 with no byte-order mark; save it as UTF-8
compiler-refused = note: in the sandbox, only the solution's own sources and headers can be read; if you trust it, add --sandbox off
compiler-past-limits = the compiler ran out of time or memory
compiler-wrote-too-much = the compiler wrote too much
source-does-not-compile =
    it does not compile:
    { $said }
source-unknown-language = no language has this extension; the known ones are c, cpp, rs, go, java, kt, py, js
command-malformed = the command is empty, or a quote in it never closes
tool-hangs = it hangs, or passes its limits
tool-not-found = { $names } was not found; install it, or put it on the PATH
tool-broken = { $tool } cannot start, or fails on any program: { $said }
tool-or = or
compiler-killed = it was killed by { $signal }
compiler-script-killed = it was killed, and its script ended with exit code { $code }
compiler-waiting = it was still waiting after { $time }
compiler-stopped = the compiler { $tool } did not finish: { $cause }
program-cannot-start = cannot start { $program }: { $cause }
run-interrupted = interrupted
supervisor-gone = the process that starts programs has gone
no-temporary-folder = cannot make a temporary folder: { $cause }
outside-own-folder = { $name } does not lie in the program's folder

## The sandbox.

sandbox-part-refused = { $part } is refused: { $cause }
sandbox-trial-failed = trying it has failed
sandbox-needs-landlock = it needs Landlock, which Linux has from 5.13
sandbox-needs-linux = it needs Linux, on x86-64 or 64-bit ARM
sandbox-absent = there is no sandbox here: { $cause }

## What has ended a program, on Unix and on Windows.

signal-small-stack = this system caps the stack near { $most } MB
signal-segv = SIGSEGV (a bad address, or a stack overflow)
signal-abrt = SIGABRT (a failed assertion, or an uncaught exception)
signal-fpe = SIGFPE (a division by zero)
signal-ill = SIGILL (often a function that returns no value)
signal-bus = SIGBUS (a bad address)
signal-by-number = signal { $number }
status-access = an access violation (a bad address)
status-stack = a stack overflow
status-zero = a division by zero
status-overflow = an overflow in a division
status-instruction = an illegal instruction (often a function that returns no value)
status-overrun = an abort (a failed assertion, an uncaught exception, or an overrun array)
status-abort = an abort (a failed assertion, or an uncaught exception)
status-heap = a corrupt heap (often a write past an array)
status-breakpoint = a breakpoint
status-memory = a lack of memory
status-no-dll = a missing DLL
status-dll-version = a DLL of the wrong version
status-dll-processor = a DLL for another processor
status-exception = an uncaught exception
status-other = an error of the system
status-with-code = { $cause }, status { $code }
