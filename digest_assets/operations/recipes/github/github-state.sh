#!/usr/bin/env bash
# Carries Digest's state from run to run, as backups attached to a draft release.
# A draft is seen only by those who can push, and unlike a cache or an artifact it never expires.
# Run it in the home: `save` also hands a home that you began elsewhere over to the workflow.
set -euo pipefail

tag=digest-state
keep=12
saved_mark=data/state/saved
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# "draft", "public" or nothing. By listing, where an outage is an error and cannot pass for "there is none".
release=$(gh release list --limit 1000 --json tagName,isDraft | python3 -c '
import json, sys
found = [each["isDraft"] for each in json.load(sys.stdin) if each["tagName"] == sys.argv[1]]
print(("draft" if all(found) else "public") if found else "")' "$tag")

# Newest first, without uploads that were cut short.
backups() {
  [ -n "$release" ] || return 0
  gh release view "$tag" --json assets | python3 -c '
import json, sys
whole = [each for each in json.load(sys.stdin)["assets"] if each["state"] == "uploaded"]
for each in sorted(whole, key=lambda each: (each["createdAt"], each["name"]), reverse=True):
    print(each["name"])'
}

load() {
  newest=$(backups | sed -n 1p)
  if [ -n "$newest" ]; then
    gh release download "$tag" --pattern "$newest" --dir "$work"
    digest restore "$work/$newest" --state-only --no-republish
  elif [ "${START_EMPTY:-}" != true ]; then
    echo "::error::No state is saved in the release $tag. For a new site, run this workflow by hand with start_empty."
    exit 1
  fi
}

save() {
  if [ ! -f data/state/state.duckdb ]; then
    echo "There is no state to save."
    return
  fi
  archive="$work/state-$(date -u +%Y%m%d-%H%M%S).tar.gz"
  digest backup "$work/whole.tar.gz"
  # The state alone: the typed files may hold feeds' keys, and the subscribers are of no use to a run.
  python3 -c '
import sys, tarfile
with tarfile.open(sys.argv[1], "r|gz") as whole, tarfile.open(sys.argv[2], "w:gz", compresslevel=1) as state:
    for member in whole:
        if member.name.startswith("data/state/"):
            state.addfile(member, whole.extractfile(member))' "$work/whole.tar.gz" "$archive"
  if [ -z "$release" ]; then
    gh release create "$tag" --draft --title "Digest's state" --notes "Never publish or delete this draft."
    release=draft
  fi
  gh release upload "$tag" "$archive" || { sleep 20 && gh release upload "$tag" "$archive" --clobber; }
  touch "$saved_mark"
  backups | tail -n +$((keep + 1)) | while read -r old; do
    gh release delete-asset "$tag" "$old" --yes
  done
}

if [ "$release" = public ]; then
  gh release edit "$tag" --draft
  echo "::error::The release $tag was published, which showed the state to its readers. It is a draft again."
  exit 1
fi

case "${1:-}" in
  load) load ;;
  save) save ;;
  save-if-mailed) if [ -d data/state/mail ] && [ -n "$(find data/state/mail -newer "$saved_mark")" ]; then save; fi ;;
  *) echo "usage: $0 load|save|save-if-mailed" >&2 && exit 2 ;;
esac
