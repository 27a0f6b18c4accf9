-- Everything here is a view of the `history` topic, and can be rebuilt from it.
--
-- Times are milliseconds since the epoch, as in the records. `scope` is "<mode>:<account>".
-- `endpoint_id` is '' for a postback. `accepted_at` is the event's, and retention counts from it.
--
-- A listing's index starts with the low-cardinality columns that it can be filtered by, which define a *stream*,
-- and ends with its sort key. Any mix of filters is then a merge of short range scans: see listings.py.

-- How far each partition of `history` has been projected. Updated in the same transaction as the rows.
create table positions (
    topic text,
    partition integer,
    next_offset bigint not null,
    primary key (topic, partition)
);

-- One row per body. An id that was published again with another body has two rows, and the feed shows the first.
-- `stamp` is `directory_offset` in Python.
create table events (
    digest bigint not null,
    created_at bigint not null,
    published_at bigint not null,
    accepted_at bigint not null,
    stamp bigint not null,
    is_charge boolean not null,
    scope text collate "C" not null,
    id text collate "C" not null,
    type text collate "C" not null,
    charge_code text collate "C",
    order_code text collate "C",
    endpoint_ids text[] not null,
    postback text,
    not_sent_reason text,
    body bytea not null,
    primary key (id, scope, digest)
);
create index events_stream on events (scope, type, created_at, id);
create index events_by_charge on events (charge_code) where charge_code is not null;
create index events_by_order on events (order_code) where order_code is not null;
create index events_by_age on events (accepted_at);

-- The latest state of each charge whose events have been purged.
create table old_charges (
    created_at bigint not null,
    published_at bigint not null,
    accepted_at bigint not null,
    scope text collate "C" not null,
    code text collate "C" not null,
    order_code text,
    postback text,
    body bytea not null,
    primary key (code, scope)
);
create index old_charges_by_age on old_charges (accepted_at);

-- Finished attempts. Only `resolved` ever changes: it says that the delivery has succeeded by now.
create table attempts (
    digest bigint not null,
    created_at bigint not null,
    accepted_at bigint not null,
    next_attempt_at bigint,
    number integer not null,
    status_code integer,
    response_ms integer,
    resolved boolean not null,
    id text collate "C" primary key,
    scope text collate "C" not null,
    code text collate "C" not null,
    event_id text collate "C" not null,
    event_type text collate "C" not null,
    endpoint_id text collate "C" not null,
    status text collate "C" not null,
    trigger text not null,
    body_id text not null,
    url text not null,
    host text not null,
    error text,
    error_detail text,
    user_agent text,
    masked_headers text,
    excerpt text
);
create index attempts_stream on attempts (scope, endpoint_id, event_type, status, resolved, created_at, id);
create index attempts_by_event on attempts (event_id, scope);
create index attempts_by_age on attempts (accepted_at);

-- Deliveries that have a finished attempt. Each column is a sum, a minimum or a maximum over the delivery's
-- attempts, so the row is the same in whatever order the facts arrive.
create table deliveries (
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
    url_key bigint not null,
    attempts integer not null,
    last_number integer not null,
    status_code integer,
    succeeded boolean not null,
    code text collate "C" primary key,
    scope text collate "C" not null,
    event_id text collate "C" not null,
    event_type text collate "C" not null,
    endpoint_id text collate "C" not null,
    last_attempt_id text collate "C" not null,
    last_replay_id text collate "C",
    body_id text not null,
    url text not null,
    error text
);
create index deliveries_stream on deliveries (scope, event_type, succeeded, created_at, code);
create index deliveries_by_url on deliveries (url_key, scope, event_type, succeeded, created_at, code);
-- Groups deliveries by the order of magnitude of `updated_at - created_at`, so that a search by update time scans
-- a bounded range of `created_at` in each group.
create index deliveries_updated_late
    on deliveries (scope, length((updated_at - created_at)::text), created_at, code, updated_at)
    where updated_at - created_at > 60000;
create index deliveries_to_replay on deliveries (scope, endpoint_id, event_at, code) where not succeeded;
create index deliveries_by_age on deliveries (accepted_at);

-- Requested attempts: pings, manual attempts and those of replays. An attempt's result may be projected before its
-- request, so a row that is done is kept, with or without its `fact`. A late request then cannot make it pending.
create table requests (
    accepted_at bigint not null,
    done boolean not null,
    id text collate "C" primary key,
    scope text collate "C" not null,
    code text collate "C" not null,
    endpoint_id text collate "C" not null,
    replay_id text collate "C",
    number integer,
    fact text,
    check (done or fact is not null)
);
create index requests_pending on requests (code) where not done;
create index requests_pending_by_replay on requests (replay_id, endpoint_id) where not done;
create index requests_by_age on requests (accepted_at);

create table replays (
    created_at bigint not null,
    revision bigint not null,
    id text collate "C" primary key,
    scope text collate "C" not null,
    status text not null,
    fact text not null
);
create index replays_stream on replays (scope, created_at, id);
create index replays_running on replays (id) where status = 'running';
create index replays_by_age on replays (created_at);

-- Separate from `replays`, because a replay's attempts are on other partitions and may be projected before it.
create table replay_counts (
    updated_at bigint not null,
    succeeded bigint not null,
    failed bigint not null,
    replay_id text collate "C" primary key
);
create index replay_counts_by_age on replay_counts (updated_at);

-- Attempts summed by the hour, so that an overview costs the same however many there were.
create table activity (
    hour bigint not null,
    succeeded bigint not null,
    failed bigint not null,
    answered bigint not null,
    response_ms bigint not null,
    last_success_at bigint,
    last_failure_at bigint,
    scope text collate "C" not null,
    endpoint_id text collate "C" not null,
    primary key (scope, hour, endpoint_id)
) with (fillfactor = 50);
create index activity_by_age on activity (hour);

-- The types in which the projector passes a batch of facts. A running process relies on their exact fields, so a
-- migration adds a new type and never alters one.
create type event_fact as (
    id text, scope text, digest bigint, type text,
    created_at bigint, published_at bigint, accepted_at bigint, stamp bigint,
    is_charge boolean, charge_code text, order_code text, endpoint_ids text[],
    postback text, not_sent_reason text, body bytea
);
create type attempt_fact as (
    id text collate "C", scope text collate "C", code text, event_id text, event_type text,
    endpoint_id text collate "C",
    body_id text, digest bigint, event_at bigint, published_at bigint, accepted_at bigint,
    created_at bigint, number integer, trigger text, status text, status_code integer, response_ms integer,
    error text, error_detail text, next_attempt_at bigint, url text, host text,
    user_agent text, masked_headers text, excerpt text, replay_id text
);
