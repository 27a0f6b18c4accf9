"""Filling the tables directly with a long history, which the pipeline would take a quarter of an hour to make.

Half of it is the seller `big`, with postbacks and, unless told, five endpoints and six event types. Of the deliveries,
88% succeed at once, 10% at the second attempt and 2% die after six. Forty of `big`'s events, spread evenly, have a
rare type and go to a rare endpoint.

In a parent's history, all attempts are `big`'s. Forty events are her own, and the rest are copies of her children's.
"""

import random

from reenvio.history.sql.dictionary import SAMPLE, make_dictionary
from reenvio.history.writing import periods
from reenvio.history.writing.streams import MOST_UNBUNDLED
from reenvio.model.encoding import encode
from reenvio.model.times import DAY
from reenvio.model.zstd import zstd
from reenvio.runtime.tasks import run_all
from tests.support.histories import index_by_child
from tests.support.load import charge
from tests.support.tables import connected

ATTEMPTS_PER_EVENT = 1.2
PERIOD, SPAN = 3 * DAY, 29 * DAY
ENDPOINTS = 5
LARGE_CHILD = "loja_0"  # who has half of the copies
SHARED_ORDER = "1001"  # the order code of 1,000 copies

# Event n has the order code or_n, and is `big`'s if n is even.
_EVENTS = """
create view source as
select n, case when n % 2 = 0 or {is_parent} then 'live:big' else 'live:loja_' || n / 2 % {sellers} end as scope,
       child, child is not null as of_children, case when child is not null then -n end as child_digest,
       case when {is_parent} and n % ({events} / 1000 + 1) = 3 then '{order}' else 'or_' || n end as order_code,
       'evt_' || md5(n::text) as event_id, left(md5('h' || n), 24) as code,
       at, (at / {period} + 1) * {period} as period,
       case when n % {rare} = 0 then 'charge.rare'
            else coalesce((array['charge.paid', 'charge.created', 'charge.pending', 'charge.failed', 'charge.refunded',
                                 'order.paid'])[1 + n / 2 % {types}], 'charge.step_' || n / 2 % {types}) end as type,
       case when n % {rare} = 0 then 'we_rare' when n % 23 = 0 and not {is_parent} then ''
            else 'we_' || n / 2 / ({types} + 1) % {endpoints} end as endpoint_id,
       case when n / 2 % 53 = 0 then 6 when n / 2 % 53 < 6 then 2 else 1 end as tries
from generate_series(1::bigint, {events}) as n, lateral (select {end} - {span} + n * {span} / {events} as at) as time,
lateral (
    select case when not {is_parent} or n % {rare} = 1 then null
                when hashint8(n) < 0 then '{large_child}' else 'loja_' || hashint8(n) % {sellers} end as child
) as whose;

create view tried as
select source.*, try, at + (try - 1) * 90000 as tried_at, lpad(to_hex(n * 8 + try), 25, '0') as attempt_id,
       case when try < tries then 'failed' when tries < 6 then 'success' else 'dead' end as status,
       case when try = tries and tries < 6 then 200 else 500 end as status_code,
       case when try < tries or tries = 6 then 'http_error' end as error, 'https://example.com/' || endpoint_id as url
from source, generate_series(1, tries) as try;
"""

_SMALL_BODY = """
convert_to(format('{"id":"%s","object":"event","type":"%s","mode":"live","created_at":"2026-01-01T00:00:00.000Z",'
                  '"data":{"object":{"id":"ch_%s"}}}', event_id, type, n), 'utf8')
"""
_REAL_BODY = "(select body from bodies where number = n % 1000)"

# The last release's tables lack the columns that these add.
_OF_A_PARENT = {"of_children": ", of_children", "child": ", child", "child_digest": ", child_digest"}

