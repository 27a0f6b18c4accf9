-- Set once a delivery is dead for a cause that may pass: to the postback's host, or empty for an endpoint.
alter table delivery_rows add column dead_host text collate "C";

update delivery_rows set dead_host = dead.host
from (
    select period, packed_code, max(coalesce(postback_host, '')) as host from attempt_rows
    where stream = any(array(select id from streams where status = 'dead'))
    and error not in ('expired', 'invalid_url', 'format_failed')
    group by period, packed_code
) as dead
where delivery_rows.period = dead.period and delivery_rows.packed_code = dead.packed_code;

create index delivery_rows_dead
    on delivery_rows (indexed_scope, indexed_endpoint_id, dead_host, event_at, packed_code, ended_at)
    where dead_host is not null and not succeeded;

create or replace view delivery_view as
select period, stream, packed_code, indexed_scope, indexed_endpoint_id, scope,
       unpacked('hook_', packed_code) collate "C" as code, event_id, event_type, endpoint_id, digest, body_id, format,
       event_at, created_at, accepted_at, updated_at, planned_at, ended_at, next_attempt_at, attempts,
       coalesce(last_number, 1) as last_number,
       unpacked('att_', packed_last_attempt_id) collate "C" as last_attempt_id, last_replay_id, succeeded, status_code,
       error, postback_url, coalesce(postback_url, url) as url, delivery_rows.endpoint_bundle, delivery_rows.type_bundle,
       dead_host
from delivery_rows, lateral (select * from streams where streams.id = stream offset 0) as shared;

-- Each endpoint and each postback host. A time is that of the latest such attempt, or 0.
create table destinations (
    day bigint not null,  -- the end of the day of its latest attempt, for the purge
    succeeded_at bigint not null,
    dismissed_at bigint not null,  -- a success while automatic recovery was off: what died before it is left alone
    died_at bigint not null,
    probed_at bigint not null,
    deaths bigint not null,
    probes bigint not null,
    check_at bigint,  -- when automatic recovery next looks at it; null while it has nothing to wait for
    scope text collate "C" not null,
    endpoint_id text collate "C" not null,
    host text collate "C" not null,  -- empty for an endpoint
    replay_id text collate "C",  -- its latest automatic replay
    primary key (scope, endpoint_id, host)
) with (fillfactor = 50);

insert into destinations
select (greatest(succeeded_at, died_at) + 86399999) / 86400000 * 86400000, succeeded_at, succeeded_at, died_at, 0,
       deaths, 0, case when died_at > succeeded_at then 0 end, scope, endpoint_id, host
from (
    select scope, endpoint_id, host,
           coalesce(max(latest) filter (where status = 'success'), 0) as succeeded_at,
           coalesce(max(latest) filter (where status = 'dead'), 0) as died_at,
           coalesce(sum(count) filter (where status = 'dead'), 0) as deaths
    from (
        select stream, coalesce(postback_host, '') as host, max(created_at) as latest, count(*) from attempt_rows
        where coalesce(error, '') not in ('expired', 'invalid_url', 'format_failed') group by 1, 2
    ) as of_stream, lateral (select scope, endpoint_id, status from streams where id = stream offset 0) as shared
    where status <> 'failed'
    group by scope, endpoint_id, host
) as latest;

create index destinations_by_age on destinations (day);
create index destinations_to_check on destinations (check_at) where check_at is not null;

-- Of an automatic replay: a delivery that failed in it before this time is not tried automatically again.
alter table replays add column final_before bigint;
