"""How a user's model is made up and called: its parts, its batches and its outputs."""
