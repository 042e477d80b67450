"""digest sources."""

import sys
from argparse import BooleanOptionalAction, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from digest_assets.cli.console import add_command, add_group, counted, print_table, progress
from digest_assets.errors import UsageError
from digest_assets.feeds.lists.addresses import normalize_address
from digest_assets.feeds.lists.opml import to_opml
from digest_assets.feeds.lists.source_list import post_rule, read_sources, write_sources
from digest_assets.feeds.sites.posts import Found
from digest_assets.feeds.sources.admin import add_sources, approve_source, discover, retry_source, shown_row
from digest_assets.files import write_atomically
from digest_assets.home import Home
from digest_assets.operations.homes import read_source_file
from digest_assets.records import SourceRow
from digest_assets.settings import load_settings
from digest_assets.text.credentials import Credentials
from digest_assets.warehouse import reading
from digest_assets.workspace import open_workspace

POSTS_SHOWN = 5


def declare(commands: Any) -> None:
    group = add_group(commands, "sources", "manage data/sources.csv")
    flags = add_command(group, "add", add, "add a feed, or a blog by its page, with or without a feed")
    flags.add_argument("address")
    flags.add_argument("--name", default="")
    flags.add_argument("--company", default="")
    flags.add_argument(
        "--full-text",
        action=BooleanOptionalAction,
        help="fetch the pages behind teasers on any site, or on none; default: on the blog's own",
    )
    flags.add_argument("--aggregator", action="store_true", help="count its posts for the sites that they link to")
    flags.add_argument(
        "--find-posts",
        default="",
        metavar="RULE",
        help="follow the page, not a feed: auto, an address pattern such as '/blog/*', or a CSS selector",
    )
    flags.add_argument("--no-check", action="store_true", help="list the address as it is, without fetching it")
    add_command(group, "import", import_file, "add the feeds of an OPML or CSV file").add_argument("file", type=Path)
    add_command(group, "list", list_all, "list the sources with their health")
    flags = add_command(group, "export", export, "write the sources as OPML")
    flags.add_argument("file", type=Path, nargs="?", help="default: standard output; a name ending in .csv gives CSV")
    flags.add_argument("--with-credentials", action="store_true", help="keep the logins and keys of private feeds")
    add_command(group, "approve", approve, "publish a suspect source's held posts").add_argument("source")
    add_command(group, "retry", retry, "ask again for a source and its failed pages").add_argument("source")


def add(home: Home, arguments: Namespace) -> None:
    flags = {"full_text": arguments.full_text, "aggregator": arguments.aggregator}
    row = SourceRow(arguments.address, arguments.name, arguments.company, **flags)
    row = replace(row, find_posts=post_rule(arguments.find_posts))
    posts: list[Found] = []
    if arguments.no_check:
        row = replace(row, feed_url=normalize_address(row.feed_url, home.root))
    else:
        row, posts = discover(home, row)
    added, skipped = add_sources(home, [row])
    secrets, row = Credentials.of(row.feed_url), shown_row(row)
    print(f"Added {row.name or 'the source'}: {row.feed_url}" if added else skipped[0])
    if added and posts:
        print("Digest follows the page itself, in place of a feed. The first posts that it found:")
        lines = [(f"{post.date:%Y-%m-%d}" if post.date else "", post.title, secrets.link(post.url)) for post in posts]
        print_table(("date", "title", "url"), lines[:POSTS_SHOWN], widest=100)


def import_file(home: Home, arguments: Namespace) -> None:
    rows, unread = read_source_file(arguments.file)
    added, listed = add_sources(home, rows)
    for line in (*unread, *listed):
        print(f"Skipped {line}")
    print(f"Added {counted(len(added), 'source')}; skipped {len(unread) + len(listed)}.")


def list_all(home: Home, arguments: Namespace) -> None:
    """What sources.csv says now, with each source's health at the last refresh."""
    feeds = reading.health(home.snapshot) if home.snapshot.exists() else []
    lines = []
    for row in map(shown_row, read_sources(home.sources_file)):
        # Two private feeds may differ in their keys alone.
        alike = [feed for feed in feeds if feed["feed_url"] == row.feed_url]
        feed = next((feed for feed in alike if feed["name"].endswith(row.name)), alike[0] if alike else {})
        name = row.name or feed.get("name", "")
        note = f"{feed['cause']}. {feed['advice']}" if feed.get("cause") else ""
        status = feed.get("status", "new") if row.enabled else "disabled"
        lines.append((name, row.company or name, status, feed.get("entry_count", 0), row.feed_url, note))
    print_table(("name", "company", "status", "entries", "feed_url", "cause and advice"), lines, widest=400)


def export(home: Home, arguments: Namespace) -> None:
    typed = read_sources(home.sources_file)
    rows = typed if arguments.with_credentials else [shown_row(row) for row in typed]
    if masked := sum(row != before for row, before in zip(rows, typed, strict=True)):
        print(
            f"Left out the credentials of {counted(masked, 'source')}; --with-credentials keeps them.", file=sys.stderr
        )
        if arguments.file and arguments.file.resolve() == home.sources_file.resolve():
            raise UsageError(f"{arguments.file} is this home's own list; name another file")
    opml = to_opml(rows, load_settings(home.settings_file).site.title)
    if not arguments.file:
        print(opml)
        return
    if arguments.file.suffix.lower() == ".csv":
        write_sources(arguments.file, rows)
    else:
        write_atomically(arguments.file, opml.encode())
    print(f"Wrote {counted(len(rows), 'source')} to {arguments.file}")


def approve(home: Home, arguments: Namespace) -> None:
    with open_workspace(home, progress) as workspace:
        released = approve_source(workspace, arguments.source)
    print(f"Released {counted(released, 'held post')}; the next refresh publishes them.")


def retry(home: Home, arguments: Namespace) -> None:
    with open_workspace(home, progress) as workspace:
        retry_source(workspace, arguments.source)
    print("The next refresh polls it.")
