"""Reads a loss from autograd's graph, and tells how well the model fits."""
