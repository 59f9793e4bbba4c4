import explorer

sizes = [1, 6, 6, 1]
seed = 0

slope, intercept = explorer.collapse(explorer.random_layers(sizes, seed=seed))
print("slope:", slope.item(), "intercept:", intercept.item())
