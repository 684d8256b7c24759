"""Where the browser's code is."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
