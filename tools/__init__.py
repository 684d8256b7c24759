"""Scripts that write files of this repository. They are not installed."""
