"""Bodies are held compressed from the first chunk on, so a bomb or a huge feed costs little memory."""

import hashlib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import zstandard

from digest_assets.errors import FetchError

_CHUNK = 1 << 18


@dataclass(frozen=True, slots=True)
class Body:
    packed: bytes
    digest: str
    size: int  # unpacked


def unpack(packed: bytes) -> bytes:
    stream = zstandard.ZstdDecompressor().decompressobj()
    try:
        content = stream.decompress(packed)
    except zstandard.ZstdError as error:
        raise FetchError(f"the stored body is damaged: {error}") from None
    if not stream.eof:
        raise FetchError("the stored body is missing or cut short")
    return content


class BodyCollector:
    """Inflates, measures, hashes and packs a body as it arrives."""

    def __init__(self, max_megabytes: float, content_encoding: str = "") -> None:
        self._max_megabytes = max_megabytes
        self._room = int(max_megabytes * 2**20)
        self._wire_room = self._limit = self._room
        self._encoding = content_encoding.strip().lower()
        self._start: bytes | None = b""
        self._inflater: zlib._Decompress | None = None
        self._rest = b""  # the first bytes after the end of a compressed stream
        self._hash = hashlib.sha256()
        self._packer = zstandard.ZstdCompressor(level=1, write_checksum=True).compressobj()
        self._packed: list[bytes] = []
        if self._encoding in ("br", "zstd", "compress"):
            raise FetchError(f"the body is encoded as {self._encoding}, which was not asked for")

    def add(self, chunk: bytes) -> None:
        self._wire_room -= len(chunk)
        if self._start is not None:
            chunk = self._start = self._start + chunk
            if len(chunk) < 2:
                return
            self._start, self._inflater = None, self._inflater_for(chunk)
        for piece in self._inflate(chunk):
            self._room -= len(piece)
            if min(self._room, self._wire_room) < 0:
                raise self.too_large()
            self._hash.update(piece)
            self._packed.append(self._packer.compress(piece))

    def too_large(self) -> FetchError:
        return FetchError(f"the body is too large: over the limit of {self._max_megabytes:g} MB (fetch.max_megabytes)")

    def finish(self) -> Body:
        if self._inflater and not self._inflater.eof:
            raise FetchError("the compressed body is cut short")
        packed = b"".join([*self._packed, self._packer.flush()])
        return Body(packed, self._hash.hexdigest()[:32], self._limit - self._room)

    def _inflater_for(self, start: bytes) -> "zlib._Decompress | None":
        """By the bytes, since servers both omit and misstate Content-Encoding."""
        if start[:2] == b"\x1f\x8b":
            return zlib.decompressobj(31)
        if self._encoding == "deflate":
            has_header = start[0] & 0x0F == 8 and int.from_bytes(start[:2]) % 31 == 0
            return zlib.decompressobj(15 if has_header else -15)
        return None

    def _inflate(self, chunk: bytes) -> Iterator[bytes]:
        if not self._inflater:
            yield chunk
            return
        while True:
            if self._inflater.eof:
                chunk, self._rest = self._rest + chunk, b""
                if chunk[:2] != b"\x1f\x8b":  # padding, or too little yet to tell a further gzip member by
                    self._rest = chunk[:2]
                    yield b""
                    return
                self._inflater = zlib.decompressobj(31)
            try:
                piece = self._inflater.decompress(chunk, _CHUNK)
            except zlib.error as error:
                raise FetchError(f"the compressed body is damaged: {error}") from None
            yield piece
            chunk = self._inflater.unused_data if self._inflater.eof else self._inflater.unconsumed_tail
            if not chunk and len(piece) < _CHUNK and not self._inflater.eof:
                return


def read_file(path: Path, max_megabytes: float) -> Body:
    collector = BodyCollector(max_megabytes)
    try:
        if not path.is_file():
            raise FetchError(f"no such file: {path}")
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK):
                collector.add(chunk)
    except (OSError, ValueError) as error:
        raise FetchError(f"cannot read {path}: {error}") from None
    return collector.finish()
