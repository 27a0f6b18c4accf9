-- The cancellations and erasures before the position of `controls` that have yet to be applied to older rows.
create table sweeps (
    id text collate "C" primary key,
    rules text not null  -- a JSON array
);

-- A table that is published for logical replication refuses updates and deletes unless it has a replica identity.
-- A primary key is one. These tables, and their partitions, have one unique index instead.
alter table expiry replica identity full;
do $$
declare
    key record;
begin
    for key in
        select relname, indexrelid::regclass as index from pg_class join pg_index on indrelid = oid
        where relname ~ '^(event|attempt|delivery)_rows(_-?[0-9]+)?$' and pg_table_is_visible(oid) and indisunique
    loop
        execute format('alter table %I replica identity using index %s', key.relname, key.index);
    end loop;
end
$$;
