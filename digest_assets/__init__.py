"""Digest: engineering blogs in, a publication and a warehouse out."""

import sys

from digest_assets.moved import MovedModules

__version__ = "0.2.0"

# First in line, or the files of a moved package would be loaded a second time under their old names.
sys.meta_path.insert(0, MovedModules())
