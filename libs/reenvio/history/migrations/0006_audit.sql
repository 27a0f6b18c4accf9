-- A view of the `audit` topic. Its position is in `positions`, under that topic's name.
create table audit (
    created_at bigint not null,
    id text collate "C" not null,
    actor text collate "C" not null,
    credential text,
    action text not null,
    account text collate "C",
    mode text,
    target text,
    detail text,
    primary key (created_at, id)
);
create index audit_by_account on audit (account, created_at, id);
create index audit_by_actor on audit (actor, created_at, id);

-- `unsent` is those of the failed attempts that made no request, and `endpoint_error` says if the endpoint was off.
alter table replay_counts add column unsent bigint not null default 0, add column endpoint_error text collate "C";
