"""The tokens that the model has used, by UTC day. They are in a file, so that counting never waits for a refresh."""

import json
from collections import Counter
from contextlib import suppress

from digest_assets.files import hold, write_atomically
from digest_assets.home import Home, utc_now
from digest_assets.settings import ModelSettings

_DAYS_KEPT = 30


class Budget:
    def __init__(self, home: Home, settings: ModelSettings) -> None:
        self._home = home
        self.limit = 0 if settings.local else settings.tokens_per_day  # 0 is none
        self.usage = Counter(requests=0, prompt_tokens=0, completion_tokens=0)  # since this object was made

    def record(self, prompt_tokens: int, completion_tokens: int) -> None:
        used = {"requests": 1, "prompt_tokens": prompt_tokens, "completion_tokens": completion_tokens}
        with hold(self._home.locks / "tokens.lock"):
            self.usage.update(used)
            days = self._days()
            days.setdefault(_today(), Counter()).update(used)
            write_atomically(self._home.token_ledger, json.dumps(dict(sorted(days.items())[-_DAYS_KEPT:])).encode())

    def is_spent(self, promised: int = 0) -> bool:
        """`promised` tokens are about to be used by work under way."""
        return 0 < self.limit <= _tokens(self._days().get(_today(), Counter())) + promised

    def describe(self) -> str:
        days = self._days()
        limit = f" of {self.limit:,}" * bool(self.limit)
        return (
            f"{_tokens(days.get(_today(), Counter())):,}{limit} tokens used today (UTC)"
            f"{', so it rests until tomorrow (model.tokens_per_day)' * self.is_spent()}; "
            f"{sum(map(_tokens, days.values())):,} in its last {_DAYS_KEPT} days of work"
        )

    def _days(self) -> dict[str, Counter[str]]:
        with suppress(FileNotFoundError, ValueError):  # a power cut may leave it empty
            return {day: Counter(used) for day, used in json.loads(self._home.token_ledger.read_bytes()).items()}
        return {}


def _today() -> str:
    return utc_now().date().isoformat()


def _tokens(used: Counter[str]) -> int:
    return used["prompt_tokens"] + used["completion_tokens"]
