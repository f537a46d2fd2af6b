"""Prints an input of the largest size."""

COUNT = 100_000
print(COUNT)
print(*(player * 37 % 101 for player in range(COUNT)))
