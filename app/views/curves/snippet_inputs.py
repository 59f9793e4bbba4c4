import explorer

units = [explorer.activation("relu")]
z = -2.5
threshold = 0.05
mean = 0
spread = 2

for unit in units:
    print(unit.label, unit(z), unit.derivative(z))
    print("    share where flat:", unit.flat_share(mean, spread, threshold))
    print("    mean output:", unit.mean_output(mean, spread))
