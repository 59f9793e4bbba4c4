import explorer

units = [explorer.activation("relu")]
weight_variances = [2.0]
depth = 30
width = 256
bias = 0
bias_variance = 0
seed = 0
layer = 12

for unit, weight_variance in zip(units, weight_variances, strict=True):
    result = explorer.propagate(unit, depth, width, weight_variance, bias_variance, seed, bias=bias)
    print(unit.label, "variance:", result.variance[layer - 1], "gradient:", result.gradient[layer - 1])
