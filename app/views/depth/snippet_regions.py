import explorer

layers = explorer.random_layers([2, 6, 6, 6], seed=0)

*_, last = explorer.linear_regions(layers)
print("regions:", len(last.polygons))
print("the best weights give at least:", explorer.montufar_bound(2, [len(bias) for _, bias in layers]))
