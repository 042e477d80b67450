"""Managing the list of feeds."""

from pathlib import Path
from typing import Any

from digest_assets.cli.arguments.parts import add_command, add_group


def add(commands: Any) -> None:
    group = add_group(commands, "sources", "manage data/sources.csv")
    add = add_command(group, "add", "sources:add", "add a feed, or find one from a blog's home page")
    add.add_argument("address")
    add.add_argument("--name", default="")
    add.add_argument("--company", default="")
    add.add_argument("--full-text", action="store_true", help="fetch article pages where the feed gives teasers")
    add.add_argument("--aggregator", action="store_true", help="count its posts for the sites that they link to")
    add.add_argument("--no-check", action="store_true", help="list the address as it is, without fetching it")
    add_command(group, "import", "sources:import_file", "add the feeds of an OPML or CSV file").add_argument(
        "file", type=Path
    )
    add_command(group, "list", "sources:list_all", "list the sources with their health")
    export = add_command(group, "export", "sources:export", "write the sources as OPML")
    export.add_argument("file", type=Path, nargs="?", help="default: standard output; a name ending in .csv gives CSV")
    export.add_argument("--with-credentials", action="store_true", help="keep the logins and keys of private feeds")
    add_command(group, "approve", "sources:approve", "publish a suspect source's held posts").add_argument("source")
    add_command(group, "retry", "sources:retry", "poll a gone or backed-off source at the next refresh").add_argument(
        "source"
    )
