"""Reports on real models: where each activation's inputs land, and what follows from that."""
