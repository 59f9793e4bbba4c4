"""Tells which activation function an operation, a module or a recurrent kernel applies."""
