import explorer

lines = [[0, 0], [1, 0]]

unit = explorer.activation("maxout", pieces=lines)
print("kinks:", unit.kinks)
print(unit.flat_regions(window=(-3, 3)))
