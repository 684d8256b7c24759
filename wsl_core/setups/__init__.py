"""One description of a run, which the pages, the command and Python all make."""

from wsl_core.setups.partial_label import PartialLabelSetup
from wsl_core.setups.pu import PUSetup
from wsl_core.setups.setup import Setup

__all__ = ["SETUPS", "PUSetup", "PartialLabelSetup", "Setup"]

SETUPS: dict[str, type[Setup]] = {kind.problem.name: kind for kind in (PartialLabelSetup, PUSetup)}
