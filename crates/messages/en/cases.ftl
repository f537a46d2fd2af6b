### What is wrong with a case, an answer or a file, and what may not be overwritten.
