"""The `histogram-explorer` command."""

import argparse
import sys
from collections.abc import Sequence
from os import environ
from pathlib import Path

from explorer.commands import compare, pairwise

COMMANDS = {"compare": compare, "pairwise": pairwise}


def main(arguments: Sequence[str] | None = None) -> int:
    """Start the app or run a subcommand. Bad input gives status 2 and one message."""
    options = _parser().parse_args(arguments)
    try:
        (_print_version if options.version else options.run)(options)
    except ValueError as error:
        return _refuse(error)
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}." if error.filename else error)
    return 0


def _refuse(cause: object) -> int:
    print(f"histogram-explorer: {cause}", file=sys.stderr)
    return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="histogram-explorer",
        description="Learn and choose histogram distances. With no command, start the app.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.add_argument("--port", type=int, help="the app's port (default: 8501, or the next free)")
    parser.add_argument(
        "--address", help="where the app listens (default: localhost; 0.0.0.0 serves a class)"
    )
    parser.set_defaults(run=_start_app)
    subparsers = parser.add_subparsers(title="commands")
    for name, module in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=module.__doc__, description=module.__doc__)
        subparser.set_defaults(run=module.run)
        module.configure(subparser)
    return parser


def _print_version(_: argparse.Namespace) -> None:
    from importlib.metadata import version

    print(version("histogram-explorer"))


def _start_app(options: argparse.Namespace) -> None:
    from streamlit import net_util
    from streamlit.web.cli import main as streamlit

    if options.port is not None and not 0 < options.port < 2**16:
        raise ValueError(f"--port must be from 1 to 65535, not {options.port}.")
    given = {"server.port": options.port, "server.address": options.address}
    if options.address in ("0.0.0.0", "::") and "STREAMLIT_BROWSER_SERVER_ADDRESS" not in environ:
        # With no address to print, Streamlit would ask an outside service for the public one.
        given["browser.serverAddress"] = net_util.get_internal_ip() or "localhost"
    flags = [f"--{name}={value}" for name, value in given.items() if value is not None]
    streamlit(["run", str(Path(__file__).parent / "app" / "server.py"), *flags])
