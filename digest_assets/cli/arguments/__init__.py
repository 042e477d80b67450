"""Every command and flag."""

import argparse

from digest_assets import __version__
from digest_assets.cli.arguments import analysis, editor, homes, model, runs, servers, sources, topics, weekly


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="digest", description="Engineering blogs in; a publication and a warehouse out."
    )
    parser.add_argument("--version", action="version", version=f"digest {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for concern in (homes, runs, sources, topics, editor, model, weekly, analysis, servers):
        concern.add(commands)
    return parser
