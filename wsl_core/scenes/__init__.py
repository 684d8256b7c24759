"""Runs as the player shows them. A page, a notebook and a replay all show the same scene."""
