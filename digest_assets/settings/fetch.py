"""How feeds and pages are fetched."""

from dataclasses import dataclass

from digest_assets.settings.keys import key


@dataclass(frozen=True)
class FetchSettings:
    contact: str = key("", "An address or page where publishers can reach you; part of the User-Agent.")
    concurrency: int = key(64, "Requests under way at once in one process.", least=1)
    per_host: int = key(2, "Requests under way at once to one host.", least=1)
    timeout_seconds: float = key(30.0, "Time for one whole request, with redirects and body.", least=0.1)
    max_megabytes: float = key(64.0, "Size of one body after decompression.", least=0.01)
    max_redirects: int = key(8, "Redirects followed in one request.", least=0)
    min_interval_minutes: int = key(15, "The shortest time between two polls of a feed.", least=0)
    max_interval_minutes: int = key(720, "The longest time between two polls of a working feed.", least=0)
    stale_days: int = key(365, "A feed with no post for this long is stale.", least=1)
    pages_per_run: int = key(200, "Article pages fetched in one refresh for sources with `full_text`.", least=0)
