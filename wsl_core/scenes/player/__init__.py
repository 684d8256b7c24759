"""The player: Python describes a run as a scene, and the browser plays it."""
