-- Compact tables for events, attempts and deliveries. The old ones stay beside them until the upgrade is finished:
-- see old_tables/. Read through the views at the end, which give each row all of its columns.

-- Each has a partition of the three tables, and expires as a whole. All rows of one event id are in one period.
create table periods (
    ends_at bigint primary key,
    closing boolean not null default false  -- its partitions are being dropped
);

-- At most one row. The charges of events that were accepted before `charges_kept_before` are in `old_charges`.
create table expiry (
    period_length bigint not null,
    charges_kept_before bigint not null default 0
);
create unique index expiry_one_row on expiry ((true));

-- What many rows have in common. A stream of events has only a scope and a type. A postback's URL and host are in
-- its own rows, since they may differ for every event, and may have to be erased.
create table streams (
    last_period bigint not null,
    id integer generated always as identity primary key,
    fingerprint bytea not null unique,  -- of the columns below
    scope text collate "C" not null,
    event_type text collate "C" not null,
    endpoint_id text collate "C",
    status text collate "C",
    body_id text,
    format text,
    url text,
    host text,
    user_agent text,
    masked_headers text
);
create index streams_by_scope on streams (scope, endpoint_id);
create index streams_by_age on streams (last_period);

-- For zstd. A compressed body names its dictionary, so none is ever deleted.
create table dictionaries (
    learned_at bigint not null,
    id integer primary key,
    content bytea not null
);
create index dictionaries_by_age on dictionaries (learned_at);

-- Stands for an event in indexes. Two events may share one. The low 24 bits are the scope's, so one range has an id's
-- events in every scope.
create function event_key(scope text, id text) returns bigint language sql immutable parallel safe
return (hashtextextended(id collate "C", 0) & -16777216) | (hashtextextended(scope collate "C", 0) & 16777215);

-- The reverse of `packed` in rows.py.
create function unpacked(prefix text, packed bytea) returns text language sql stable parallel safe
return case when get_byte(packed, 0) = 0 then convert_from(substr(packed, 2), 'utf8')
            else prefix || substr(encode(packed, 'hex'), 1 + (get_byte(packed, 0) >> 4)) end;

-- One row per body. An id that was published again with another body has two rows, and the feed shows the first.
create table event_rows (
    period bigint not null,
    event_key bigint not null,
    digest bigint not null,
    created_at bigint not null,
    published_at bigint not null,
    accepted_at bigint not null,
    stamp bigint not null,  -- `directory_offset` in Python
    sequence bigint not null,  -- the offset in its input partition
    input bigint not null,  -- stands for that partition
    stream integer not null,
    is_charge boolean not null,
    cancelled boolean not null default false,
    erased boolean not null default false,
    id text collate "C" not null,
    charge_code text collate "C",
    order_code text collate "C",
    endpoint_ids text not null,  -- separated by spaces
    postback text,
    not_sent_reason text,
    charge_pointer text,  -- where in `data` the charge's state is; null is /object
    too_old_scope text collate "C",  -- its scope, if it was too old to send
    body bytea not null  -- JSON, or a zstd frame
) partition by list (period);
alter table event_rows alter column body set storage external;
create unique index event_rows_key on event_rows (event_key, digest, period, stream);
create index event_rows_stream on event_rows (stream, created_at, id);
create index event_rows_by_charge on event_rows (hashtextextended(charge_code, 0)) where charge_code is not null;
create index event_rows_by_order on event_rows (hashtextextended(order_code, 0)) where order_code is not null;
create index event_rows_by_age on event_rows (accepted_at);
create index event_rows_cancelled on event_rows (accepted_at) where cancelled;
create index event_rows_too_old on event_rows (too_old_scope, created_at, id) where too_old_scope is not null;

-- Finished attempts. `resolved` says that the delivery has succeeded by now.
create table attempt_rows (
    period bigint not null,
    event_key bigint not null,
    digest bigint not null,
    created_at bigint not null,
    accepted_at bigint not null,
    next_attempt_at bigint,
    stream integer not null,
    number integer not null,
    status_code integer,
    response_ms integer,
    resolved boolean not null,
    packed_id bytea not null,
    packed_code bytea not null,
    event_id text collate "C" not null,
    trigger text,  -- null is automatic
    postback_url text,
    postback_host text,
    error text,
    error_detail text,
    excerpt text
) partition by list (period);
create unique index attempt_rows_id on attempt_rows (packed_id, period);
create index attempt_rows_stream on attempt_rows (stream, resolved, created_at);
create index attempt_rows_by_event on attempt_rows (event_key);

