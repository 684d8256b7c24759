"""The positive-unlabelled page: its controls, and its scene for the player."""
