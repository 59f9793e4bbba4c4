import numpy as np

import explorer

networks = [(explorer.activation("relu"), {"depth": 4, "width": 32})]
data = "digits"
norm = "none"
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

for unit, own in networks:
    history = explorer.train(
        unit, data, task=None, **own, norm=norm, gain=gain, bias=bias, optimiser=optimiser, rate=rate,
        anneal=anneal, batch=batch, decay=decay, epochs=epochs, seed=seed, seeds=seeds,
    )  # fmt: skip
    name = f"gated {unit.label}" if own.get("gated") else unit.label
    print(name, "train:", np.nanmedian(history.train_error[epoch]))
    print(name, "test:", np.nanmedian(history.test_error[epoch]))
