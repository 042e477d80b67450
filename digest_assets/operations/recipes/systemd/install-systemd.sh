#!/bin/sh
# Installs this home as a service: Digest in /opt/digest, and the home in /srv/digest, owned by the user `digest`.
# Run it as root. Run again, it upgrades Digest and leaves /srv/digest as it is.
set -eu
umask 022

deploy=$(cd "$(dirname "$0")" && pwd)
python=${PYTHON:-/usr/bin/python3}
home=/srv/digest
venv=/opt/digest

fail() { echo "$1" >&2 && exit 1; }
has_systemd() { [ -d /run/systemd/system ]; }

[ "$(id -u)" = 0 ] || fail "Run this as root."
id digest >/dev/null 2>&1 || useradd --system --user-group --home-dir "$home" --shell /usr/sbin/nologin digest
runuser -u digest -- "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' ||
  fail "Set PYTHON to a Python from 3.11 to 3.14 that the user digest can run."

[ -x "$venv/bin/pip" ] || "$python" -m venv "$venv"
if has_systemd && systemctl is-active --quiet digest; then systemctl stop digest; fi
cd "$deploy"
# pip would keep an installed wheel that has the same version.
if [ -x "$venv/bin/digest" ]; then "$venv/bin/pip" uninstall --quiet --yes digest-assets; fi
"$venv/bin/pip" install --quiet --requirement requirements.txt

if [ ! -e "$home/data" ]; then
  mkdir -p "$home"
  # Under the writer's lock, where the home has one, so that no refresh is copied half done.
  lock=../data/state/locks/writer.lock
  if [ -e "$lock" ]; then flock "$lock" cp -a ../. "$home"; else cp -a ../. "$home"; fi
fi
chown -R digest:digest "$home"
install -m 755 close-home.sh "$venv/bin"
runuser -u digest -- "$venv/bin/close-home.sh" "$home" "$venv/bin/python"

[ -e /etc/digest.env ] || install -m 600 /dev/stdin /etc/digest.env <<'END'
# DIGEST_SMTP_PASSWORD=
# DIGEST_MAIL_API_KEY=
# DIGEST_MODEL_API_KEY=
# DIGEST_WEBHOOK_URL=
# DIGEST_HEARTBEAT_URL=
END

cd "$home"
runuser -u digest -- "$venv/bin/digest" status --home "$home"
install -m 644 "$deploy/digest.service" /etc/systemd/system/digest.service
systemctl enable digest
if has_systemd; then systemctl daemon-reload && systemctl start digest; fi
echo "The home is now $home. Run commands as its owner: sudo -u digest $venv/bin/digest status --home $home"
