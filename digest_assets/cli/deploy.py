"""digest deploy."""

from argparse import Namespace

from digest_assets.cli.console import home_of, progress, quoted
from digest_assets.pipeline.admin.deploy import cautions, write_deployment
from digest_assets.pipeline.admin.repository import check_staged

_NEXT_STEPS = {
    "github": (
        'git init -b main && git add . && git commit -m "Start a Digest [skip ci]"',
        "gh repo create --public --source . --push",
        "gh api 'repos/{owner}/{repo}/pages' -f build_type=workflow",
        "gh workflow run digest.yml -f start_empty=true",
    ),
    "systemd": ("sudo sh deploy/install-systemd.sh",),
    "docker": ("docker compose -f deploy/compose.yaml up --build --detach",),
}


def deploy(arguments: Namespace) -> None:
    if arguments.target == "check":
        check_staged(home_of(arguments))
        return
    home, steps = home_of(arguments), list(_NEXT_STEPS[arguments.target])
    warnings = cautions(home, arguments.target)
    write_deployment(home, arguments.target, arguments.package, arguments.force, progress)
    if arguments.target == "github" and home.database.exists():  # its articles go along
        steps[-1:] = ["bash deploy/github-state.sh save", "gh workflow run digest.yml"]
    for warning in warnings:
        print(f"Warning: {warning}")
    print("Next, the first time:", f"cd {quoted(home.root)}", *steps, sep="\n  ")
