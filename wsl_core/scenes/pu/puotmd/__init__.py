"""PUOTMD's own captions, maths and charts."""
