"""Values out of JSON that may have any shape. What is not of the type asked for counts as absent."""

import hashlib
import json
import math
import re
from datetime import UTC, datetime
from typing import Any

Row = dict[str, Any]

_EMPTY: Row = {}
_YEAR_3000 = 32_503_680_000


def mapping(value: object) -> Row:
    return value if isinstance(value, dict) else _EMPTY


def mappings(value: object) -> list[Row]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def identifier(value: object) -> str:
    return value[:200] if isinstance(value, str) else str(value) if isinstance(value, int) else ""


def prose(value: object) -> str:
    """A string, or the text in a list of content blocks."""
    if isinstance(value, str):
        return value
    return "\n".join(text for block in mappings(value) if (text := string(block.get("text"))))


def exit_code(value: object) -> int | None:
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,10}", value):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) and abs(value) < 2**32 else None


def moment(value: object) -> float | None:
    """Seconds since the epoch, from ISO 8601 (UTC unless it says otherwise), seconds or milliseconds."""
    if isinstance(value, str):
        try:
            parsed = datetime.fromisoformat(value)
            value = (parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)).timestamp()
        except (ValueError, OverflowError):
            return None
    elif isinstance(value, int | float) and _YEAR_3000 < value < _YEAR_3000 * 1000:
        value /= 1000
    return float(value) if isinstance(value, int | float) and 0 < value < _YEAR_3000 and math.isfinite(value) else None


def embedded(value: object) -> Row:
    """An object, or a string that holds one as JSON."""
    if isinstance(value, str) and value[:100].lstrip().startswith("{"):
        try:
            return mapping(json.loads(value))
        except (ValueError, RecursionError):
            return _EMPTY
    return mapping(value)


def is_real_id(name: str) -> bool:
    """Publishers put the same word, such as `REDACTED`, in place of every id."""
    return bool(name) and not re.search("REDACTED|NORMALIZED|ANONYMI[SZ]ED|^.removed.$", name, re.IGNORECASE)


def derived_id(name: str, *beginning: object) -> str:
    """An id for a run that has none of its own, which stays the same as the run grows."""
    return f"{name}-{hashlib.sha256(ascii(beginning).encode()).hexdigest()[:12]}"


def project_of(instance_id: str) -> str:
    """`owner__name-123` is a task in the project `owner__name`."""
    return re.sub(r"(?:-\d+|\.[0-9a-f]{7,}\..*)$", "", instance_id)
