"""Filling the tables directly with a long history, which the pipeline would take a quarter of an hour to make.

Half of it is the seller `big`, with five endpoints, postbacks and six event types. Of the deliveries,
88% succeed at once, 10% at the second attempt and 2% die after six. Forty of `big`'s events, spread
evenly, have a rare type and go to a rare endpoint.
"""

from reenvio.model.times import DAY

ATTEMPTS_PER_EVENT = 1.2

_SOURCE = """
create temporary view source as
select n, case when n % 2 = 0 then 'live:big' else 'live:loja_' || n / 2 % {sellers} end as scope,
       'evt_' || md5(n::text) as event_id, 'hook_' || left(md5('h' || n), 24) as code,
       {end} - {span} + n * {span} / {events} as at,
       case when n % {rare} = 0 then 'charge.rare'
            else (array['charge.paid', 'charge.created', 'charge.pending', 'charge.failed', 'charge.refunded',
                        'order.paid'])[1 + n / 2 % 6] end as type,
       case when n % {rare} = 0 then 'we_rare' when n % 23 = 0 then '' else 'we_' || n / 14 % 5 end as endpoint_id,
       case when n / 2 % 53 = 0 then 6 when n / 2 % 53 < 6 then 2 else 1 end as tries
from generate_series(1::bigint, {events}) as n
"""

_ROWS = """
insert into events (digest, created_at, published_at, accepted_at, stamp, is_charge, scope, id, type, charge_code,
                    order_code, endpoint_ids, body)
select n, at, at, at, 0, true, scope, event_id, type, 'ch_' || n, 'or_' || n, array[endpoint_id],
       convert_to(format('{{"id":"%s","object":"event","type":"%s","mode":"live",'
                         '"created_at":"2026-01-01T00:00:00.000Z","data":{{"object":{{"id":"ch_%s","note":"%s"}}}}}}',
                         event_id, type, n, repeat('x', {padding})), 'utf8')
from source;

insert into attempts (digest, created_at, accepted_at, number, status_code, response_ms, resolved, id, scope, code,
                      event_id, event_type, endpoint_id, status, trigger, body_id, url, host, error, user_agent)
select n, at + (try - 1) * 90000, at, try, case when try = tries and tries < 6 then 200 else 500 end, 20, tries < 6,
       'att_' || lpad(to_hex(n * 8 + try), 25, '0'), scope, code, event_id, type, endpoint_id,
       case when try < tries then 'failed' when tries < 6 then 'success' else 'dead' end, 'automatic', 'event',
       'https://example.com/' || endpoint_id, 'example.com', case when try < tries or tries = 6 then 'http_error' end,
       'Reenvio'
from source, generate_series(1, tries) as try;

insert into deliveries (digest, event_at, created_at, accepted_at, updated_at, url_key, attempts, last_number,
                        status_code, succeeded, code, scope, event_id, event_type, endpoint_id, last_attempt_id,
                        body_id, url)
select n, at, at, at, at + (tries - 1) * 90000, hashtextextended('https://example.com/' || endpoint_id, 0), tries,
       tries, 200, tries < 6, code, scope, event_id, type, endpoint_id, 'att_' || lpad(to_hex(n * 8 + tries), 25, '0'),
       'event', 'https://example.com/' || endpoint_id
from source;

insert into activity (hour, succeeded, failed, answered, response_ms, last_success_at, last_failure_at, last_error,
                      scope, endpoint_id)
select at / 3600000 * 3600000, count(*) filter (where tries < 6), sum(tries) - count(*) filter (where tries < 6),
       sum(tries), 20 * sum(tries), max(at) filter (where tries < 6), max(at) filter (where tries > 1),
       max('http_error') filter (where tries > 1), scope, endpoint_id
from source group by 1, scope, endpoint_id;
"""

_INDEXES = """
select indexname, indexdef from pg_indexes
where tablename in ('events', 'attempts', 'deliveries') and indexname not like '%pkey'
"""


async def fill(database, attempts, *, end, span=29 * DAY, padding=0, sellers=997):
    """Returns the number of events. Event n has the order code or_n, and is `big`'s if n is even."""
    events = round(attempts / ATTEMPTS_PER_EVENT)
    indexes = await database.fetch(_INDEXES)
    await database.execute("set maintenance_work_mem = '1GB'; set work_mem = '256MB'")
    for name, _ in indexes:
        await database.execute(f"drop index {name}")
    await database.execute(
        _SOURCE.format(end=end, span=f"{span}::bigint", events=events, sellers=sellers, rare=max(events // 80, 1) * 2)
    )
    await database.execute(_ROWS.format(padding=padding))
    for _, definition in indexes:
        await database.execute(definition)
    await database.execute("vacuum analyze")
    await database.execute("checkpoint")
    return events