-- Deliveries that have a finished attempt. Each column is a sum, a minimum or a maximum over the delivery's attempts,
-- or is that of the latest one, so the row is the same in whatever order the facts arrive.
create table delivery_rows (
    period bigint not null,
    digest bigint not null,
    event_at bigint not null,
    created_at bigint not null,
    accepted_at bigint not null,
    updated_at bigint not null,
    -- `planned_at` is when the latest attempt that scheduled a retry began, and `ended_at` when the latest automatic
    -- attempt that scheduled none began. If `planned_at` is the later, a retry is scheduled for `next_attempt_at`.
    planned_at bigint,
    ended_at bigint,
    next_attempt_at bigint,
    stream integer not null,
    attempts integer not null,
    last_number integer not null,
    status_code integer,
    succeeded boolean not null,
    packed_code bytea not null,
    packed_last_attempt_id bytea not null,
    event_id text collate "C" not null,
    last_replay_id text collate "C",
    postback_url text collate "C",
    error text,
    -- Copied from the stream for the last two indexes. The usual row, of one prompt success, is in neither.
    indexed_scope text collate "C",
    indexed_endpoint_id text collate "C"
) partition by list (period);
create unique index delivery_rows_code on delivery_rows (packed_code, period);
create index delivery_rows_stream on delivery_rows (stream, succeeded, created_at);
create index delivery_rows_by_postback
    on delivery_rows (hashtextextended(postback_url, 0), stream, succeeded, created_at) where postback_url is not null;
-- Groups deliveries by the order of magnitude of `updated_at - created_at`, so that a search by update time scans
-- a bounded range of `created_at` in each group.
create index delivery_rows_updated_late
    on delivery_rows (indexed_scope, length((updated_at - created_at)::text), created_at, updated_at)
    where updated_at - created_at > 60000;
-- The last column lets a replay pass over what is older than its window without reading the rows.
create index delivery_rows_undelivered
    on delivery_rows (indexed_scope, indexed_endpoint_id, event_at, packed_code, greatest(event_at, updated_at))
    where not succeeded;

-- `offset 0` keeps the planner from starting at the streams, and then reading all of a stream for one row.
create view event_view as
select period, event_key, stream, scope, id, digest, event_type as type, created_at, published_at, accepted_at, stamp,
       sequence, input, is_charge, cancelled, erased, charge_code, order_code,
       string_to_array(endpoint_ids, ' ') as endpoint_ids, postback, not_sent_reason, charge_pointer, too_old_scope, body
from event_rows, lateral (select scope, event_type from streams where streams.id = stream offset 0) as shared;

create view attempt_view as
select period, event_key, stream, packed_id, packed_code, scope,
       unpacked('att_', packed_id) collate "C" as id, unpacked('hook_', packed_code) collate "C" as code,
       event_id, event_type, endpoint_id, digest, body_id, format, created_at, accepted_at, next_attempt_at, number,
       coalesce(trigger, 'automatic') as trigger, status, resolved, status_code, response_ms, error, error_detail,
       coalesce(postback_url, url) as url, coalesce(postback_host, host) as host, user_agent, masked_headers, excerpt
from attempt_rows, lateral (select * from streams where streams.id = stream offset 0) as shared;

create view delivery_view as
select period, stream, packed_code, indexed_scope, indexed_endpoint_id, scope,
       unpacked('hook_', packed_code) collate "C" as code, event_id, event_type, endpoint_id, digest, body_id, format,
       event_at, created_at, accepted_at, updated_at, planned_at, ended_at, next_attempt_at, attempts, last_number,
       unpacked('att_', packed_last_attempt_id) collate "C" as last_attempt_id, last_replay_id, succeeded, status_code,
       error, postback_url, coalesce(postback_url, url) as url
from delivery_rows, lateral (select * from streams where streams.id = stream offset 0) as shared;

-- Of a compressed body. One that is not compressed begins with it.
alter table old_charges add column event_id text collate "C";

create type event_fact_5 as (
    period bigint, stream integer, scope text, id text, digest bigint,
    created_at bigint, published_at bigint, accepted_at bigint, stamp bigint, sequence bigint, input bigint,
    is_charge boolean, charge_code text, order_code text, endpoint_ids text,
    postback text, not_sent_reason text, charge_pointer text, body bytea
);
create type attempt_fact_3 as (
    period bigint, stream integer, scope text, endpoint_id text, packed_id bytea, packed_code bytea, event_id text,
    digest bigint, event_at bigint, published_at bigint, accepted_at bigint, created_at bigint,
    number integer, trigger text, succeeded boolean, status_code integer, response_ms integer,
    error text, error_detail text, next_attempt_at bigint, postback_url text, postback_host text, excerpt text,
    replay_id text
);

-- How far `reenvio migrate` has copied each old table, by `accepted_at`. A row goes when its table is done.
create table copy_progress (
    copied_before bigint not null,
    name text primary key
);
insert into copy_progress values (-1::bigint << 62, 'events'), (-1::bigint << 62, 'attempts');

-- The events for which an older release has written to the old tables since then.
create table changed_events (
    number bigint generated always as identity primary key,
    changed_at timestamptz not null default now(),
    scope text not null,
    id text not null
);
create function note_changed_event() returns trigger language plpgsql as $$
begin
    if tg_table_name = 'events' then
        insert into changed_events (scope, id) values (new.scope, new.id);
    else
        insert into changed_events (scope, id) values (new.scope, new.event_id);
    end if;
    return null;
end
$$;
create trigger note_change after insert or update on events for each row
    when (current_setting('reenvio.writes_new_tables', true) is null) execute function note_changed_event();
create trigger note_change after insert on attempts for each row
    when (current_setting('reenvio.writes_new_tables', true) is null) execute function note_changed_event();
