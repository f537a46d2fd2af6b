input()
scores = list(map(int, input().split()))
best = max(scores)
print(max((score for score in scores if score < best), default=-1))
