import explorer

for name in explorer.names():  # nanoseconds, which differ from run to run
    print(name, explorer.cost_per_element(name))
