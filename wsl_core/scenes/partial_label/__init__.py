"""The partial-label page: its controls, and its scene for the player."""
