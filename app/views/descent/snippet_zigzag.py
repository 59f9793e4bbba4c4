import explorer

batch = 1
seed = 0

for centred in False, True:
    descent = explorer.zigzag(centred, batch=batch, seed=seed)
    print("steps:", len(descent.path) - 1, "same-sign share:", descent.same_sign)
