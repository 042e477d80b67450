#!/usr/bin/env bash
# Installs Chromium for the browser tests where there is none, and axe-core for their accessibility rules.
set -euo pipefail
cd "$(dirname "$0")/.."
if ! command -v chromium >/dev/null && ! command -v google-chrome >/dev/null; then
    if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends chromium fonts-dejavu-core >/dev/null
    else
        .venv/bin/playwright install chromium
    fi
fi
if command -v npm >/dev/null; then
    npm install --silent --no-save --prefix .venv/axe axe-core@4
fi
