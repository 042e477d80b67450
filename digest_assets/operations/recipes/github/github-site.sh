#!/usr/bin/env bash
# The workflow's steps that keep the schedule on and the live site fresh.
set -euo pipefail

mark="${GITHUB_RUN_ID}-${GITHUB_RUN_ATTEMPT}"

push_empty_commit() {
  git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
    commit --quiet --allow-empty --message "$1" &&
    git -c credential.helper= -c credential.helper='!gh auth git-credential' push --quiet origin "HEAD:$GITHUB_REF"
}

# GitHub turns off the schedule of a repository that has been idle for 60 days. A commit is activity; enabling the
# workflow anew also restarts the count, and works where the branch is protected.
stay_active() {
  if [ $(($(date +%s) - $(git log -1 --format=%ct))) -gt $((30 * 24 * 3600)) ]; then
    push_empty_commit "Keep the schedule on" || echo "::warning::Could not push to $GITHUB_REF."
    gh api --method PUT "repos/$GH_REPO/actions/workflows/digest.yml/enable"
  fi
}

# Pages can report success and go on serving the old site, when one commit is deployed again.
check_live() {
  deadline=$((SECONDS + ${WAIT_SECONDS:-660})) # its caches keep a file for ten minutes
  until [ "$(curl --silent --fail --location --max-time 20 "${PAGE_URL%/}/deployed.txt?$mark-$SECONDS")" = "$mark" ]; do
    if [ "$SECONDS" -lt "$deadline" ]; then
      sleep 10
    elif [ "$GITHUB_EVENT_NAME $GITHUB_ACTOR" = "workflow_dispatch github-actions[bot]" ]; then
      echo "::error::$PAGE_URL does not show this run's site, though a new commit was deployed."
      exit 1
    else
      echo "::warning::$PAGE_URL does not show this run's site. Another run will deploy it under a new commit."
      push_empty_commit "Deploy the site again"
      gh workflow run digest.yml --ref "$GITHUB_REF"
      return
    fi
  done
  echo "is_live=true" >>"$GITHUB_OUTPUT"
}

# The hours of the daemon's schedules, in UTC. The last run that mails starts at 20:40, and GitHub may start it late.
what_is_due() {
  read -r weekday time < <(date -u -d "${DIGEST_NOW:-now}" '+%u %H%M')
  if [ "$APPROVE_ISSUE" = true ] || [ "$weekday" != 1 ] || [ "$time" -ge 0605 ]; then echo "issue=true"; fi
  if [ "$APPROVE_ISSUE" = true ] || { [ "$time" -ge 0840 ] && [ "$time" -lt 2240 ]; }; then echo "mail=true"; fi
}

# The key names the cache of downloaded models. It changes with them and with Digest, and with no other setting.
which_models() {
  python3 -c '
import glob, hashlib, tomllib
settings = tomllib.loads("".join(open(file, encoding="utf-8-sig").read() for file in glob.glob("digest.toml")))
model = settings.get("model", {})
used = [model.get("local"), model.get("entailment_model")]
print("local=true" if used[0] else "hosted=true")
if any(used):
    print("any=true")
    print("key=" + hashlib.sha256(repr([used, glob.glob("deploy/*.whl")]).encode()).hexdigest())'
}

case "${1:-}" in
  stay-active) stay_active ;;
  what-is-due) what_is_due >>"$GITHUB_OUTPUT" ;;
  which-models) which_models >>"$GITHUB_OUTPUT" ;;
  mark) echo "$mark" >data/site/deployed.txt ;;
  check-live) check_live ;;
  *) echo "usage: $0 stay-active|what-is-due|which-models|mark|check-live" >&2 && exit 2 ;;
esac
