"""The prior, from scores that each row got from models that never saw it."""
