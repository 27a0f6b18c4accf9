-- Test-mode events by their places in the `history` topic, for `reenvio listen --forward-to`. A partition is projected
-- in order, so a reader that remembers an offset for each one misses nothing. No time could promise that.
create table arrivals (
    record_offset bigint not null,
    accepted_at bigint not null,
    sequence bigint not null,
    digest bigint not null,
    partition integer not null,
    scope text collate "C" not null,
    event_id text collate "C" not null,
    primary key (scope, partition, record_offset)
);
create index arrivals_by_age on arrivals (accepted_at);
