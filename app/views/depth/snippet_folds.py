import explorer

layers = 4

for network in explorer.folding_network(layers), explorer.zigzag_network(2 * layers):
    print("pieces:", len(explorer.breakpoints(network, window=(0, 1))) + 1)
