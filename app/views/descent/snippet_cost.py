import explorer

names = ["relu", "sigmoid"]

for name in names:  # NumPy's nanoseconds, which differ from run to run
    print(name, explorer.cost_per_element(name))
