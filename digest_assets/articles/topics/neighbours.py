"""Each article's nearest earlier articles by embedding. Earlier ones only, so a new post changes no older page."""

from collections.abc import Iterator, Sequence

import numpy as np

WINDOW = 5000  # articles looked back over, which keeps the cost linear
NEAREST = 4
LEAST_SIMILARITY = 0.3
_BLOCK = 500


def nearest_earlier(vectors: Sequence[bytes], fresh: Sequence[bool]) -> Iterator[tuple[int, list[tuple[int, float]]]]:
    """(position, [(position, cosine), ...]) for each article that a fresh vector could matter to. Oldest come first."""
    for start in range(0, len(vectors), _BLOCK):
        first, end = max(0, start - WINDOW), min(start + _BLOCK, len(vectors))
        if not any(fresh[first:end]):
            continue
        matrix = np.frombuffer(b"".join(vectors[first:end]), np.int8).reshape(end - first, -1).astype(np.float32)
        matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
        for position, cosines in enumerate(matrix[start - first :] @ matrix.T, start=start):
            oldest = max(0, position - WINDOW)
            window = cosines[oldest - first : position - first].round(3)
            best = np.argsort(-window, kind="stable")[:NEAREST]
            yield (
                position,
                [(oldest + int(at), round(float(window[at]), 3)) for at in best if window[at] >= LEAST_SIMILARITY],
            )
