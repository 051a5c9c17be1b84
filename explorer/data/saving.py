"""Scenarios as versioned JSON files, and as the compressed text in a share link."""

import base64
import binascii
import zlib
from typing import Any, Literal

import msgspec
import numpy as np

from explorer.data.histogram import Histogram
from explorer.data.scenario import Scenario
from explorer.data.settings import Settings
from explorer.metrics.arrays import as_floats
from explorer.metrics.limits import require_at_most

VERSION = 1
MAX_FILE_BYTES = 200_000_000
MAX_LINK_CHARACTERS = 60_000  # the server reads requests of up to 64 KiB
MAX_LINK_UNPACKED_BYTES = 20_000_000


class _Header(msgspec.Struct):
    format: Literal["histogram-explorer"]
    version: int


class _Saved(_Header, forbid_unknown_fields=True):
    p: Histogram
    q: Histogram
    settings: Settings = msgspec.field(default_factory=Settings)


def to_json(scenario: Scenario) -> bytes:
    saved = _Saved("histogram-explorer", VERSION, scenario.p, scenario.q, scenario.settings)
    return msgspec.json.encode(saved, enc_hook=lambda array: array.tolist())


def from_json(saved: bytes | str) -> Scenario:
    """The scenario in a saved file, or a ValueError that says what is wrong with it."""
    require_at_most(len(saved), MAX_FILE_BYTES, "bytes in a scenario")
    try:
        text = saved if isinstance(saved, str) else saved.decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Header).version
        if version != VERSION:
            raise ValueError(f"it has format version {version}, and this program reads {VERSION}")
        contents = msgspec.json.decode(text, type=_Saved, dec_hook=_as_array)
        return Scenario(contents.p, contents.q, contents.settings)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise ValueError(f"This is not a scenario that can be opened: {error}") from None


def to_token(scenario: Scenario) -> str:
    """The scenario as text that is safe in a URL.

    >>> from_token(to_token(Scenario.of([1, 2], [3, 4], m=0.9))).settings.value("m")
    0.9
    """
    advice, saved = "Save the scenario as a file instead.", to_json(scenario)
    require_at_most(len(saved), MAX_LINK_UNPACKED_BYTES, "bytes for a link", advice)
    token = base64.urlsafe_b64encode(zlib.compress(saved)).decode().rstrip("=")
    require_at_most(len(token), MAX_LINK_CHARACTERS, "characters in a link", advice)
    return token


def from_token(token: str) -> Scenario:
    require_at_most(len(token), MAX_LINK_CHARACTERS, "characters in a link")
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(token.encode() + b"===")
        saved = unpacker.decompress(packed, MAX_LINK_UNPACKED_BYTES + 1)
    except (binascii.Error, zlib.error):
        saved = b""
    require_at_most(len(saved), MAX_LINK_UNPACKED_BYTES, "unpacked bytes in a link")
    if not unpacker.eof:
        raise ValueError("This link is damaged, or was cut short when it was copied.")
    return from_json(saved)


def _as_array(kind: Any, values: Any) -> np.ndarray:
    return as_floats(values, "an array")
