"""Every error that Digest raises on purpose."""

import errno
import os
from pathlib import Path

# DuckDB turns Ctrl-C into a RuntimeError with this message.
QUERY_INTERRUPTED = "Query interrupted"
_SHORTAGES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EMFILE, errno.ENFILE, errno.ENOMEM)


def is_shortage(error: BaseException) -> bool:
    """A full disk or a limit of the machine, which says nothing about a file. By its words: DuckDB gives no number."""
    return any(os.strerror(number) in str(error) for number in _SHORTAGES)


class DigestError(Exception):
    """A failure whose message is fit to show to an operator as it is."""


class UsageError(DigestError):
    """A command or a setting asks for something that cannot be done."""


class InputError(UsageError):
    """A mistake in a file that a person typed."""

    def __init__(self, file: Path | str, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = file, line, cause

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.cause}" if self.line else f"{self.file}: {self.cause}"


class FeedError(DigestError):
    """A body that is not a usable feed."""


class FetchError(DigestError):
    """A request that failed or was refused."""

    def __init__(self, cause: str, status: int | None = None, retry_after: str | None = None) -> None:
        super().__init__(cause)
        self.status, self.retry_after = status, retry_after

    @property
    def may_recover(self) -> bool:
        return not self.status or self.status >= 500 or self.status in (408, 429)


class ModelError(DigestError):
    """A language model endpoint that gave no usable answer."""


class MailError(DigestError):
    """A mail server that could not be reached or refused a message."""


class StateError(DigestError):
    """Stored state that cannot be used as it is."""


class DamagedStateError(StateError):
    """A working database that DuckDB cannot read."""


class RunFailedError(DigestError):
    """A Dagster run that failed."""

    def __init__(self, run_id: str, cause: str) -> None:
        super().__init__(f"the run failed. {cause}")
        self.run_id, self.cause = run_id, cause


class PublishRefusedError(DigestError):
    """A blocking check failed, so nothing was published."""
