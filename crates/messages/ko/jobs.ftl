### The errors, warnings and findings of the jobs.
