### What `audit`, `bench`, `export` and `gen` say, and their pages.
