"""Values as MessagePack: how they are digested, cached and sent to another process.

It writes Structs, built-in scalars, lists, tuples, dicts and numpy arrays. Avoid sets, whose order
varies. Unlike a pickle it cannot run code, and for Structs it is several times quicker.
"""

import io
from collections.abc import Callable
from typing import Any

import msgspec

Reduced = tuple[Callable[..., Any], tuple[Any, ...]]


def _encode_other(value: Any) -> Any:
    if isinstance(value, str):
        return str.__str__(value)
    import numpy as np

    if not isinstance(value, np.ndarray):
        raise NotImplementedError(f"cannot encode a {type(value).__name__}")
    buffer = io.BytesIO()
    np.save(buffer, value, allow_pickle=False)
    return buffer.getvalue()


def _decode_other(kind: Any, value: Any) -> Any:
    import numpy as np

    return value if kind is object else np.load(io.BytesIO(value), allow_pickle=False)


encode = msgspec.msgpack.Encoder(enc_hook=_encode_other).encode


def decode(content: bytes | memoryview, kind: Any) -> Any:
    return msgspec.msgpack.decode(content, type=kind, dec_hook=_decode_other)


class Parcel:
    """A value on its way to another process, where it arrives as itself."""

    def __init__(self, value: object, kind: Any) -> None:
        self._content, self._kind = encode(value), kind

    def __reduce__(self) -> Reduced:
        return decode, (self._content, self._kind)
