"""Weights files, and those that are shipped: `<language>/<name>.msgpack` in this folder.

Weights that serve several languages name them all, with hyphens: `es-pt`.

A file is one msgpack map: `format` (a version), `component`, `language`, `payload` (bytes, which
the component reads) and the payload's `sha256`. `edition` is that of the language's rules; without
it, the first.
"""

import hashlib
from pathlib import Path
from typing import Any

import srsly

from ..errors import AnaphoraError

VERSION = 1
_REMEDY = "Reinstall the package or pipeline that it came with, or save it again."


def pack(payload: bytes, *, component: str, language: str, edition: int = 1) -> bytes:
    header = {"format": VERSION, "component": component, "language": language}
    header |= {"edition": edition} if edition > 1 else {}
    checksum = hashlib.sha256(payload).hexdigest()
    return srsly.msgpack_dumps(header | {"sha256": checksum, "payload": payload})


def unpack(content: bytes, *, component: str, language: str, source: str) -> bytes:
    """The payload. `source` names the content in errors."""
    message = _read(content, source)
    found = message.get("component"), message.get("language")
    if found[0] != component or language not in (found[1], *str(found[1]).split("-")):
        raise AnaphoraError(
            f"{source} holds {found[0]} weights for the language {found[1]!r}, not {component} "
            f"weights for {language!r}. Load it into the component that it was saved from."
        )
    return message["payload"]


def read_language(content: bytes, *, source: str) -> str:
    return _read(content, source)["language"]


def read_edition(content: bytes, *, source: str) -> int:
    return _read(content, source).get("edition", 1)


def own_path(name: str, language: str) -> Path:
    return Path(__file__).parent / language / f"{name}.msgpack"


def shipped_path(name: str, language: str) -> Path:
    """The language's own file, unless it has none and shares one."""
    own = own_path(name, language)
    files = own.parent.parent.glob(f"*/{own.name}")
    shared = (file for file in files if language in file.parent.name.split("-"))
    return own if own.is_file() else next(shared, own)


def _read(content: bytes, source: str) -> dict[str, Any]:
    try:
        message = srsly.msgpack_loads(content)
    except (ValueError, TypeError) as error:
        raise _damaged(source, "it is cut short, or is not msgpack") from error
    if not isinstance(message, dict) or not isinstance(message.get("format"), int):
        raise _damaged(source, "it has no format version")
    if message["format"] > VERSION:
        raise AnaphoraError(
            f"{source} is in weights format {message['format']}, which is newer than this release "
            f"reads (up to {VERSION}). Upgrade spacy_anaphora."
        )
    payload = message.get("payload")
    if not isinstance(payload, bytes) or hashlib.sha256(payload).hexdigest() != message.get(
        "sha256"
    ):
        raise _damaged(source, "its checksum does not match")
    return message


def _damaged(source: str, cause: str) -> AnaphoraError:
    return AnaphoraError(f"{source} is damaged: {cause}. {_REMEDY}")
