"""The SQL that finds which of a charge's events holds its state, and keeps that state when the events are purged.

The latest `created_at` wins, and of equal ones the later record. An event whose `created_at` cannot be true is ranked
by its record alone: it follows every earlier record, and a later one may follow it.
"""

from reenvio.history.sql.lookups import same
from reenvio.model.times import FIRST_PLAUSIBLE_TIME, MINUTE

CLOCK_SKEW = 5 * MINUTE  # how far a producer's clock may be ahead
LOCK = "hashtext('reenvio purge')"  # held while KEEP_STATES runs
KEPT_BEFORE = "coalesce((select charges_kept_before from expiry), 0)"

_SHARED = (
    "scope, created_at, published_at, accepted_at, input, sequence, order_code, postback, body, erased, charge_pointer"
)
# As in the index `old_charges_by_event`.
OLD_EVENT_ID = r"""case when substring(body for 1) = '\x7b'
    then split_part(encode(substring(body from 8 for 129), 'escape'), '"', 1) else event_id end"""
_OF_EVENT = f"charge_code as code, id, type, is_charge, {_SHARED}"
_OF_OLD_CHARGE = f"code, {OLD_EVENT_ID} as id, '' as type, true as is_charge, {_SHARED}"
_NEWEST_FIRST = "happened_at desc nulls last, recorded_at desc, input desc, sequence desc, accepted_at desc, id desc"

# Records of one partition are in the order of their offsets, and others in that of their timestamps. `recorded_at`
# joins the two: it is the timestamp, moved forward where it would contradict the offsets.
_RANKED = f"""
select *, coalesce(true_time, max(true_time) filter (where is_charge) over (
    partition by scope, code order by recorded_at, input, sequence, accepted_at, id
)) as happened_at
from (
    select *,
        case when created_at between {FIRST_PLAUSIBLE_TIME} and accepted_at + {CLOCK_SKEW} then created_at end
            as true_time,
        max(case when published_at < {FIRST_PLAUSIBLE_TIME} then accepted_at else published_at end) over (
            partition by scope, code, input order by sequence, published_at
        ) as recorded_at
    from ({{}}) as known
) as timed
"""

_KNOWN_OF_CHARGE = f"""
select {_OF_EVENT} from (select * from event_view where {same("charge_code", "$2")} offset 0) as of_any_scope
where scope = $1 and child is null and not cancelled and accepted_at >= {KEPT_BEFORE}
union all select {_OF_OLD_CHARGE} from old_charges where code = $2 and scope = $1
"""
OF_ONE_CHARGE = f"""
select *, code as charge_code, false as cancelled, null as child from ({_RANKED.format(_KNOWN_OF_CHARGE)}) as ranked
order by {_NEWEST_FIRST}
"""

_OF_PURGED_CHARGES = f"""
select {_OF_EVENT} from gone where is_charge and not cancelled
union all select old.* from (select distinct charge_code, scope from gone where is_charge) as charge, lateral (
    select {_OF_OLD_CHARGE} from old_charges where code = charge.charge_code and scope = charge.scope offset 0
) as old
"""

# For a statement in which `gone` is events that have expired.
KEEP_STATES = f"""
insert into old_charges (code, event_id, {_SHARED})
select distinct on (code, scope) code, id, scope, coalesce(happened_at, created_at), recorded_at,
       max(accepted_at) over charge, input, sequence,
       (array_agg(order_code) filter (where order_code is not null) over charge)[1],
       case when not erased  -- or it could take the URL of a row that was restored from before the erasure
            then (array_agg(postback) filter (where postback is not null and not erased) over charge)[1] end,
       body, erased, charge_pointer
from ({_RANKED.format(_OF_PURGED_CHARGES)}) as ranked
window charge as (partition by code, scope order by {_NEWEST_FIRST}
                  rows between unbounded preceding and unbounded following)
order by code, scope, {_NEWEST_FIRST}
on conflict (code, scope) do update
set (event_id, {_SHARED}) = (excluded.event_id, excluded.{_SHARED.replace(", ", ", excluded.")})
"""

KEEP_LATE = f"""
with gone as (
    select *, unnest as scope, '' as type from unnest($1::event_rows[], $2::text[])
) {KEEP_STATES}
"""

# Takes $2 old charges that are from before $1. One that has had an event since then takes that event's time and stays:
# the event may lack the postback URL, or be older than the state.
DELETE_EXPIRED = f"""
with expired as (
    select ctid, code, scope from old_charges where accepted_at < $1 order by accepted_at limit $2
    for update skip locked
), recent as (
    select code, scope, max(accepted_at) as accepted_at
    from (select distinct code from expired) as wanted,
         lateral (select * from event_view where {same("charge_code", "wanted.code")} offset 0) as event
    where is_charge and not cancelled and accepted_at >= $1 group by code, scope
), judged as (
    select ctid, accepted_at from expired left join recent using (code, scope)
), renewed as (
    update old_charges set accepted_at = judged.accepted_at from judged
    where old_charges.ctid = any(array(select ctid from judged where accepted_at is not null))
    and old_charges.ctid = judged.ctid
), gone as (
    delete from old_charges where ctid = any(array(select ctid from judged where accepted_at is null)) returning 1
)
select (select count(*) from gone), (select count(*) from expired)
"""
