import explorer

units = [explorer.activation("relu")]
z = -2.5
threshold = 0.05
window = 6

for unit in units:
    print(unit.label, unit(z), unit.derivative(z))
    print("   ", unit.flat_regions(threshold, window=(-window, window)))
