### The pages of results.
