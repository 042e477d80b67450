"""Stands in for `gh`, with one release whose assets are the files in the folder FAKE_RELEASE."""

import json
import os
import shutil
import sys
from pathlib import Path

release = Path(os.environ["FAKE_RELEASE"])
if not (os.environ.get("GH_TOKEN") and os.environ.get("GH_REPO")) or os.environ.get("FAKE_OUTAGE"):
    sys.exit("HTTP 503")
match sys.argv[1:]:
    case ["release", "list", "--limit", _, "--json", "tagName,isDraft"]:
        ours = {"tagName": "digest-state", "isDraft": not os.environ.get("FAKE_PUBLISHED")}
        print(json.dumps([{"tagName": "v1", "isDraft": False}, *[ours] * release.exists()]))
    case ["release", "create", "digest-state", "--draft", "--title", _, "--notes", _]:
        release.mkdir()
    case ["release", "view", "digest-state", "--json", "assets"]:
        files = {file.name: file.stat() for file in release.iterdir()}
        assets = [
            {"name": name, "createdAt": file.st_mtime, "state": "uploaded" if file.st_size else "starter"}
            for name, file in files.items()
        ]
        print(json.dumps({"assets": assets}))
    case ["release", "upload", "digest-state", file]:
        shutil.copyfile(file, release / Path(file).name)
    case ["release", "download", "digest-state", "--pattern", name, "--dir", folder]:
        shutil.copy(release / name, folder)
    case ["release", "delete-asset", "digest-state", name, "--yes"]:
        (release / name).unlink()
    case (
        ["release", "edit", "digest-state", "--draft"]
        | ["workflow", "run", "digest.yml", "--ref", _]
        | ["api", "--method", "PUT", "repos/owner/repo/actions/workflows/digest.yml/enable"]
    ):
        print("gh did:", *sys.argv[1:])
    case unknown:
        sys.exit(f"unknown command: {unknown}")
