import explorer

target = "square"
k = 4
method = "solve"
seed = 0
step = 40

steps = explorer.fit_maxout(target, k=k, method=method, seed=seed)
print("error:", steps[: step + 1][-1].error)
