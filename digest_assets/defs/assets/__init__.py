"""The assets. Each module is a group, and an asset that is defined in one needs no other mention."""
