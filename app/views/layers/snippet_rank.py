import explorer

n = 64
p = 64
q = 8

print("weights:", n * p, (n + p) * q)
print("error:", explorer.factorise(explorer.face()).errors[q - 1])
