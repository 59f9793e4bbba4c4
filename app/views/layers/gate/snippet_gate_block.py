from explorer.construction.gates import feed_forward

width = 768
expansion = 4
two_thirds = True

for block in feed_forward(width, expansion, two_thirds):  # plain, then gated
    print("hidden units:", block.hidden, "parameters:", block.parameters)
