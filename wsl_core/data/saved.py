"""The frame of the JSON files that a page saves: a format, a version and the page's name."""

import json
from typing import Any

_MAX_BYTES = 2**20


def dumps_saved(
    format: str, version: int, page: str, body: dict[str, Any], indent: int | None = 2
) -> str:
    saved = {"format": format, "version": version, "page": page} | body
    return json.dumps(saved, indent=indent, ensure_ascii=False) + "\n"


def loads_saved(content: bytes, noun: str, format: str, version: int, page: str) -> dict[str, Any]:
    """Of this `version` or an earlier one, which the caller migrates."""
    try:
        saved = json.loads(content[:_MAX_BYTES])
    except (ValueError, RecursionError) as error:
        raise ValueError(f"The {noun} file is not valid JSON: {error}.") from None
    if not isinstance(saved, dict) or saved.get("format") != format:
        raise ValueError(f"This is not a {noun} file of Disambiguation Lab.")
    if saved.get("version") not in range(1, version + 1):
        raise ValueError(
            f"The {noun} file has version {saved.get('version')!r}, and this release reads "
            f"up to version {version}. Upgrade Disambiguation Lab."
        )
    if saved.get("page") != page:
        raise ValueError(f"The {noun} file is for another page: {saved.get('page')!r}.")
    return saved
