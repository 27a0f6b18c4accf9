-- `input` stands for the partition that an event was read from. With `sequence`, it says which of two records is later.
alter table events add column input bigint not null default 0;
alter table old_charges add column input bigint not null default 0, add column sequence bigint not null default 0;

create type event_fact_3 as (
    id text, scope text, digest bigint, type text,
    created_at bigint, published_at bigint, accepted_at bigint, stamp bigint,
    is_charge boolean, charge_code text, order_code text, endpoint_ids text[],
    postback text, not_sent_reason text, body bytea, sequence bigint, input bigint
);
