-- An event's offset in its input partition, which orders the events of one charge.
alter table events add column sequence bigint not null default 0;

create type event_fact_2 as (
    id text, scope text, digest bigint, type text,
    created_at bigint, published_at bigint, accepted_at bigint, stamp bigint,
    is_charge boolean, charge_code text, order_code text, endpoint_ids text[],
    postback text, not_sent_reason text, body bytea, sequence bigint
);
