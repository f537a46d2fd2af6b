"""Prints a small input for the seed that is its argument. Few different scores make many ties."""

import random
import sys

random.seed(int(sys.argv[1]))
count = random.randint(1, 8)
best = random.choice([3, 100])
print(count)
print(*(random.randint(0, best) for _ in range(count)))
