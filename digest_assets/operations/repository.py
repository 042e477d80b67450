"""What of a home may be committed: a list of allowed files, with no secret in any of them."""

import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path

from digest_assets.errors import DigestError, UsageError
from digest_assets.files import write_atomically
from digest_assets.home import Home
from digest_assets.settings import load_settings
from digest_assets.text.credentials import Credentials
from digest_assets.text.typed_files import read_typed

_BEGIN, _END = "# Only these files are committed. `digest deploy` rewrites this list.", "# Your own rules go below."
_ALLOWED = """/*
!/.gitignore
!/.github/
!/README.md
!/LICENSE
!/digest.toml
!/dagster.yaml
!/theme/
/theme/**/.*
!/data/
/data/*
!/data/sources.csv
!/data/topics.yaml
!/data/sample/
!/data/editorial/
/data/editorial/**
!/data/editorial/**/
!/data/editorial/**/*.[yY][aA][mM][lL]
!/data/editorial/**/*.[yY][mM][lL]
!/data/editorial/**/*.[mM][dD]
!/deploy/
/deploy/*
!/deploy/digest_assets-*.whl
!/deploy/requirements.txt
!/deploy/constraints.txt"""
_HOOK_MARK = "# Written by `digest deploy`: stops a commit that holds a secret."

_TYPED = ("*.toml", "*.yaml", "*.md", "data/sources.csv", "data/topics.yaml", "data/editorial/**/*.*")
_ADDRESS = re.compile(r"""(?:\b[a-z][\w+]*://|\b(?:[\w.%-]+:[^\s@,/]+@)?\w[\w-]*\.[\w.:-]+[/?])[^\s"'<>,|]+""", re.I)
# The starter's own comments end in /digest.
_ALERT = re.compile(r"(webhook|heartbeat)_url\W+https?://(?![\w.]+\.example\.com/(?:ping/)?digest\")", re.I)
_SHOWN_TO_READERS = re.compile(r"\s*(?:signup_url|unsubscribe_url|contact)\b")
_PASSWORD = re.compile(
    r"""(?:password|secret|token|api[_-]?key|authorization)["']?\s*[=:]\s*["']?(?!\s|env:)[^\s"'{$]"""
    r"""|_env\s*=\s*["'](?![A-Za-z_]*\d*["']|(?-i:[A-Z0-9_]+)["'])""",
    re.I,
)


def allow_only(home: Home, deploy_files: Collection[str], withheld: Collection[str]) -> None:
    """The list goes first in .gitignore, so that the operator's own rules, which are kept, outrank it."""
    file = home.root / ".gitignore"
    own = re.sub(f"(?s){re.escape(_BEGIN)}.*?{re.escape(_END)}\n?", "", read_typed(file)) if file.exists() else ""
    subscribers = (home.root / load_settings(home.settings_file).email.subscribers_file).resolve()
    if subscribers.is_relative_to(home.root):
        withheld = [*withheld, subscribers.relative_to(home.root).as_posix()]
    rules = [
        *(f"!/deploy/{name}" for name in deploy_files),
        *(re.sub(r"[*?\[\\]", r"\\\g<0>", f"/{name}") for name in withheld),
    ]
    write_atomically(file, "\n".join([_BEGIN, _ALLOWED, *rules, _END, own]).encode())


def install_hook(home: Home) -> bool:
    """False where the operator has a hook of their own. A later `git init` keeps this one."""
    hook = home.root / ".git/hooks/pre-commit"
    if (home.root / ".git").is_file() or (hook.exists() and _HOOK_MARK.encode() not in hook.read_bytes()):
        return False
    command = f"{shlex.quote(sys.executable)} -m digest_assets deploy check --home ."
    write_atomically(hook, f"#!/bin/sh\n{_HOOK_MARK}\nexec {command}\n".encode())
    hook.chmod(0o755)
    return True


def typed_secrets(root: Path) -> dict[str, list[str]]:
    """For each typed file that holds any, where they are and what to do; never the secrets themselves."""
    found: dict[str, list[str]] = {}
    for file in sorted(file for pattern in _TYPED for file in root.glob(pattern) if file.is_file()):
        name = file.relative_to(root).as_posix()
        for number, line in enumerate(read_typed(file).split("\n"), 1):  # comments too
            if cause := next(_secrets_in(name, line), None):
                found.setdefault(name, []).append(f"{name}, line {number}: {cause}")
    return found


def _secrets_in(name: str, line: str) -> Iterator[str]:
    addresses = _ADDRESS.findall(line)
    if name == "data/sources.csv":
        # A piece of a feed's path is no secret where the blog's home page, on the same line, has it too.
        feed, *others = sorted(set(addresses), key=len, reverse=True) or [""]
        site = next((other for other in others if feed.startswith(other)), "")
        if Credentials.of(feed, *(_names_only(each) if each == site else each for each in others), public=site):
            yield "a feed's address has a key or a login. Move the row to the secret DIGEST_PRIVATE_SOURCES."
    elif name in ("digest.toml", "dagster.yaml"):
        if alert := _ALERT.search(line):
            yield f"the {alert[1]}'s address. Move it to the secret DIGEST_{alert[1].upper()}_URL."
        if not _SHOWN_TO_READERS.match(line) and (Credentials.of(*addresses) or _PASSWORD.search(line)):
            yield "a key or a password. Name an environment variable instead, and set that as a secret."
    elif Credentials.of(*map(_names_only, addresses)):
        yield "a link has a key or a login. Take that out, or name the article by its id."


def _names_only(address: str) -> str:
    """Without the path and the parameters' values: those of a public page often look as random as a key."""
    page, _, query = address.partition("?")
    return "/".join(page.split("/")[:3]) + "?" + re.sub(r"=[^&]+", "=1", query)


def check_staged(home: Home) -> None:
    """Reads git's index: what the next commit will hold, or in a fresh clone, what the last one does."""
    unlisted = _git(home, "ls-files", "-z", "--cached", "--ignored", "--exclude-per-directory=.gitignore").split("\0")[
        :-1
    ]
    with tempfile.TemporaryDirectory() as staged:
        _git(home, "checkout-index", "--all", f"--prefix={staged}/")
        faults = [fault for faults in typed_secrets(Path(staged)).values() for fault in faults]
    faults += [f"{name}: .gitignore does not allow it. Run: git rm --cached {shlex.quote(name)}" for name in unlisted]
    if faults:
        raise UsageError("\n  ".join(["this must not be committed; replace any secret that was pushed.", *faults]))


def _git(home: Home, *words: str) -> str:
    done = subprocess.run(["git", *words], cwd=home.root, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise DigestError(f"git could not read {home.root}: {done.stderr.strip()}")
    return done.stdout
