"""Follows a training loop: how it enters the model, and which passes each update is made from."""
