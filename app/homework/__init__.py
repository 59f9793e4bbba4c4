"""Students' records, and what an instructor makes of them."""