_OF_ATTEMPT = "tried join streams using (scope, endpoint_id, status{of_children}) where event_type = type"
_STREAMS = """
insert into streams (fingerprint, last_period, scope, event_type, endpoint_id, status, body_id, url, host, user_agent
                     {of_children})
select sha256(convert_to(concat(scope, type, endpoint_id, status{of_children}), 'utf8')), max(period),
       scope, type, endpoint_id, status, 'event', case when endpoint_id <> '' then url end,
       case when endpoint_id <> '' then 'example.com' end, 'Reenvio'{of_children}
from tried group by scope, type{of_children}, grouping sets ((), (endpoint_id, status, url));
"""
# The children's own events, which have the bodies. The children have no endpoints.
_CHILDRENS_STREAMS = """
insert into streams (fingerprint, last_period, scope, event_type)
select sha256(convert_to(concat(child, type), 'utf8')), max(period), 'live:' || child, type
from source where of_children group by child, type;
"""
_CHILDRENS_EVENTS = f"""
insert into event_rows (period, stream, event_key, digest, created_at, published_at, accepted_at, stamp, sequence,
                        input, is_charge, id, charge_code, order_code, endpoint_ids, not_sent_reason, body)
select period, streams.id, event_key(streams.scope, event_id), child_digest, at, at, at, 0, 0,
       0, true, event_id, 'ch_' || n, order_code, '', 'no_endpoint', {_SMALL_BODY}
from source join streams on streams.scope = 'live:' || child and event_type = type order by n;"""
# A blank line separates the statements that can run at once.
_ROWS = f"""
insert into event_rows (period, stream, event_key, digest, created_at, published_at, accepted_at, stamp, sequence,
                        input, is_charge, id, charge_code, order_code, endpoint_ids, body{{child}}{{child_digest}})
select period, streams.id, event_key(scope, event_id), n, at, at, at, 0, 0,
       0, true, event_id, 'ch_' || n, order_code, source.endpoint_id, {{body}}{{child}}{{child_digest}}
from source join streams using (scope{{of_children}}) where event_type = type and status is null order by n;{{more}}

insert into attempt_rows (period, stream, event_key, digest, created_at, accepted_at, number, status_code, response_ms,
                          resolved, packed_id, packed_code, event_id, postback_url, postback_host, error{{child}})
select period, streams.id, event_key(scope, event_id), n, tried_at, at, try, status_code, 20,
       tries < 6, decode('1' || attempt_id, 'hex'), decode('20' || code, 'hex'), event_id,
       case when endpoint_id = '' then tried.url end, case when endpoint_id = '' then 'example.com' end, error{{child}}
from {_OF_ATTEMPT} order by n;

insert into delivery_rows (period, stream, digest, event_at, created_at, accepted_at, updated_at, attempts, last_number,
                           status_code, succeeded, packed_code, packed_last_attempt_id, event_id, postback_url,
                           indexed_scope, indexed_endpoint_id{{child}})
select period, streams.id, n, at, at, at, tried_at, tries, tries,
       status_code, tries < 6, decode('20' || code, 'hex'), decode('1' || attempt_id, 'hex'), event_id,
       case when endpoint_id = '' then tried.url end,
       case when tries > 1 then scope end, case when tries > 1 then endpoint_id end{{child}}
from {_OF_ATTEMPT} and try = tries order by n;

insert into activity (hour, succeeded, failed, answered, response_ms, last_success_at, last_failure_at, last_error,
                      scope, endpoint_id)
select at / 3600000 * 3600000, count(*) filter (where tries < 6), sum(tries) - count(*) filter (where tries < 6),
       sum(tries), 20 * sum(tries), max(at) filter (where tries < 6), max(at) filter (where tries > 1),
       max('http_error') filter (where tries > 1), scope, endpoint_id
from source group by 1, scope, endpoint_id;
"""

_BUNDLES = f"""
update streams set endpoint_bundle = endpoint_bundle_of(owner, event_type, endpoint_id, status, url),
                   type_bundle = type_bundle_of(owner, event_type, endpoint_id, status)
from (
    select id, row_number() over (partition by scope order by id) as place,
           case when of_children then scope || ' children' else scope end as owner
    from streams
) as numbered
where numbered.id = streams.id and place > {MOST_UNBUNDLED};

update event_rows set endpoint_bundle = streams.endpoint_bundle
from streams where streams.id = stream and streams.endpoint_bundle is not null;

update attempt_rows set endpoint_bundle = streams.endpoint_bundle, type_bundle = streams.type_bundle
from streams where streams.id = stream and streams.endpoint_bundle is not null;

update delivery_rows set endpoint_bundle = streams.endpoint_bundle, type_bundle = streams.type_bundle
from streams where streams.id = stream and streams.endpoint_bundle is not null;
"""

_RELEASE_ROWS = f"""
insert into events (digest, created_at, published_at, accepted_at, stamp, is_charge, scope, id, type, charge_code,
                    order_code, endpoint_ids, body)
select n, at, at, at, 0, true, scope, event_id, type, 'ch_' || n, 'or_' || n, array[endpoint_id], {_REAL_BODY}
from source;

insert into attempts (digest, created_at, accepted_at, number, status_code, response_ms, resolved, id, scope, code,
                      event_id, event_type, endpoint_id, status, trigger, body_id, url, host, error, user_agent)
select n, tried_at, at, try, status_code, 20, tries < 6, 'att_' || attempt_id, scope, 'hook_' || code,
       event_id, type, endpoint_id, status, 'automatic', 'event', url, 'example.com', error, 'Reenvio'
from tried;

insert into deliveries (digest, event_at, created_at, accepted_at, updated_at, url_key, attempts, last_number,
                        status_code, succeeded, code, scope, event_id, event_type, endpoint_id, last_attempt_id,
                        body_id, url)
select n, at, at, at, tried_at, hashtextextended(url, 0), tries, tries, status_code, tries < 6, 'hook_' || code, scope,
       event_id, type, endpoint_id, 'att_' || attempt_id, 'event', url
from tried where try = tries;
"""

