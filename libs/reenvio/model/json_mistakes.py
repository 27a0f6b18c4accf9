"""Saying why a text is not the JSON that was expected, and what its writer should change."""

import re
from functools import cache
from typing import Any

import msgspec

_OTHER_FORMATS = {
    rb"\x00\x00\x00\{|\{\x00|\x00\{|\xff\xfe|\xfe\xff": "it is UTF-16 or UTF-32; send UTF-8",
    rb"\x00....": "it begins with the five bytes that Confluent's Schema Registry serialisers add; send plain JSON",
    rb"\x1f\x8b": "it is compressed with gzip; send plain JSON, and leave compression to Kafka",
    rb"Obj\x01": "it is an Avro file; send JSON",
    rb"\xac\xed": "it is a serialised Java object; send JSON",
    rb'\s*"\s*\{': "it is a string that holds JSON; encode the object once, not twice",
    rb"ey[A-Za-z0-9+/_-]{14}": "it is Base64; send the JSON itself",
}
_AT_THE_ERROR = {
    rb"[-+]?(?:NaN|Inf|nan|inf)": "JSON has no NaN or Infinity; send null or a string",
    rb"'|True|False|None": "this looks like Python's `str`; use `json.dumps`, which writes double quotes",
    rb"undefined": "JSON has no `undefined`; send null",
    rb"/[/*]": "JSON has no comments",
    rb"[\x00-\x1f]": "a line break or other control character in a string must be escaped",
}
_FIELD_WITH_A_HALF = re.compile(rb'"(\w{1,30})": ?"[^"\xff]*+\xff')


def other_format(raw: bytes) -> str | None:
    cause = _first_match(_OTHER_FORMATS, raw, 0)
    return cause and f"This is not a JSON object: {cause}"


def explain(error: ValueError, raw: bytes, shape: Any) -> str:
    """Describe a decoding error for the sender. `raw` is valid UTF-8 that has been through `hide_halves`."""
    text = str(error).replace("`$.", "`").replace("Input data was truncated", "JSON is malformed: it ends too soon")
    if isinstance(error, UnicodeDecodeError) or text.startswith("Invalid UTF-8"):
        names = (name.decode() for name in _FIELD_WITH_A_HALF.findall(raw))
        field = next((f"`{name}`" for name in names if name in shape.__struct_encode_fields__), "A field")
        return f"{field} holds half of a character, such as \\ud83d; only an event's `data` may"
    if wrong := re.fullmatch(r"Invalid enum value (.*) - at `(.*?(\w+))`", text, re.DOTALL):
        return f"`{wrong[2]}` must be one of {', '.join(_allowed_values(shape)[wrong[3]])}, not {wrong[1][:40]}"
    if place := re.search(r"invalid character|object keys must be strings", text) and re.search(r"byte (\d+)", text):
        at = int(place[1])  # of the character or, within a string, just after it
        if cause := _first_match(_AT_THE_ERROR, raw, at) or _first_match(_AT_THE_ERROR, raw, max(at - 1, 0)):
            return f"JSON is malformed at byte {at}: {cause}"
    return text[:300]


def _first_match(causes: dict[bytes, str], raw: bytes, at: int) -> str | None:
    return next((cause for pattern, cause in causes.items() if re.match(pattern, raw[at : at + 64], re.DOTALL)), None)


@cache
def _allowed_values(shape: Any) -> dict[str, list[str]]:
    """Return the allowed values of each enumerated field, at any depth."""
    _, structs = msgspec.json.schema_components([shape])
    fields = (field for struct in structs.values() for field in struct["properties"].items())
    return {name: each["enum"] for name, schema in fields for each in schema.get("anyOf", [schema]) if "enum" in each}


def field_at_fault(error: Exception) -> str | None:
    """Return the path of the field that msgspec refused, which it gives only in its message."""
    missing = re.match(r"Object missing required field `(\w+)`", str(error))
    place = re.search(r" - at `\$\.([\w.]+)[^`]*`\Z", str(error))
    return ".".join(found[1] for found in (place, missing) if found) or None
