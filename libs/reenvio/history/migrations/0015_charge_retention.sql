-- The last REENVIO_CHARGE_RETENTION that a projector was given, or 0.
alter table expiry add column charge_retention bigint not null default 0;