_INDEXES = """
select indexname, replace(indexdef, ' ON ONLY ', ' ON ') from pg_indexes
where tablename = $1 and indexdef not like 'CREATE UNIQUE%'
"""


_ONE_PAST_EVENT = """
with stream as (
    insert into streams (fingerprint, last_period, scope, event_type) values (int8send($2), $1, 'live:past', 'a')
    returning id
)
insert into event_rows (period, stream, event_key, digest, created_at, published_at, accepted_at, stamp, sequence,
                        input, is_charge, id, endpoint_ids, body)
select $1, id, $2, 0, $2, $2, $2, 0, 0, 0, false, 'past', '', '{}' from stream
"""


async def add_periods(database, *, since, until):
    """Give each an event, as in an installation that has run for long. It also works on the last release's tables."""
    async with database.transaction():
        layout = await periods.layout(database)
        for at in [*range(since, until, PERIOD), until]:
            await periods.create(database, layout.period_of(at))
            await database.execute(_ONE_PAST_EVENT, layout.period_of(at), at)


async def fill(url, attempts, *, end, span=SPAN, real_bodies=False, **shape):
    """Return the number of events. `shape` may give the number of other `sellers`, of `endpoints` and of `types`."""
    bodies = []
    async with connected(url) as database:
        await add_periods(database, since=end - span, until=end)
        if real_bodies:
            dictionary = make_dictionary(_bodies()[:SAMPLE])
            sql = "insert into dictionaries values (0, $1, $2)"
            await database.execute(sql, dictionary.dict_id, dictionary.dict_content)
            bodies = [zstd.compress(body, 1, zstd_dict=dictionary) for body in _bodies()]
    parts = dict.fromkeys([*_OF_A_PARENT, "more"], "") | {"body": _REAL_BODY if real_bodies else _SMALL_BODY}
    steps = [_STREAMS.format(**parts), _ROWS.format(**parts)]
    return await _fill(url, attempts, steps, bodies, end=end, span=span, **shape)


async def fill_for_parent(url, attempts, *, end, **shape):
    """Fill and bundle a parent's history. `shape` is as for `fill`, and her children are its `sellers`."""
    async with connected(url) as database:
        await add_periods(database, since=end - SPAN, until=end)
    body = f"case when child is null then {_SMALL_BODY} else '{{}}' end"
    parts = _OF_A_PARENT | {"body": body, "more": _CHILDRENS_EVENTS}
    steps = [_STREAMS.format(**parts) + _CHILDRENS_STREAMS.strip(), _ROWS.format(**parts)]
    await _fill(url, attempts, steps, [], end=end, span=SPAN, is_parent=True, **shape)
    await bundle(url)
    async with connected(url) as database:
        await index_by_child(database)
        await database.execute("analyze")


async def bundle(url):
    """Bundle streams as the projector does. Only a seller with more endpoints or types than usual has enough."""
    async with connected(url) as database:
        await database.execute(_BUNDLES)
        await database.execute("vacuum analyze")


async def fill_as_release(url, attempts, *, end):
    """Fill the tables of release 0.1.0."""
    return await _fill(url, attempts, [_RELEASE_ROWS], _bodies(), end=end, span=SPAN)


def _bodies():
    chance = random.Random(0)
    envelope = {"object": "event", "type": "charge.paid", "mode": "live", "created_at": "2026-01-01T00:00:00.000Z"}
    return [
        encode({"id": f"evt_{chance.randbytes(8).hex()}", **envelope, "data": {"object": charge(chance)}})
        for _ in range(1000)
    ]


async def _fill(url, attempts, steps, bodies, *, end, span, **shape):
    events = round(attempts / ATTEMPTS_PER_EVENT)
    sizes = {"events": events, "rare": max(events // 80, 1) * 2, "sellers": 997, "endpoints": ENDPOINTS, "types": 6}
    family = {"is_parent": False, "large_child": LARGE_CHILD, "order": SHARED_ORDER}
    async with connected(url) as database:
        await database.execute("create table bodies (number bigint primary key, body bytea)")
        await database.copy_records_to_table("bodies", records=enumerate(bodies))
        await database.execute(_EVENTS.format(**sizes | family | shape, end=end, span=f"{span}::bigint", period=PERIOD))
        for step in steps:
            await run_all(*(_insert(url, statement) for statement in step.split(";\n\n")))
        await database.execute("drop view tried, source; drop table bodies")
        await database.execute("checkpoint")
    return events


async def _insert(url, statement):
    """Fill one table, and only then build its indexes, which is faster."""
    table = statement.split()[2]
    async with connected(url) as database:
        await database.execute("set maintenance_work_mem = '1GB'; set work_mem = '256MB'; set jit = off")
        indexes = await database.fetch(_INDEXES, table)
        for name, _ in indexes:
            await database.execute(f"drop index {name}")
        await database.execute(statement)
        for _, definition in indexes:
            await database.execute(definition)
        await database.execute(f"vacuum analyze {table}")
