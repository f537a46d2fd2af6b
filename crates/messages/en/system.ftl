### What keeps a program from being built or run, and what the system has refused.

## The system says these in English itself.

system-not-found = { $said }
system-not-allowed = { $said }
system-is-a-folder = { $said }
system-is-no-folder = { $said }
system-disk-is-full = { $said }
system-read-only = { $said }
