"""Request bodies: JSON, or multipart with files. Split by hand, as aiohttp's reader is slow."""

import hashlib
import json
import re
from typing import Any, NamedTuple

from tests.wire.standin.errors import ApiError, require

LARGEST_UPLOAD = 10 * 1024 * 1024
_FILE_FIELD = re.compile(rb'; name="files\[(\d+)\]"; filename="([^"]*)"')


class Upload(NamedTuple):
    index: int
    filename: str
    size: int
    sha256: str


class Body(NamedTuple):
    fields: Any
    uploads: tuple[Upload, ...] = ()


def read_body(content_type, data):
    if not content_type.startswith("multipart/form-data"):
        return Body(_read_json(data) if data else {})
    boundary = content_type.partition("boundary=")[2].strip('"')
    fields, uploads = {}, []
    for part in data.split(f"--{boundary}".encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        content = content.removesuffix(b"\r\n")
        if b'; name="payload_json"' in head:
            fields = _read_json(content)
            continue
        field = _FILE_FIELD.search(head)
        require(field, "a part is neither payload_json nor files[n]")
        if len(content) > LARGEST_UPLOAD:
            raise ApiError(40005)
        digest = hashlib.sha256(content).hexdigest()
        uploads.append(Upload(int(field[1]), field[2].decode(), len(content), digest))
    return Body(fields, tuple(uploads))


def _read_json(data):
    try:
        return json.loads(data)
    except ValueError:
        raise ApiError(50109) from None
