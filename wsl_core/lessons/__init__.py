"""The lessons, which are the TOML files in content/, and the scenes that they make."""
