"""Which of a charge's events holds its state, and keeping that state when the events are purged.

The latest `created_at` wins, and of equal ones the later record. An event whose `created_at` cannot be true is ranked
by its record alone: it follows every earlier record, and a later one may follow it.
"""

from reenvio.model.times import FIRST_PLAUSIBLE_TIME, MINUTE
from reenvio.model.types import Scope
from reenvio.postgres.database import Connection, Row, scope_key

CLOCK_SKEW = 5 * MINUTE  # how far a producer's clock may be ahead

_SHARED = (
    "scope, created_at, published_at, accepted_at, input, sequence, order_code, postback, body, erased, charge_pointer"
)
OLD_EVENT_ID = """split_part(encode(substring(body from 8 for 129), 'escape'), '"', 1)"""  # a body begins with it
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

_OF_ONE_CHARGE = f"""
select {_OF_EVENT} from (select * from events where charge_code = $2 offset 0) as of_any_scope
where scope = $1 and not cancelled
union all select {_OF_OLD_CHARGE} from old_charges where code = $2 and scope = $1
"""

_OF_PURGED_CHARGES = f"""
select {_OF_EVENT} from gone where is_charge and not cancelled
union all select old.* from (select distinct charge_code, scope from gone where is_charge) as charge, lateral (
    select {_OF_OLD_CHARGE} from old_charges where code = charge.charge_code and scope = charge.scope offset 0
) as old
"""

# For a statement in which `gone` is the events that it deletes. Two of them must not run at once.
KEEP_STATES = f"""
insert into old_charges (code, {_SHARED})
select distinct on (code, scope) code, scope, coalesce(happened_at, created_at), recorded_at,
       max(accepted_at) over charge, input, sequence,
       (array_agg(order_code) filter (where order_code is not null) over charge)[1],
       (array_agg(postback) filter (where postback is not null and not erased) over charge)[1],
       body, erased, charge_pointer
from ({_RANKED.format(_OF_PURGED_CHARGES)}) as ranked
window charge as (partition by code, scope order by {_NEWEST_FIRST}
                  rows between unbounded preceding and unbounded following)
order by code, scope, {_NEWEST_FIRST}
on conflict (code, scope) do update
set ({_SHARED}) = ({", ".join(f"excluded.{column}" for column in _SHARED.split(", "))})
"""


async def history(connection: Connection, scope: Scope, code: str) -> list[Row]:
    """A charge's events, and its row in `old_charges` if it has one, newest first. None is marked cancelled."""
    sql = f"select *, code as charge_code, false as cancelled from ({_RANKED.format(_OF_ONE_CHARGE)}) as ranked"
    return await connection.fetch(f"{sql} order by {_NEWEST_FIRST}", scope_key(*scope), code)
