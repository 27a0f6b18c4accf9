-- These flags follow the rules of the `controls` topic. An erased row has lost its buyer's data.
alter table events add column cancelled boolean not null default false, add column erased boolean not null default false;
alter table old_charges add column erased boolean not null default false;
create index old_charges_by_order on old_charges (scope, order_code);

-- The erasures that have been carried out.
create table erasures (
    events bigint not null,
    id text collate "C" primary key
);

-- For the list of failing targets.
alter table activity add column last_error text;
