"""SQL that finds events, attempts and deliveries through their indexes, which hold hashes and packed ids.

Each argument is an SQL expression. A column in one must be qualified, and `row` is an alias.
"""

import re

ITS_SCOPE = "(select scope from streams where streams.id = stream)"  # for an update, which cannot use a view
_HEX_ID = {prefix: re.compile(f"{prefix}([0-9a-f]+)") for prefix in ("att_", "hook_")}


def packed(prefix: str, text: str) -> bytes:
    """An id in half its size. Its first digit says how it was packed. SQL's `unpacked` is the reverse."""
    if found := _HEX_ID[prefix].fullmatch(text):
        return bytes.fromhex(("1" if len(found[1]) % 2 else "20") + found[1])
    return b"\0" + text.encode()


def packed_code(code: str) -> bytes:
    return packed("hook_", code)


def same(column: str, value: str) -> str:
    """An equality, for a column whose index has only a hash."""
    return f"hashtextextended({column}, 0) = hashtextextended({value}, 0) and {column} = {value}"


def has_id_in_any_scope(event_id: str) -> str:
    first = f"(event_key('', {event_id}) & -16777216)"
    return f"event_key between {first} and {first} + 16777215 and id = {event_id}"


def is_within(variant: str) -> str:
    """Return a condition on `digest` that all rows of the variant meet, and that the indexes by event can use."""
    return f"digest between first_digest({variant}) and last_digest({variant})"


def events_with(scope: str, event_id: str) -> str:
    """Select the rows of all the events with an id, which may be very many."""
    return _with_key("event_view", "id", scope, event_id, "period", "true")


def rows_of_variant(scope: str, event_id: str, variant: str) -> str:
    """Select one event's rows. It has one for each body that it was published with."""
    return _with_key("event_view", "id", scope, event_id, "period", f"{is_within(variant)} and variant = {variant}")


def event_with(scope: str, event_id: str, digest: str, period: str = "period") -> str:
    """Select the row of one body. Knowing the period saves a search of every partition."""
    return _with_key("event_view", "id", scope, event_id, period, f"digest = {digest}")


def attempts_with(scope: str, event_id: str, digest: str, period: str = "period") -> str:
    """Select the attempts that sent one body."""
    return _with_key("attempt_view", "event_id", scope, event_id, period, f"digest = {digest}")


def _with_key(view: str, id_column: str, scope: str, event_id: str, period: str, condition: str) -> str:
    return f"""(
        select * from {view} where period = {period} and event_key = event_key({scope}, {event_id})
        and {condition} and {id_column} = {event_id} and scope = {scope} offset 0
    )"""


def event_of(row: str) -> str:
    """The event of an attempt or a delivery."""
    return event_with(f"{row}.scope", f"{row}.event_id", f"{row}.digest", f"{row}.period")


def attempts_of(event: str) -> str:
    return attempts_with(f"{event}.scope", f"{event}.id", f"{event}.digest", f"{event}.period")


def attempts_of_delivery(row: str) -> str:
    """Select a delivery's attempts, with whichever body each was made."""
    condition = f"{is_within('its.variant')} and packed_code = {row}.packed_code"
    attempts = _with_key("attempt_view", "event_id", f"{row}.scope", f"{row}.event_id", f"{row}.period", condition)
    return f"""(
        select attempts.* from (select coalesce(min(variant), 0) as variant from {event_of(row)} as event) as its,
        lateral {attempts} as attempts
    )"""


def delivery_with(packed_code: str, period: str = "period") -> str:
    return f"(select * from delivery_view where period = {period} and packed_code = {packed_code} offset 0)"


def is_stopped(row: str) -> str:
    """Whether the event of an attempt or a delivery is marked as cancelled or erased."""
    return f"exists (select from {event_of(row)} as its_event where cancelled or erased offset 0)"
