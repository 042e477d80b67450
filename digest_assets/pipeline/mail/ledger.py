"""Who has been sent an issue. A file of its own, so that mailing never waits on a refresh."""

import os
from datetime import date

from digest_assets.home import Home

SENT, REFUSED, DEFERRED, UNSURE = "sent", "refused", "deferred", "unsure"
_EVERYONE = "*"
# Stands in the place of an address, for an issue that a list provider sends.
CAMPAIGN = "campaign"


class Ledger:
    """One line per event; the last line about an address stands."""

    def __init__(self, home: Home, week: date) -> None:
        self.path = home.mail_ledger / f"{week}.log"
        text = self.path.read_text(encoding="ascii", errors="replace") if self.path.exists() else ""
        events = (line.split(" ", 2) for line in text.split("\n"))
        known = (SENT, REFUSED, DEFERRED, UNSURE)
        self._outcomes = {event[0]: event[1] for event in events if len(event) > 1 and event[1] in known}

    def outcome(self, address: str) -> str:
        """An address that has not been tried is as good as deferred."""
        return self._outcomes.get(address.lower(), DEFERRED)

    def record(self, address: str, outcome: str, reason: str = "") -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # The line break comes first, which sets aside a line that a full disk cut short.
        with self.path.open("a", encoding="ascii", errors="replace") as file:
            file.write(f"\n{address.lower()} {outcome} {reason}".rstrip())
            file.flush()
            os.fsync(file.fileno())
        self._outcomes[address.lower()] = outcome

    @property
    def has_mailed_anyone(self) -> bool:
        return any("@" in address and outcome in (SENT, UNSURE) for address, outcome in self._outcomes.items())

    @property
    def is_finished(self) -> bool:
        return self.outcome(_EVERYONE) == SENT

    def finish(self) -> None:
        if not self.is_finished:
            self.record(_EVERYONE, SENT)
