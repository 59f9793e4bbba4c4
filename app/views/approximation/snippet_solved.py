import explorer

unit = explorer.activation("relu")
target = "smooth"
width = 6

print("error:", explorer.approximate(unit, target)[width - 1].error)
