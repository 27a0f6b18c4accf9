-- An event's trace context, so that a resend or a replay joins its trace. A null takes no room.
alter table event_rows add column traceparent bytea;

create or replace view event_view as
select period, event_key, stream, scope, id, digest, event_type as type, created_at, published_at, accepted_at, stamp,
       sequence, input, is_charge, cancelled, erased, charge_code, order_code,
       string_to_array(endpoint_ids, ' ') as endpoint_ids, postback, not_sent_reason, charge_pointer, too_old_scope, body,
       variant, endpoint_bundle, child, child_digest, child is not null as of_children, traceparent
from event_rows, lateral (select scope, event_type from streams where streams.id = stream offset 0) as shared;
