-- A parent's copy of a child's event has rows in the parent's scope, which name the child. Its `body` is `{}`: the
-- body is in the child's row, which has the same id and the digest `child_digest`.
alter table event_rows add column child text collate "C", add column child_digest bigint;
alter table attempt_rows add column child text collate "C";
alter table delivery_rows add column child text collate "C";
alter table requests add column child text collate "C";
alter type attempt_fact_3 add attribute child text;

-- A parent's own rows and those of her children are in different streams and bundles.
alter table streams add column of_children boolean not null default false;

-- The other indexes by child are built when they are first needed: see child_indexes.py.
create index event_rows_copies on event_rows (hashtextextended(child, child_digest)) where child is not null;

create or replace view event_view as
select period, event_key, stream, scope, id, digest, event_type as type, created_at, published_at, accepted_at, stamp,
       sequence, input, is_charge, cancelled, erased, charge_code, order_code,
       string_to_array(endpoint_ids, ' ') as endpoint_ids, postback, not_sent_reason, charge_pointer, too_old_scope, body,
       variant, endpoint_bundle, child, child_digest, child is not null as of_children
from event_rows, lateral (select scope, event_type from streams where streams.id = stream offset 0) as shared;

create or replace view attempt_view as
select period, event_key, stream, packed_id, packed_code, scope,
       unpacked('att_', packed_id) collate "C" as id, unpacked('hook_', packed_code) collate "C" as code,
       event_id, event_type, endpoint_id, digest, body_id, format, created_at, accepted_at, next_attempt_at,
       coalesce(number, 1) as number, coalesce(trigger, 'automatic') as trigger,
       status, resolved, status_code, response_ms, error, error_detail,
       coalesce(postback_url, url) as url, coalesce(postback_host, host) as host, user_agent, masked_headers, excerpt,
       attempt_rows.endpoint_bundle, attempt_rows.type_bundle, child, of_children
from attempt_rows, lateral (select * from streams where streams.id = stream offset 0) as shared;

create or replace view delivery_view as
select period, stream, packed_code, indexed_scope, indexed_endpoint_id, scope,
       unpacked('hook_', packed_code) collate "C" as code, event_id, event_type, endpoint_id, digest, body_id, format,
       event_at, created_at, accepted_at, updated_at, planned_at, ended_at, next_attempt_at, attempts,
       coalesce(last_number, 1) as last_number,
       unpacked('att_', packed_last_attempt_id) collate "C" as last_attempt_id, last_replay_id, succeeded, status_code,
       error, postback_url, coalesce(postback_url, url) as url, delivery_rows.endpoint_bundle, delivery_rows.type_bundle,
       dead_host, child, of_children
from delivery_rows, lateral (select * from streams where streams.id = stream offset 0) as shared;
