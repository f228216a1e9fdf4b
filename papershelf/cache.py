"""Results of pure functions, by a digest of the function and its input."""

import hashlib
import io
from typing import Any, get_origin

import msgspec

MISSING: Any = object()


def _encode_other(value: Any) -> Any:
    if isinstance(value, str):
        return str.__str__(value)
    import numpy as np

    if not isinstance(value, np.ndarray):
        raise NotImplementedError(f"cannot cache a {type(value).__name__}")
    buffer = io.BytesIO()
    np.save(buffer, value, allow_pickle=False)
    return buffer.getvalue()


def _decode_other(kind: Any, value: Any) -> Any:
    import numpy as np

    return np.load(io.BytesIO(value), allow_pickle=False)


encode = msgspec.msgpack.Encoder(enc_hook=_encode_other).encode
"""Writes Structs, built-in scalars, lists, tuples, dicts and numpy arrays. Avoid sets."""


def digest(*parts: bytes) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        hasher.update(len(part).to_bytes(8))
        hasher.update(part)
    return hasher.hexdigest()[:32]


class Cache:
    def __init__(self) -> None:
        self._values: dict[str, bytes] = {}

    def get(self, key: str, kind: Any) -> Any:
        if key not in self._values:
            return MISSING
        return msgspec.msgpack.decode(self._values[key], type=kind, dec_hook=_decode_other)

    def put(self, key: str, value: object) -> None:
        self._values[key] = encode(value)
