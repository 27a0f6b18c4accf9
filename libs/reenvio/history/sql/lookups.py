"""SQL that finds events, attempts and deliveries through their indexes, which hold hashes and packed ids.

Each argument is an SQL expression. A column in one must be qualified, and `row` is an alias.
"""

ITS_SCOPE = "(select scope from streams where streams.id = stream)"  # for an update, which cannot use a view
LATE = 60_000  # as in the index `delivery_rows_updated_late`
RETRY_AT = "case when not succeeded and planned_at > coalesce(ended_at, 0) then next_attempt_at end"  # of a delivery
EVENT = """
scope, id, variant, digest, type, created_at, published_at, accepted_at, stamp, input, sequence, charge_code,
order_code, endpoint_ids, postback, not_sent_reason, cancelled, erased, child, child_digest
"""
OF_ITS_EVENT = """
coalesce(event.created_at, 0) as event_created_at, coalesce(event.published_at, 0) as published_at,
event.charge_code, event.order_code, event.cancelled, event.erased
"""
_PENDING_BY = """(
    select case when bool_or(replay_id is null and fact not like '%"trigger":"probe"%') then 'hand'
                when count(*) > 0 then 'replay' end
    from requests where code = delivery.code and not done
    and (select status from replays where id = replay_id) is distinct from 'cancelled'
)"""


def same(column: str, value: str) -> str:
    """Return an equality that can use an index which has only a hash of the column."""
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


def copies_of(scope: str, event_id: str, digest: str) -> str:
    """Select the parents' copies of one body. There are several only if it was published again under another parent."""
    child, mode = f"substr({scope}, 6)", f"left({scope}, 5)"
    return f"""(
        select * from event_view where hashtextextended(child, child_digest) = hashtextextended({child}, {digest})
        and child is not null and child || '' = {child} and id = {event_id} and starts_with(scope, {mode}) offset 0
    )"""


def event_of(row: str) -> str:
    """Select the event of an attempt or a delivery."""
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
    """Return the condition that the event of an attempt or a delivery is marked as cancelled or erased."""
    return f"exists (select from {event_of(row)} as its_event where cancelled or erased offset 0)"


def attempts_of_events(matched_events: str) -> str:
    """Select the attempts of those events that are in the scope $1."""
    events = f"(select distinct period, scope, id, digest from {matched_events} as events where scope = $1)"
    return f"select attempts.* from {events} as event, lateral {attempts_of('event')} as attempts"


def with_events(attempts: str) -> str:
    """Select the attempts with all that `values.attempt` reads."""
    return f"""
        select attempt.*, {OF_ITS_EVENT} from ({attempts}) as attempt
        left join lateral {event_of("attempt")} as event on true
    """


def deliveries_in_full(deliveries: str, pending_number: str) -> str:
    """Select the deliveries, oldest first, with all that `values.delivery` reads."""
    return f"""
        select delivery.*, {RETRY_AT} as retry_at, {pending_number} as pending_number, {_PENDING_BY} as pending_by,
               {OF_ITS_EVENT}
        from ({deliveries}) as delivery, lateral {event_of("delivery")} as event
        order by delivery.created_at, delivery.code
    """


# If an event was published with several bodies, the one that was published first counts.
IS_THE_FIRST = f"""not exists (
    select from event_rows as earlier
    where earlier.period = event_view.period and earlier.event_key = event_view.event_key
    and {is_within("event_view.variant")} and earlier.variant = event_view.variant and earlier.id = event_view.id
    and (earlier.published_at, earlier.digest) < (event_view.published_at, event_view.digest)
    and {ITS_SCOPE} = event_view.scope offset 0
)"""
