### The help of every command and flag.
