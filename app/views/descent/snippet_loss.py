import explorer

z = -5
y = 1

print(explorer.output_losses(z, y=y))
