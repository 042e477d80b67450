"""The weekly issue and its email."""

from typing import Any

from digest_assets.cli.arguments.parts import add_command, add_group, day


def add(commands: Any) -> None:
    weekly = add_command(commands, "weekly", "weekly:build", "pick a week's articles and publish the issue")
    group = add_group(commands, "email", "preview, approve or send the weekly digest")
    preview = add_command(group, "preview", "weekly:preview", "print the email, and save it as .eml and .html")
    approve = add_command(group, "approve", "weekly:approve", "allow the issue to be sent, as it reads now")
    send = add_command(group, "send", "weekly:send", "mail the issue to those who have not had it")
    send.add_argument("--resend-unsure", action="store_true", help="also to those whose delivery a crash left unknown")
    for command in (weekly, preview, approve, send):
        command.add_argument(
            "--week", type=day, metavar="DATE", help="any day of the week (default: the last full one)"
        )
