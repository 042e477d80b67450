#!/bin/sh
# Leaves other users, a web server among them, only the site and the snapshot of a home: close-home.sh HOME [PYTHON]
set -eu
umask 022
cd "$1"

mkdir -p data/state data/site
chmod 711 . data
chmod -R a+rX data/site
find . data -mindepth 1 -maxdepth 1 ! -type l ! -path ./data ! -path data/site ! -path data/warehouse.duckdb \
  -exec chmod o-rwx {} +

# What is made in these two folders later is closed as well, whatever the umask. A umask in the unit would close the
# site too, and miss commands run by hand. This is `setfacl -d -m u::rwx,g::rx,o::-`, which many systems lack.
"${2:-python3}" -c '
import os, struct
for folder in (".", "data"):
    os.setxattr(folder, "system.posix_acl_default", struct.pack("<I" + "HHi" * 3, 2, 1, 7, -1, 4, 5, -1, 32, 0, -1))
# The site is made in these, which take that rule on if they are lost and made anew.
for top in ("data/site", "data/state"):
    for folder, _, _ in os.walk(top):
        if "system.posix_acl_default" in os.listxattr(folder):
            os.removexattr(folder, "system.posix_acl_default")' ||
  { echo "$1 must be on a file system with POSIX ACLs, such as ext4, XFS or Btrfs." >&2 && exit 1; }
