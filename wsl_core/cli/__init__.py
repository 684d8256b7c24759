"""The `disambig` command."""

import os
import sys
from collections.abc import Sequence

from wsl_core.cli.arguments import parse


def main(argv: Sequence[str] | None = None) -> None:
    arguments = parse(argv)
    try:
        # Each is imported late, since each is slow and `--help` needs none.
        if arguments.command is None:
            from wsl_core.cli.dashboard import dashboard as command
        elif arguments.command == "label":
            from wsl_core.cli.label import label as command
        elif arguments.command == "course":
            from wsl_core.cli.teaching import course as command
        elif arguments.command == "homework":
            from wsl_core.cli.teaching import homework as command
        else:
            from wsl_core.cli.reproduce import reproduce as command
        command(arguments)
    except ValueError as error:
        sys.exit(f"disambig: error: {error}")
    except MemoryError:
        sys.exit("disambig: error: This machine has too little memory for this data.")
    except KeyboardInterrupt:
        print("\ndisambig: stopped.", file=sys.stderr)
        sys.exit(130)
    except BrokenPipeError:  # as after `| head`; Python would complain again when it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
