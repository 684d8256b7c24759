"""`disambig` alone: open the dashboard."""

from argparse import Namespace

from wsl_core.ui.shell.server import serve


def dashboard(arguments: Namespace) -> None:
    for spec in arguments.own_methods:
        # Only now, since it loads every method and the home page needs none.
        from wsl_core.cli.methods import request

        request(spec)
    serve(arguments.port, arguments.data_dir)
