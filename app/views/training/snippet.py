import numpy as np

import explorer

networks = [(explorer.activation("relu"), 4, 32)]
data = "digits"
init = "auto"
gain = 1
bias = 0
optimiser = "sgd"
rate = 0.1
anneal = False
batch = 32
decay = 0
epochs = 30
seed = 0
seeds = 5
epoch = 30

for unit, depth, width in networks:
    history = explorer.train(
        unit, data, depth=depth, width=width, init=init, gain=gain, bias=bias, optimiser=optimiser, rate=rate,
        anneal=anneal, batch=batch, decay=decay, epochs=epochs, seed=seed, seeds=seeds,
    )  # fmt: skip
    print(unit.label, "train:", np.nanmedian(history.train_error[epoch]))
    print(unit.label, "test:", np.nanmedian(history.test_error[epoch]))
