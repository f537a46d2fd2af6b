### What the commands say on a terminal: summaries, warnings and errors.
