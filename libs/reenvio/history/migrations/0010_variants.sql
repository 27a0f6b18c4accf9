-- Events of one scope may share an id. `variant` tells them apart, and is 0 for those that 0.1.0 and 0.2.0 accepted.
alter table event_rows add column variant bigint not null default 0;
alter type event_fact_5 add attribute variant bigint;

create or replace view event_view as
select period, event_key, stream, scope, id, digest, event_type as type, created_at, published_at, accepted_at, stamp,
       sequence, input, is_charge, cancelled, erased, charge_code, order_code,
       string_to_array(endpoint_ids, ' ') as endpoint_ids, postback, not_sent_reason, charge_pointer, too_old_scope, body,
       variant
from event_rows, lateral (select scope, event_type from streams where streams.id = stream offset 0) as shared;

-- A digest's high half is its variant's, so these bound one event's rows in an index. Variant 0 may have any digest.
create function first_digest(variant bigint) returns bigint language sql immutable parallel safe
return case when variant = 0 then -1::bigint << 63 else variant & -4294967296 end;
create function last_digest(variant bigint) returns bigint language sql immutable parallel safe
return case when variant = 0 then ~(-1::bigint << 63) else variant | 4294967295 end;

drop index attempt_rows_by_event;
create index attempt_rows_by_event on attempt_rows (event_key, digest);

-- For sending them after all, when an account's window is moved back.
create index event_rows_passed_over on event_rows (stream, published_at)
    where not_sent_reason in ('too_old', 'outside_window');

-- An erasure by id must find an old charge even while newer events have the same id. A body that is not compressed
-- begins with its event's id, which release 0.1.0 stored nowhere else.
-- The index uses no function of ours, so that a dump of this table can be restored into an empty database.
create index old_charges_by_event on old_charges (hashtextextended(scope || case when substring(body for 1) = '\x7b'
    then split_part(encode(substring(body from 8 for 129), 'escape'), '"', 1) else event_id end, 0));

-- Each scope's latest ids that were used again.
create table conflicts (
    noticed_at bigint not null,
    variant bigint not null,
    scope text collate "C" not null,
    event_id text collate "C" not null,
    kind text not null,
    event_type text not null,
    charge_code text,
    order_code text,
    primary key (scope, noticed_at, event_id, variant, kind)
);
create index conflicts_by_age on conflicts (noticed_at);

-- An erasure by order now covers the order's charges, so the rules are swept again.
delete from positions where topic like '%.controls';
