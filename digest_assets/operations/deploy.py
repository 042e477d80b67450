"""Writes a deployment into a home: a recipe's files, and a wheel of Digest with the versions that it runs on."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from digest_assets.errors import DigestError, UsageError
from digest_assets.extras import DISTRIBUTION, needed_extras
from digest_assets.feeds.lists.source_list import read_sources
from digest_assets.files import write_atomically
from digest_assets.home import Home
from digest_assets.operations.repository import allow_only, install_hook, typed_secrets
from digest_assets.settings import DEFAULT_BASE_URL, load_settings
from digest_assets.text.credentials import redact
from digest_assets.workspace import Log

_RECIPES = Path(__file__).parent / "recipes"
# Where a recipe's file goes, if not into deploy/.
_PLACES = {"workflow.yml": ".github/workflows/digest.yml"}
# The usual PyTorch for Linux brings 5 GB of GPU libraries, which leave a runner's disk no room for a model.
_CPU_TORCH = "--find-links https://download.pytorch.org/whl/cpu/torch/\n"


def write_deployment(home: Home, target: str, package: str | None, replace: bool, log: Log) -> None:
    """Run again after an upgrade, it renews the wheel and leaves edited files as they are."""
    folder, extras = home.root / "deploy", needed_extras(load_settings(home.settings_file))
    # Even a refusal leaves a home in which `git add .` stages no secret.
    secrets = typed_secrets(home.root) if target == "github" else {}
    allow_only(home, sorted({recipe.name for recipe in _RECIPES.glob("*/*")} - set(_PLACES)), secrets)
    if target == "github" and not install_hook(home):
        log("Kept your pre-commit hook; have it run `digest deploy check`, which stops a commit that holds a secret")
    if secrets:
        faults = [fault for faults in secrets.values() for fault in faults]
        advice = "these secrets would be committed. Take them out, also of comments, and run this again."
        raise UsageError("\n  ".join([advice, *faults]))
    wheel = _place_wheel(package or _installed_from(), folder, log)
    requirement = f"./{wheel.name}" + (f"[{','.join(extras)}]" if extras else "")
    options = "--constraint constraints.txt\n" + _CPU_TORCH * bool({"entailment", "local"} & set(extras))
    write_atomically(folder / "requirements.txt", f"{options}{requirement}\n".encode())
    # The versions here may not suit another Digest than this one.
    write_atomically(folder / "constraints.txt", "".join([] if package else _installed_versions(extras)).encode())
    log(f"Wrote {wheel.relative_to(home.root)}, with requirements.txt and constraints.txt")

    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    owner = f"{home.root.stat().st_uid}:{home.root.stat().st_gid}"
    for recipe in sorted((_RECIPES / target).iterdir()):
        name = _PLACES.get(recipe.name, f"deploy/{recipe.name}")
        content = recipe.read_text("utf-8").replace("@PYTHON@", python).replace("@OWNER@", owner).encode()
        file = home.root / name
        if file.exists() and file.read_bytes() != content and not replace:
            log(f"Kept {name}, which differs from this release's; --force replaces it")
        else:
            write_atomically(file, content)
            log(f"Wrote {name}")


def cautions(home: Home, target: str) -> list[str]:
    """What in this home would go wrong there."""
    settings, addresses = load_settings(home.settings_file), [row.feed_url for row in read_sources(home.sources_file)]
    files = [address for address in addresses if "://" not in address]
    on_github = target == "github"
    found = {
        "site.base_url is still localhost: set it to the site's public address.": (
            not on_github and settings.site.base_url == DEFAULT_BASE_URL
        ),
        "Some sources are files given by an absolute path, which may not exist there.": (
            any(Path(file).is_absolute() for file in files)
        ),
        "Feeds that are files are not committed, as they hold whole texts, unless you allow them in .gitignore.": (
            on_github and any(not file.startswith("data/sample/") for file in files)
        ),
        "model.local is a folder of this machine: name a model on the hub, or see that the folder is there too.": (
            bool(settings.model.local) and (home.root / settings.model.local).is_dir()
        ),
        "The subscribers file is not committed: send through email.provider or email.list_address.": (
            on_github and (home.root / settings.email.subscribers_file).is_file()
        ),
    }
    return [caution for caution, applies in found.items() if applies]


def _installed_from() -> str:
    """The git URL, checkout or wheel, as the installer recorded it (PEP 610)."""
    with suppress(metadata.PackageNotFoundError):
        if recorded := metadata.distribution(DISTRIBUTION).read_text("direct_url.json"):
            origin = json.loads(recorded)
            url: str = origin["url"]
            if vcs := origin.get("vcs_info"):
                return f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
            return url2pathname(urlsplit(url).path) if url.startswith("file:") else url
    raise UsageError("cannot tell where Digest was installed from; pass --package with a git URL, checkout or wheel")


def _place_wheel(package: str, folder: Path, log: Log) -> Path:
    if "://" not in package:
        package = str(Path(package).expanduser().resolve())  # pip would look a bare name up in its index
        if not Path(package).exists():
            raise UsageError(f"{package} does not exist; pass --package with Digest's git URL, checkout or wheel")
    with tempfile.TemporaryDirectory() as work:
        if package.endswith(".whl") and "://" not in package:
            shutil.copy(package, work)
        else:
            log(f"Building a wheel from {redact(package)}")
            command = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", work, package]
            done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
            if done.returncode:
                raise DigestError(f"pip could not build it; pass --package a wheel.\n{redact(done.stderr)[-800:]}")
        if not (built := next(Path(work).glob("digest_assets-*.whl"), None)):
            raise UsageError(f"{redact(package)} is not Digest's package")
        write_atomically(wheel := folder / built.name, built.read_bytes())
    for old in set(folder.glob("digest_assets-*.whl")) - {wheel}:
        old.unlink()
    return wheel


def _installed_versions(extras: list[str]) -> list[str]:
    """Of what Digest needs, directly or not. Anything else that is installed here is nobody's business."""
    versions: dict[str, str] = {}
    waiting, seen = [(DISTRIBUTION, extra) for extra in ("", *extras)], set()
    while waiting:
        name, extra = need = waiting.pop()
        if need in seen:
            continue
        seen.add(need)
        with suppress(metadata.PackageNotFoundError):  # needed on another platform
            distribution = metadata.distribution(name)
            versions[distribution.name] = distribution.version.partition("+")[0]
            for line in distribution.requires or ():
                only_with = re.findall(r"""extra *== *["']([\w.-]+)""", line)
                if (not only_with or extra in only_with) and (parts := re.match(r"([\w.-]+) *(?:\[(.*?)\])?", line)):
                    waiting += [(parts[1], wanted.strip()) for wanted in (parts[2] or "").split(",")]
    return [f"{name}=={versions[name]}\n" for name in sorted(versions, key=str.lower) if name != DISTRIBUTION]
