"""The addresses that the site has published."""

from collections.abc import Iterable
from dataclasses import dataclass

from digest_assets.warehouse.store import Store


@dataclass(frozen=True)
class StoredAddresses:
    store: Store

    def load(self) -> set[str]:
        return {row["path"] for row in self.store.table("site_addresses")}

    def add(self, paths: Iterable[str]) -> None:
        self.store.upsert("site_addresses", [{"path": path} for path in paths])
