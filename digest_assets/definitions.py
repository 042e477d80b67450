"""The one Definitions object, which Dagster's tools load."""

from digest_assets.defs.project import build_definitions

defs = build_definitions()
