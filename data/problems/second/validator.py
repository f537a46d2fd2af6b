"""Exits with 0 only if the input is one that the statement allows."""

count = int(input())
scores = [int(word) for word in input().split()]
assert 1 <= count <= 100_000, "N is out of range"
assert len(scores) == count, "there are not N scores"
assert all(0 <= score <= 100 for score in scores), "a score is out of range"
