"""Running the pipeline."""

from typing import Any

from digest_assets.cli.arguments.parts import add_command, positive


def add(commands: Any) -> None:
    refresh = add_command(commands, "refresh", "runs:refresh", "poll, deduplicate, enrich, aggregate and publish")
    refresh.add_argument("--force", action="store_true", help="also poll sources that are not due")
    refresh.add_argument("--start-empty", action="store_true", help="where the state is missing, give up the archive")
    republish = add_command(
        commands, "republish", "runs:republish", "re-file and republish what is stored, without polling"
    )
    for command in (refresh, republish):
        command.add_argument("--allow-unpublish", action="store_true", help="publish even if most of the site goes")
    tick = add_command(commands, "tick", "runs:tick", "do now what schedules would do at their next tick")
    tick.add_argument("schedules", metavar="SCHEDULE", nargs="+", help="such as weekly_digest, send_email or backup")
    add_command(commands, "index", "runs:index", "rebuild the site's search index")
    add_command(commands, "relate", "runs:relate", "choose related articles by embeddings, where those are on")
    backfill = add_command(commands, "backfill", "runs:backfill", "walk sources' archives and publish what is found")
    backfill.add_argument("sources", metavar="SOURCE", nargs="*", help="ids, names or addresses (default: all)")
    backfill.add_argument("--max-pages", type=positive, default=200, help="per source (default: %(default)s)")
