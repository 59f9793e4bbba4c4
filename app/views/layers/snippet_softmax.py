import explorer

logits = [0.5, 2.5, -1]
temperature = 1

print("weights:", explorer.softmax(logits, temperature))
print("gradients:", explorer.softmax_slopes(logits, temperature))
