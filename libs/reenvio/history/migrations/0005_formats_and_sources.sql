-- The name of the delivery's format. Null is the built-in one.
alter table attempts add column format text;
alter table deliveries add column format text;

-- Where in `data` the charge's state is. Null is /object.
alter table events add column charge_pointer text;
alter table old_charges add column charge_pointer text;

create type event_fact_4 as (
    id text, scope text, digest bigint, type text,
    created_at bigint, published_at bigint, accepted_at bigint, stamp bigint,
    is_charge boolean, charge_code text, order_code text, endpoint_ids text[],
    postback text, not_sent_reason text, body bytea, sequence bigint, input bigint, charge_pointer text
);
create type attempt_fact_2 as (
    id text collate "C", scope text collate "C", code text, event_id text, event_type text,
    endpoint_id text collate "C",
    body_id text, digest bigint, event_at bigint, published_at bigint, accepted_at bigint,
    created_at bigint, number integer, trigger text, status text, status_code integer, response_ms integer,
    error text, error_detail text, next_attempt_at bigint, url text, host text,
    user_agent text, masked_headers text, excerpt text, replay_id text, format text
);
