CREATE TYPE public.attempt_fact_3 AS (
	period bigint,
	stream integer,
	scope text,
	endpoint_id text,
	packed_id bytea,
	packed_code bytea,
	event_id text,
	digest bigint,
	event_at bigint,
	published_at bigint,
	accepted_at bigint,
	created_at bigint,
	number integer,
	trigger text,
	succeeded boolean,
	status_code integer,
	response_ms integer,
	error text,
	error_detail text,
	next_attempt_at bigint,
	postback_url text,
	postback_host text,
	excerpt text,
	replay_id text,
	endpoint_bundle bigint,
	type_bundle bigint,
	child text
);
CREATE FUNCTION public.bundle_key(VARIADIC parts text[]) RETURNS bigint
    LANGUAGE sql STABLE
    RETURN ((('x'::text || "left"(encode(sha256(convert_to((parts)::text, 'utf8'::name)), 'hex'::text), 16)))::bit(64))::bigint;
CREATE FUNCTION public.endpoint_bundle_of(scope text, event_type text, endpoint_id text, status text, url text) RETURNS bigint
    LANGUAGE sql STABLE
    RETURN public.bundle_key(VARIADIC ARRAY[scope, status, endpoint_id, url, ((event_type = 'ping'::text))::text]);
CREATE FUNCTION public.event_key(scope text, id text) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ((hashtextextended((id COLLATE "C"), (0)::bigint) & ('-16777216'::integer)::bigint) | (hashtextextended((scope COLLATE "C"), (0)::bigint) & (16777215)::bigint));
CREATE FUNCTION public.first_digest(variant bigint) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN (variant = 0) THEN ((- (1)::bigint) << 63) ELSE (variant & '-4294967296'::bigint) END;
CREATE FUNCTION public.last_digest(variant bigint) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN (variant = 0) THEN (~ ((- (1)::bigint) << 63)) ELSE (variant | '4294967295'::bigint) END;
CREATE FUNCTION public.type_bundle_of(scope text, event_type text, endpoint_id text, status text) RETURNS bigint
    LANGUAGE sql STABLE STRICT
    RETURN public.bundle_key(VARIADIC ARRAY[scope, status, event_type, ((endpoint_id = ''::text))::text]);
CREATE FUNCTION public.unpacked(prefix text, packed bytea) RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN CASE WHEN (get_byte(packed, 0) = 0) THEN convert_from(substr(packed, 2), 'utf8'::name) ELSE (prefix || substr(encode(packed, 'hex'::text), (1 + (get_byte(packed, 0) >> 4)))) END;
CREATE TABLE public.activity (
    hour bigint NOT NULL,
    succeeded bigint NOT NULL,
    failed bigint NOT NULL,
    answered bigint NOT NULL,
    response_ms bigint NOT NULL,
    last_success_at bigint,
    last_failure_at bigint,
    scope text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    last_error text
)
WITH (fillfactor='50');
CREATE TABLE public.arrivals (
    record_offset bigint NOT NULL,
    accepted_at bigint NOT NULL,
    sequence bigint NOT NULL,
    digest bigint NOT NULL,
    partition integer NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.attempt_rows (
    period bigint NOT NULL,
    event_key bigint NOT NULL,
    digest bigint NOT NULL,
    created_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    next_attempt_at bigint,
    stream integer NOT NULL,
    number integer,
    status_code integer,
    response_ms integer,
    resolved boolean NOT NULL,
    packed_id bytea NOT NULL,
    packed_code bytea NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    trigger text,
    postback_url text,
    postback_host text,
    error text,
    error_detail text,
    excerpt text,
    endpoint_bundle bigint,
    type_bundle bigint,
    child text COLLATE pg_catalog."C"
)
PARTITION BY LIST (period);
CREATE TABLE public.attempt_rows_1798848000000 (
    period bigint NOT NULL,
    event_key bigint NOT NULL,
    digest bigint NOT NULL,
    created_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    next_attempt_at bigint,
    stream integer NOT NULL,
    number integer,
    status_code integer,
    response_ms integer,
    resolved boolean NOT NULL,
    packed_id bytea NOT NULL,
    packed_code bytea NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    trigger text,
    postback_url text,
    postback_host text,
    error text,
    error_detail text,
    excerpt text,
    endpoint_bundle bigint,
    type_bundle bigint,
    child text COLLATE pg_catalog."C"
);
CREATE TABLE public.attempt_rows_1892160000000 (
    period bigint NOT NULL,
    event_key bigint NOT NULL,
    digest bigint NOT NULL,
    created_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    next_attempt_at bigint,
    stream integer NOT NULL,
    number integer,
    status_code integer,
    response_ms integer,
    resolved boolean NOT NULL,
    packed_id bytea NOT NULL,
    packed_code bytea NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    trigger text,
    postback_url text,
    postback_host text,
    error text,
    error_detail text,
    excerpt text,
    endpoint_bundle bigint,
    type_bundle bigint,
    child text COLLATE pg_catalog."C"
);
CREATE TABLE public.streams (
    last_period bigint NOT NULL,
    id integer NOT NULL,
    fingerprint bytea NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    event_type text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text COLLATE pg_catalog."C",
    status text COLLATE pg_catalog."C",
    body_id text,
    format text,
    url text,
    host text,
    user_agent text,
    masked_headers text,
    endpoint_bundle bigint,
    type_bundle bigint,
    of_children boolean DEFAULT false NOT NULL
);
CREATE VIEW public.attempt_view AS
 SELECT attempt_rows.period,
    attempt_rows.event_key,
    attempt_rows.stream,
    attempt_rows.packed_id,
    attempt_rows.packed_code,
    shared.scope,
    (public.unpacked('att_'::text, attempt_rows.packed_id) COLLATE "C") AS id,
    (public.unpacked('hook_'::text, attempt_rows.packed_code) COLLATE "C") AS code,
    attempt_rows.event_id,
    shared.event_type,
    shared.endpoint_id,
    attempt_rows.digest,
    shared.body_id,
    shared.format,
    attempt_rows.created_at,
    attempt_rows.accepted_at,
    attempt_rows.next_attempt_at,
    COALESCE(attempt_rows.number, 1) AS number,
    COALESCE(attempt_rows.trigger, 'automatic'::text) AS trigger,
    shared.status,
    attempt_rows.resolved,
    attempt_rows.status_code,
    attempt_rows.response_ms,
    attempt_rows.error,
    attempt_rows.error_detail,
    COALESCE(attempt_rows.postback_url, shared.url) AS url,
    COALESCE(attempt_rows.postback_host, shared.host) AS host,
    shared.user_agent,
    shared.masked_headers,
    attempt_rows.excerpt,
    attempt_rows.endpoint_bundle,
    attempt_rows.type_bundle,
    attempt_rows.child,
    shared.of_children
   FROM public.attempt_rows,
    LATERAL ( SELECT streams.last_period,
            streams.id,
            streams.fingerprint,
            streams.scope,
            streams.event_type,
            streams.endpoint_id,
            streams.status,
            streams.body_id,
            streams.format,
            streams.url,
            streams.host,
            streams.user_agent,
            streams.masked_headers,
            streams.endpoint_bundle,
            streams.type_bundle,
            streams.of_children
           FROM public.streams
          WHERE (streams.id = attempt_rows.stream)
         OFFSET 0) shared;
CREATE TABLE public.audit (
    created_at bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C",
    credential text,
    action text NOT NULL,
    account text COLLATE pg_catalog."C",
    mode text,
    target text,
    detail text
);
CREATE TABLE public.conflicts (
    noticed_at bigint NOT NULL,
    variant bigint NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    event_type text NOT NULL,
    charge_code text,
    order_code text
);
CREATE TABLE public.delivery_rows (
    period bigint NOT NULL,
    digest bigint NOT NULL,
    event_at bigint NOT NULL,
    created_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    planned_at bigint,
    ended_at bigint,
    next_attempt_at bigint,
    stream integer NOT NULL,
    attempts integer NOT NULL,
    last_number integer,
    status_code integer,
    succeeded boolean NOT NULL,
    packed_code bytea NOT NULL,
    packed_last_attempt_id bytea NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    last_replay_id text COLLATE pg_catalog."C",
    postback_url text COLLATE pg_catalog."C",
    error text,
    indexed_scope text COLLATE pg_catalog."C",
    indexed_endpoint_id text COLLATE pg_catalog."C",
    endpoint_bundle bigint,
    type_bundle bigint,
    dead_host text COLLATE pg_catalog."C",
    child text COLLATE pg_catalog."C"
)
PARTITION BY LIST (period);
CREATE TABLE public.delivery_rows_1798848000000 (
    period bigint NOT NULL,
    digest bigint NOT NULL,
    event_at bigint NOT NULL,
    created_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    planned_at bigint,
    ended_at bigint,
    next_attempt_at bigint,
    stream integer NOT NULL,
    attempts integer NOT NULL,
    last_number integer,
    status_code integer,
    succeeded boolean NOT NULL,
    packed_code bytea NOT NULL,
    packed_last_attempt_id bytea NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    last_replay_id text COLLATE pg_catalog."C",
    postback_url text COLLATE pg_catalog."C",
    error text,
    indexed_scope text COLLATE pg_catalog."C",
    indexed_endpoint_id text COLLATE pg_catalog."C",
    endpoint_bundle bigint,
    type_bundle bigint,
    dead_host text COLLATE pg_catalog."C",
    child text COLLATE pg_catalog."C"
);
CREATE TABLE public.delivery_rows_1892160000000 (
    period bigint NOT NULL,
    digest bigint NOT NULL,
    event_at bigint NOT NULL,
    created_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    planned_at bigint,
    ended_at bigint,
    next_attempt_at bigint,
    stream integer NOT NULL,
    attempts integer NOT NULL,
    last_number integer,
    status_code integer,
    succeeded boolean NOT NULL,
    packed_code bytea NOT NULL,
    packed_last_attempt_id bytea NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    last_replay_id text COLLATE pg_catalog."C",
    postback_url text COLLATE pg_catalog."C",
    error text,
    indexed_scope text COLLATE pg_catalog."C",
    indexed_endpoint_id text COLLATE pg_catalog."C",
    endpoint_bundle bigint,
    type_bundle bigint,
    dead_host text COLLATE pg_catalog."C",
    child text COLLATE pg_catalog."C"
);
CREATE VIEW public.delivery_view AS
 SELECT delivery_rows.period,
    delivery_rows.stream,
    delivery_rows.packed_code,
    delivery_rows.indexed_scope,
    delivery_rows.indexed_endpoint_id,
    shared.scope,
    (public.unpacked('hook_'::text, delivery_rows.packed_code) COLLATE "C") AS code,
    delivery_rows.event_id,
    shared.event_type,
    shared.endpoint_id,
    delivery_rows.digest,
    shared.body_id,
    shared.format,
    delivery_rows.event_at,
    delivery_rows.created_at,
    delivery_rows.accepted_at,
    delivery_rows.updated_at,
    delivery_rows.planned_at,
    delivery_rows.ended_at,
    delivery_rows.next_attempt_at,
    delivery_rows.attempts,
    COALESCE(delivery_rows.last_number, 1) AS last_number,
    (public.unpacked('att_'::text, delivery_rows.packed_last_attempt_id) COLLATE "C") AS last_attempt_id,
    delivery_rows.last_replay_id,
    delivery_rows.succeeded,
    delivery_rows.status_code,
    delivery_rows.error,
    delivery_rows.postback_url,
    COALESCE(delivery_rows.postback_url, shared.url) AS url,
    delivery_rows.endpoint_bundle,
    delivery_rows.type_bundle,
    delivery_rows.dead_host,
    delivery_rows.child,
    shared.of_children
   FROM public.delivery_rows,
    LATERAL ( SELECT streams.last_period,
            streams.id,
            streams.fingerprint,
            streams.scope,
            streams.event_type,
            streams.endpoint_id,
            streams.status,
            streams.body_id,
            streams.format,
            streams.url,
            streams.host,
            streams.user_agent,
            streams.masked_headers,
            streams.endpoint_bundle,
            streams.type_bundle,
            streams.of_children
           FROM public.streams
          WHERE (streams.id = delivery_rows.stream)
         OFFSET 0) shared;
CREATE TABLE public.destinations (
    day bigint NOT NULL,
    succeeded_at bigint NOT NULL,
    dismissed_at bigint NOT NULL,
    died_at bigint NOT NULL,
    probed_at bigint NOT NULL,
    deaths bigint NOT NULL,
    probes bigint NOT NULL,
    check_at bigint,
    scope text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    host text NOT NULL COLLATE pg_catalog."C",
    replay_id text COLLATE pg_catalog."C"
)
WITH (fillfactor='50');
CREATE TABLE public.dictionaries (
    learned_at bigint NOT NULL,
    id integer NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.erasures (
    events bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.event_rows (
    period bigint NOT NULL,
    event_key bigint NOT NULL,
    digest bigint NOT NULL,
    created_at bigint NOT NULL,
    published_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    stamp bigint NOT NULL,
    sequence bigint NOT NULL,
    input bigint NOT NULL,
    stream integer NOT NULL,
    is_charge boolean NOT NULL,
    cancelled boolean DEFAULT false NOT NULL,
    erased boolean DEFAULT false NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    charge_code text COLLATE pg_catalog."C",
    order_code text COLLATE pg_catalog."C",
    endpoint_ids text NOT NULL,
    postback text,
    not_sent_reason text,
    charge_pointer text,
    too_old_scope text COLLATE pg_catalog."C",
    body bytea NOT NULL,
    variant bigint DEFAULT 0 NOT NULL,
    endpoint_bundle bigint,
    child text COLLATE pg_catalog."C",
    child_digest bigint,
    traceparent bytea
)
PARTITION BY LIST (period);
ALTER TABLE ONLY public.event_rows ALTER COLUMN body SET STORAGE EXTERNAL;
CREATE TABLE public.event_rows_1798848000000 (
    period bigint NOT NULL,
    event_key bigint NOT NULL,
    digest bigint NOT NULL,
    created_at bigint NOT NULL,
    published_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    stamp bigint NOT NULL,
    sequence bigint NOT NULL,
    input bigint NOT NULL,
    stream integer NOT NULL,
    is_charge boolean NOT NULL,
    cancelled boolean DEFAULT NULL NOT NULL,
    erased boolean DEFAULT NULL NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    charge_code text COLLATE pg_catalog."C",
    order_code text COLLATE pg_catalog."C",
    endpoint_ids text NOT NULL,
    postback text,
    not_sent_reason text,
    charge_pointer text,
    too_old_scope text COLLATE pg_catalog."C",
    body bytea NOT NULL,
    variant bigint DEFAULT NULL NOT NULL,
    endpoint_bundle bigint,
    child text COLLATE pg_catalog."C",
    child_digest bigint,
    traceparent bytea
);
ALTER TABLE ONLY public.event_rows_1798848000000 ALTER COLUMN body SET STORAGE EXTERNAL;
CREATE TABLE public.event_rows_1892160000000 (
    period bigint NOT NULL,
    event_key bigint NOT NULL,
    digest bigint NOT NULL,
    created_at bigint NOT NULL,
    published_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    stamp bigint NOT NULL,
    sequence bigint NOT NULL,
    input bigint NOT NULL,
    stream integer NOT NULL,
    is_charge boolean NOT NULL,
    cancelled boolean DEFAULT NULL NOT NULL,
    erased boolean DEFAULT NULL NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    charge_code text COLLATE pg_catalog."C",
    order_code text COLLATE pg_catalog."C",
    endpoint_ids text NOT NULL,
    postback text,
    not_sent_reason text,
    charge_pointer text,
    too_old_scope text COLLATE pg_catalog."C",
    body bytea NOT NULL,
    variant bigint DEFAULT NULL NOT NULL,
    endpoint_bundle bigint,
    child text COLLATE pg_catalog."C",
    child_digest bigint,
    traceparent bytea
);
ALTER TABLE ONLY public.event_rows_1892160000000 ALTER COLUMN body SET STORAGE EXTERNAL;
CREATE VIEW public.event_view AS
 SELECT event_rows.period,
    event_rows.event_key,
    event_rows.stream,
    shared.scope,
    event_rows.id,
    event_rows.digest,
    shared.event_type AS type,
    event_rows.created_at,
    event_rows.published_at,
    event_rows.accepted_at,
    event_rows.stamp,
    event_rows.sequence,
    event_rows.input,
    event_rows.is_charge,
    event_rows.cancelled,
    event_rows.erased,
    event_rows.charge_code,
    event_rows.order_code,
    string_to_array(event_rows.endpoint_ids, ' '::text) AS endpoint_ids,
    event_rows.postback,
    event_rows.not_sent_reason,
    event_rows.charge_pointer,
    event_rows.too_old_scope,
    event_rows.body,
    event_rows.variant,
    event_rows.endpoint_bundle,
    event_rows.child,
    event_rows.child_digest,
    (event_rows.child IS NOT NULL) AS of_children,
    event_rows.traceparent
   FROM public.event_rows,
    LATERAL ( SELECT streams.scope,
            streams.event_type
           FROM public.streams
          WHERE (streams.id = event_rows.stream)
         OFFSET 0) shared;
CREATE TABLE public.expiry (
    period_length bigint NOT NULL,
    charges_kept_before bigint DEFAULT 0 NOT NULL,
    charge_retention bigint DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY public.expiry REPLICA IDENTITY FULL;
CREATE TABLE public.migrations (
    name text NOT NULL
);
CREATE TABLE public.old_charges (
    created_at bigint NOT NULL,
    published_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    code text NOT NULL COLLATE pg_catalog."C",
    order_code text,
    postback text,
    body bytea NOT NULL,
    input bigint DEFAULT 0 NOT NULL,
    sequence bigint DEFAULT 0 NOT NULL,
    erased boolean DEFAULT false NOT NULL,
    charge_pointer text,
    event_id text COLLATE pg_catalog."C"
);
CREATE TABLE public.periods (
    ends_at bigint NOT NULL,
    closing boolean DEFAULT false NOT NULL
);
CREATE TABLE public.positions (
    topic text NOT NULL,
    partition integer NOT NULL,
    next_offset bigint NOT NULL
);
CREATE TABLE public.replay_counts (
    updated_at bigint NOT NULL,
    succeeded bigint NOT NULL,
    failed bigint NOT NULL,
    replay_id text NOT NULL COLLATE pg_catalog."C",
    unsent bigint DEFAULT 0 NOT NULL,
    endpoint_error text COLLATE pg_catalog."C"
);
CREATE TABLE public.replays (
    created_at bigint NOT NULL,
    revision bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL,
    fact text NOT NULL,
    final_before bigint
);
CREATE TABLE public.requests (
    accepted_at bigint NOT NULL,
    done boolean NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    code text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    replay_id text COLLATE pg_catalog."C",
    number integer,
    fact text,
    child text COLLATE pg_catalog."C",
    CONSTRAINT requests_check CHECK ((done OR (fact IS NOT NULL)))
);
ALTER TABLE public.streams ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.streams_id_seq
    START WITH 1
    INCREMENT BY 1
    MINVALUE -2147483648
    NO MAXVALUE
    CACHE 1
    CYCLE
);
CREATE TABLE public.sweeps (
    id text NOT NULL COLLATE pg_catalog."C",
    rules text NOT NULL
);
ALTER TABLE ONLY public.attempt_rows ATTACH PARTITION public.attempt_rows_1798848000000 FOR VALUES IN ('1798848000000');
ALTER TABLE ONLY public.attempt_rows ATTACH PARTITION public.attempt_rows_1892160000000 FOR VALUES IN ('1892160000000');
ALTER TABLE ONLY public.delivery_rows ATTACH PARTITION public.delivery_rows_1798848000000 FOR VALUES IN ('1798848000000');
ALTER TABLE ONLY public.delivery_rows ATTACH PARTITION public.delivery_rows_1892160000000 FOR VALUES IN ('1892160000000');
ALTER TABLE ONLY public.event_rows ATTACH PARTITION public.event_rows_1798848000000 FOR VALUES IN ('1798848000000');
ALTER TABLE ONLY public.event_rows ATTACH PARTITION public.event_rows_1892160000000 FOR VALUES IN ('1892160000000');
INSERT INTO public.activity VALUES (1798768800000, 1, 0, 1, 4, 1798771715219, NULL, 'test:loja_moved', '', NULL);
INSERT INTO public.activity VALUES (1798768800000, 2, 0, 2, 10, 1798771716263, NULL, 'test:loja_late', '', NULL);
INSERT INTO public.activity VALUES (1798768800000, 1, 1, 2, 5, 1798771720213, 1798771717880, 'live:loja_mailed', 'we_663f92d465b4421e55de63060', 'http_error');
INSERT INTO public.activity VALUES (1798768800000, 2, 2, 4, 11, 1798771724736, 1798771722611, 'test:loja_recovered', 'we_663f92d8c90e92175288299a8', 'http_error');
INSERT INTO public.activity VALUES (1798768800000, 1, 0, 1, 1, 1798771726003, NULL, 'test:market_3', 'we_663f92dbbefb57a47d5314e68', NULL);
INSERT INTO public.activity VALUES (1798768800000, 1, 1, 1, 4, 1798771730524, 1798771728071, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798768800000, 2, 0, 2, 2, 1798771730727, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798768800000, 4, 2, 6, 13, 1798771730524, 1798771731497, 'test:loja_7', 'we_663f92d1c714ca9cf45f0cd7b', 'http_error');
INSERT INTO public.arrivals VALUES (0, 1798771715192, 0, -3542780688872488133, 0, 'test:loja_moved', 'evt_moved');
INSERT INTO public.arrivals VALUES (2, 1798771715558, 1, -5057794014412756556, 0, 'test:loja_filtered', 'evt_filtered');
INSERT INTO public.arrivals VALUES (3, 1798771715668, 2, 8975521489526546487, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (4, 1798771715677, 3, 3380136511964082494, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (7, 1798771716222, 2, 8975521489526546487, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (8, 1798771716222, 3, 3380136511964082494, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (16, 1798771722603, 9, -2008931398394508566, 0, 'test:loja_recovered', 'evt_12c92fd31a91');
INSERT INTO public.arrivals VALUES (17, 1798771722603, 10, 2009188686310866118, 0, 'test:loja_recovered', 'evt_cad8580914dc');
INSERT INTO public.arrivals VALUES (20, 1798771722647, 11, -7770723859654033251, 0, 'test:loja_recovered', 'evt_399da1892479816b77c9e104');
INSERT INTO public.arrivals VALUES (28, 1798771725570, 12, -2896682393153424234, 0, 'test:market_3', 'evt_copied');
INSERT INTO public.arrivals VALUES (29, 1798771725576, 13, -2896682393864653009, 0, 'test:stall_1', 'evt_copied');
INSERT INTO public.arrivals VALUES (30, 1798771725576, 13, -1375134405328890928, 0, 'test:market_3', 'evt_copied');
INSERT INTO public.arrivals VALUES (32, 1798771725582, 14, -2896682395137766696, 0, 'test:stall_2', 'evt_copied');
INSERT INTO public.arrivals VALUES (33, 1798771725582, 14, 7192687474619124625, 0, 'test:market_3', 'evt_copied');
INSERT INTO public.arrivals VALUES (44, 1798771728065, 17, 9033005772753086874, 0, 'test:loja_7', 'evt_resent');
INSERT INTO public.arrivals VALUES (47, 1798771728106, 18, -7770723858662995788, 0, 'test:loja_7', 'evt_db1645f1a9d88feb5a862ccf');
INSERT INTO public.arrivals VALUES (49, 1798771728281, 20, 3606772424882629075, 0, 'test:loja_7', 'evt_replayed');
INSERT INTO public.arrivals VALUES (64, 1798771730520, 21, 297586961461962055, 0, 'test:loja_7', 'evt_postback');
INSERT INTO public.arrivals VALUES (67, 1798771730718, 22, 1854769663540561917, 0, 'test:loja_stopped', 'evt_cancelled');
INSERT INTO public.arrivals VALUES (68, 1798771730722, 23, 8894138765618076203, 0, 'test:loja_stopped', 'evt_erased');
INSERT INTO public.arrivals VALUES (75, 1798771731489, 24, 9007007326049310251, 0, 'test:loja_7', 'evt_waiting');
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -2486603551824744378, -3542780688872488133, 1798771715219, 1798771715192, NULL, 2, NULL, 200, 4, true, '\x1663f92d1e314ca80dbd6ac186', '\x205825e2afb8e967d787dc5863', 'evt_moved', NULL, 'http://127.0.0.1:34459', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 8975521489526546487, 1798771716263, 1798771716222, NULL, 6, NULL, 200, 3, true, '\x1663f92d2e1d5ae30fa929e560', '\x2044ed91c9deee861ef41e3286', 'evt_shared', NULL, 'http://127.0.0.1:34459', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 3380136511964082494, 1798771716263, 1798771716222, NULL, 7, NULL, 200, 7, true, '\x1663f92d2e29561868f0d4b259', '\x205b9d5af6db205bdaab3c07e6', 'evt_shared', NULL, 'http://127.0.0.1:34459', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -4657458519378556097, 2648045724077501331, 1798771717880, 1798771717873, NULL, 9, NULL, 500, 3, false, '\x1663f92d46c95c7bbc7fc43850', '\x2032d9facea8471e22bd338daa', 'evt_192c04a84bfe', NULL, NULL, NULL, 'http_error', '["answered",{"status":"500"},null]', '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -4979056883335492801, -1152297188685933780, 1798771720213, 1798771720208, NULL, 11, NULL, 200, 2, true, '\x1663f92d6a5ccdb7927620368a', '\x20854a8445ccb6b36bb3c65b23', 'evt_2952855b022c', NULL, NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 272863586726903778, 2009188686310866118, 1798771723777, 1798771722603, NULL, 15, 2, 200, 1, true, '\x1663f92da08d2aafb2d49711ce', '\x206806b38f8044aebad7991e18', 'evt_cad8580914dc', 'probe', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 272863586726903778, 2009188686310866118, 1798771722611, 1798771722603, NULL, 14, NULL, 503, 4, true, '\x1663f92d8efe5a3ad5192a3001', '\x206806b38f8044aebad7991e18', 'evt_cad8580914dc', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 5663335059440992226, -2008931398394508566, 1798771724736, 1798771722603, NULL, 15, 2, 200, 2, true, '\x1663f92daf44d5c55123d80d8d', '\x20f296868c8b188528e93c3d0e', 'evt_12c92fd31a91', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 5663335059440992226, -2008931398394508566, 1798771722611, 1798771722603, NULL, 14, NULL, 503, 4, true, '\x1663f92d8efd84e23899d2ef92', '\x20f296868c8b188528e93c3d0e', 'evt_12c92fd31a91', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -2896682393153424234, 1798771725573, 1798771725570, NULL, 20, NULL, NULL, NULL, false, '\x1663f92dbc1e8543082fa6cbac', '\x20a439a1000557a0be961081bf', 'evt_copied', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -1375134405328890928, 1798771725582, 1798771725576, NULL, 21, NULL, NULL, NULL, false, '\x1663f92dbc3f6948801e2904f7', '\x20187b044802b0b74f90e991a9', 'evt_copied', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, 'stall_1');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, 7192687474619124625, 1798771726003, 1798771725582, NULL, 22, 2, 200, 1, true, '\x1663f92dc2857ab751517167da', '\x208a0e694ca6ab7209ba115cc9', 'evt_copied', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, 'stall_2');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, 7192687474619124625, 1798771725585, 1798771725582, NULL, 21, NULL, NULL, NULL, true, '\x1663f92dbc4cb0781c7deae8a2', '\x208a0e694ca6ab7209ba115cc9', 'evt_copied', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, 'stall_2');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 9033005772753086874, 1798771728071, 1798771728065, NULL, 26, NULL, NULL, NULL, false, '\x1663f92de23c9d7c6e0e9737b1', '\x2014decde8ac918559f510b65a', 'evt_resent', NULL, 'http://a..b/', '', 'invalid_url', '["invalid_url",{},["url_host",{},null]]', NULL, NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -5926513407513546799, -6854306514863950884, 1798771729908, 1798771729873, NULL, 33, NULL, 200, 5, true, '\x1663f92dfdbb34345feabdf4d2', '\x207836a8cbb6baeee2ba5f1c90', 'evt_663f92dfdba77824ba997da07', 'ping', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 9033005772753086874, 1798771730128, 1798771728065, NULL, 34, 2, 200, 2, true, '\x1663f92e018a452db7edaef237', '\x20687534c35b2b0eecf98af272', 'evt_resent', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 9033005772753086874, 1798771728071, 1798771728065, 1798771729076, 27, NULL, 500, 1, true, '\x1663f92de24c2eba7451c2d0ad', '\x20687534c35b2b0eecf98af272', 'evt_resent', NULL, NULL, NULL, 'http_error', '["answered",{"status":"500"},null]', 'não deu', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772424882629075, 1798771730300, 1798771728281, NULL, 35, 2, 200, 1, true, '\x1663f92e041f201c94bf2d4eeb', '\x200623368e7579a661ba9c3e47', 'evt_replayed', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772424882629075, 1798771728287, 1798771728281, NULL, 30, NULL, NULL, NULL, true, '\x1663f92de5866798bcfba217a4', '\x200623368e7579a661ba9c3e47', 'evt_replayed', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 297586961461962055, 1798771730524, 1798771730520, NULL, 34, NULL, 200, 1, true, '\x1663f92e07aeb14a2d38374496', '\x205c73957f11582be6589cc8f2', 'evt_postback', NULL, NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 297586961461962055, 1798771730524, 1798771730520, NULL, 36, NULL, 200, 4, true, '\x1663f92e07b9f62b2b868f3dac', '\x204865daae8e1e30898ffa2723', 'evt_postback', NULL, 'http://127.0.0.1:34459/pix', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, 1854769663540561917, 1798771730722, 1798771730718, NULL, 38, NULL, 200, 1, true, '\x1663f92e0ab27569edf78ac3bc', '\x20d569ea10defda9799ae05faa', 'evt_cancelled', NULL, 'http://127.0.0.1:34459/pix', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, 8894138765618076203, 1798771730727, 1798771730722, NULL, 38, NULL, 200, 1, true, '\x1663f92e0ac608c4cc32c4a45c', '\x20e7bfedd29f3d2940d931d23a', 'evt_erased', NULL, 'http://127.0.0.1:34459', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, 9007007326049310251, 1798771731497, 1798771731489, 1798771732502, 27, NULL, 503, 3, false, '\x1663f92e1690405b74f55795c2', '\x2051e040a95dfc3a670933989d', 'evt_waiting', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL, NULL);
INSERT INTO public.audit VALUES (1798771714949, 'aud_663f92d19ffe9b676c10c761f', 'admin', NULL, 'account.create', 'loja_7', NULL, 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798771714949, 'aud_663f92d1a00086a3e45a28b07', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663f92d19f7f2ec949fabb78d', NULL);
INSERT INTO public.audit VALUES (1798771714949, 'aud_663f92d1a001172a144816441', 'admin', NULL, 'key.create', 'loja_7', 'test', 'key_663f92d19f8110d89bcd0673c', NULL);
INSERT INTO public.audit VALUES (1798771714969, 'aud_663f92d1a502924936ef01df9', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663f92d1a48f2013fed464956', NULL);
INSERT INTO public.audit VALUES (1798771714981, 'aud_663f92d1a8012caad1ebfd646', 'admin', NULL, 'key.revoke', 'loja_7', 'live', 'key_663f92d1a48f2013fed464956', NULL);
INSERT INTO public.audit VALUES (1798771714995, 'aud_663f92d1ab3c6a7df2a3c7fc0', 'admin', NULL, 'portal_link.create', 'loja_7', 'live', 'link_663f92d1ab3a0e8d7742443e9', NULL);
INSERT INTO public.audit VALUES (1798771715036, 'aud_663f92d1b56d9b2b9bc92b802', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663f92d1b4eb68fe9c1357214', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798771715048, 'aud_663f92d1b846ef69869644d6d', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663f92d1b7fd36f2e309ad47f', 'Ana (monitor)');
INSERT INTO public.audit VALUES (1798771715059, 'aud_663f92d1bb0bdc8598e4af239', 'admin', NULL, 'token.revoke', NULL, NULL, 'tok_663f92d1b4eb68fe9c1357214', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798771715070, 'aud_663f92d1bdb61b35b3c55c949', 'key_663f92d19f8110d89bcd0673c', 'key_663f92d19f8110d89bcd0673c', 'postback_secret.rotate', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798771715086, 'aud_663f92d1c18dcf2979c2e0a66', 'key_663f92d19f8110d89bcd0673c', 'key_663f92d19f8110d89bcd0673c', 'endpoint.create', 'loja_7', 'test', 'we_663f92d1c0e9092b8f8d4b561', NULL);
INSERT INTO public.audit VALUES (1798771715099, 'aud_663f92d1c4995250458a8f25e', 'key_663f92d19f8110d89bcd0673c', 'key_663f92d19f8110d89bcd0673c', 'endpoint.delete', 'loja_7', 'test', 'we_663f92d1c0e9092b8f8d4b561', NULL);
INSERT INTO public.audit VALUES (1798771715111, 'aud_663f92d1c796b86376ddcf9f5', 'key_663f92d19f8110d89bcd0673c', 'key_663f92d19f8110d89bcd0673c', 'endpoint.create', 'loja_7', 'test', 'we_663f92d1c714ca9cf45f0cd7b', NULL);
INSERT INTO public.audit VALUES (1798771715121, 'aud_663f92d1ca0f6065431409993', 'key_663f92d19f8110d89bcd0673c', 'key_663f92d19f8110d89bcd0673c', 'endpoint.rotate_secret', 'loja_7', 'test', 'we_663f92d1c714ca9cf45f0cd7b', NULL);
INSERT INTO public.audit VALUES (1798771715130, 'aud_663f92d1cc5ba2f3e93069236', 'admin', NULL, 'format.create', NULL, NULL, 'own', NULL);
INSERT INTO public.audit VALUES (1798771715137, 'aud_663f92d1ce0a2a2dfee3c0fd6', 'admin', NULL, 'account.create', 'loja_moved', NULL, 'loja_moved', NULL);
INSERT INTO public.audit VALUES (1798771715137, 'aud_663f92d1ce0b88cd2f81d8946', 'admin', NULL, 'key.create', 'loja_moved', 'live', 'key_663f92d1cdb7050cb44d665e9', NULL);
INSERT INTO public.audit VALUES (1798771715137, 'aud_663f92d1ce0bebb0c03760ca6', 'admin', NULL, 'key.create', 'loja_moved', 'test', 'key_663f92d1cdb7c593b75c3177d', NULL);
INSERT INTO public.audit VALUES (1798771715170, 'aud_663f92d1d6224b13cbc31672b', 'key_663f92d1cdb7c593b75c3177d', 'key_663f92d1cdb7c593b75c3177d', 'endpoint.create', 'loja_moved', 'test', 'we_663f92d1d414a80003a77452c', NULL);
INSERT INTO public.audit VALUES (1798771715489, 'aud_663f92d223d5a097b0e4b8d12', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.paid', NULL);
INSERT INTO public.audit VALUES (1798771715504, 'aud_663f92d227985f3c0d0ac9b8b', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798771715513, 'aud_663f92d229d695ac8e140a93b', 'admin', NULL, 'event_type.delete', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798771715523, 'aud_663f92d22c5418300a17dc559', 'admin', NULL, 'account.create', 'loja_filtered', NULL, 'loja_filtered', NULL);
INSERT INTO public.audit VALUES (1798771715523, 'aud_663f92d22c55c9a4984292f5b', 'admin', NULL, 'key.create', 'loja_filtered', 'live', 'key_663f92d22c10f5674f4994713', NULL);
INSERT INTO public.audit VALUES (1798771715523, 'aud_663f92d22c56481b36e3d1811', 'admin', NULL, 'key.create', 'loja_filtered', 'test', 'key_663f92d22c11c198f9a66d865', NULL);
INSERT INTO public.audit VALUES (1798771715543, 'aud_663f92d2313463b36517d9d71', 'key_663f92d22c11c198f9a66d865', 'key_663f92d22c11c198f9a66d865', 'endpoint.create', 'loja_filtered', 'test', 'we_663f92d22ea926bc5340561ae', NULL);
INSERT INTO public.audit VALUES (1798771715644, 'aud_663f92d249b2938b024a3c6b1', 'admin', NULL, 'account.create', 'loja_late', NULL, 'loja_late', NULL);
INSERT INTO public.audit VALUES (1798771715644, 'aud_663f92d249b41be4b1a80f8e7', 'admin', NULL, 'key.create', 'loja_late', 'live', 'key_663f92d2494470a51b7e7b190', NULL);
INSERT INTO public.audit VALUES (1798771715644, 'aud_663f92d249b48cde22d06d3bc', 'admin', NULL, 'key.create', 'loja_late', 'test', 'key_663f92d24945b23551af92057', NULL);
INSERT INTO public.audit VALUES (1798771715886, 'aud_663f92d284c3612f0864b7777', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'deliver_from');
INSERT INTO public.audit VALUES (1798771715886, 'aud_663f92d284c590cd82ca65b6b', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'send_missed');
INSERT INTO public.audit VALUES (1798771717845, 'aud_663f92d4631caa31cebee030c', 'admin', NULL, 'account.create', 'loja_mailed', NULL, 'loja_mailed', NULL);
INSERT INTO public.audit VALUES (1798771717845, 'aud_663f92d4631e671b38d35ed6f', 'admin', NULL, 'key.create', 'loja_mailed', 'live', 'key_663f92d4629a1b339be9ae471', NULL);
INSERT INTO public.audit VALUES (1798771717845, 'aud_663f92d4631eed0eed5edadf9', 'admin', NULL, 'key.create', 'loja_mailed', 'test', 'key_663f92d4629ae61e75a22aa0a', NULL);
INSERT INTO public.audit VALUES (1798771717857, 'aud_663f92d46611f84713634d6a9', 'key_663f92d4629a1b339be9ae471', 'key_663f92d4629a1b339be9ae471', 'endpoint.create', 'loja_mailed', 'live', 'we_663f92d465b4421e55de63060', NULL);
INSERT INTO public.audit VALUES (1798771722282, 'aud_663f92d89e665738dd50f8b9e', 'key_663f92d4629a1b339be9ae471', 'key_663f92d4629a1b339be9ae471', 'test_mail.send', 'loja_mailed', 'live', 'loja_mailed', NULL);
INSERT INTO public.audit VALUES (1798771722448, 'aud_663f92d8c6d9b2e7c5ddbe4fb', 'admin', NULL, 'account.create', 'loja_recovered', NULL, 'loja_recovered', NULL);
INSERT INTO public.audit VALUES (1798771722448, 'aud_663f92d8c6db4d424d7e15ed5', 'admin', NULL, 'key.create', 'loja_recovered', 'live', 'key_663f92d8c67187692c7ab0ea1', NULL);
INSERT INTO public.audit VALUES (1798771722448, 'aud_663f92d8c6dbaa0faae440a47', 'admin', NULL, 'key.create', 'loja_recovered', 'test', 'key_663f92d8c67302a7662b3e84e', NULL);
INSERT INTO public.audit VALUES (1798771722458, 'aud_663f92d8c96d390275bd5247d', 'key_663f92d8c67302a7662b3e84e', 'key_663f92d8c67302a7662b3e84e', 'endpoint.create', 'loja_recovered', 'test', 'we_663f92d8c90e92175288299a8', NULL);
INSERT INTO public.audit VALUES (1798771725536, 'aud_663f92dbb8cf35f1e04949301', 'admin', NULL, 'account.create', 'market_3', NULL, 'market_3', NULL);
INSERT INTO public.audit VALUES (1798771725536, 'aud_663f92dbb8d06416719949bc0', 'admin', NULL, 'key.create', 'market_3', 'live', 'key_663f92dbb88a5bf687e2fb8e9', NULL);
INSERT INTO public.audit VALUES (1798771725536, 'aud_663f92dbb8d0b111e7f267b70', 'admin', NULL, 'key.create', 'market_3', 'test', 'key_663f92dbb88ad3b1a6e6193f7', NULL);
INSERT INTO public.audit VALUES (1798771725541, 'aud_663f92dbba163502560e51649', 'admin', NULL, 'account.create', 'market_former', NULL, 'market_former', NULL);
INSERT INTO public.audit VALUES (1798771725541, 'aud_663f92dbba16fb134ba92a5f0', 'admin', NULL, 'key.create', 'market_former', 'live', 'key_663f92dbb9ed25941c6f53fa0', NULL);
INSERT INTO public.audit VALUES (1798771725541, 'aud_663f92dbba175128a863cbd77', 'admin', NULL, 'key.create', 'market_former', 'test', 'key_663f92dbb9ed9fe962ef511c7', NULL);
INSERT INTO public.audit VALUES (1798771725547, 'aud_663f92dbbb882af2c932e407b', 'admin', NULL, 'account.create', 'stall_1', NULL, 'stall_1', 'parent: null -> "market_3"');
INSERT INTO public.audit VALUES (1798771725547, 'aud_663f92dbbb8907ea0842cbde7', 'admin', NULL, 'key.create', 'stall_1', 'live', 'key_663f92dbbb539bc3dfe86abdb', NULL);
INSERT INTO public.audit VALUES (1798771725547, 'aud_663f92dbbb895865ca1752fa7', 'admin', NULL, 'key.create', 'stall_1', 'test', 'key_663f92dbbb53f7e0c955700df', NULL);
INSERT INTO public.audit VALUES (1798771725552, 'aud_663f92dbbcc5960e1be05525e', 'admin', NULL, 'account.create', 'stall_2', NULL, 'stall_2', 'parent: null -> "market_former"');
INSERT INTO public.audit VALUES (1798771725552, 'aud_663f92dbbcc67fa96ff95c43d', 'admin', NULL, 'key.create', 'stall_2', 'live', 'key_663f92dbbc9c08293ece32443', NULL);
INSERT INTO public.audit VALUES (1798771725552, 'aud_663f92dbbcc70b09139be1c51', 'admin', NULL, 'key.create', 'stall_2', 'test', 'key_663f92dbbc9c8bc86c9f0eabc', NULL);
INSERT INTO public.audit VALUES (1798771725557, 'aud_663f92dbbdf276407349980fa', 'admin', NULL, 'account.update', 'stall_2', NULL, 'stall_2', 'parent: "market_former" -> "market_3"');
INSERT INTO public.audit VALUES (1798771725562, 'aud_663f92dbbf3c6093cbd7a5cd9', 'key_663f92dbb88ad3b1a6e6193f7', 'key_663f92dbb88ad3b1a6e6193f7', 'endpoint.create', 'market_3', 'test', 'we_663f92dbbefb57a47d5314e68', NULL);
INSERT INTO public.audit VALUES (1798771725697, 'aud_663f92dbe0239c4ab450e9f9d', 'key_663f92dbb88ad3b1a6e6193f7', 'key_663f92dbb88ad3b1a6e6193f7', 'endpoint.update', 'market_3', 'test', 'we_663f92dbbefb57a47d5314e68', 'enabled');
INSERT INTO public.audit VALUES (1798771725712, 'aud_663f92dbe3acec309e3971b23', 'key_663f92dbb88ad3b1a6e6193f7', 'key_663f92dbb88ad3b1a6e6193f7', 'replay.create', 'market_3', 'test', 'rpl_663f92dbe175ace858d680921', NULL);
INSERT INTO public.audit VALUES (1798771726228, 'aud_663f92dc61cd891e1d12046f5', 'admin', NULL, 'erasure.create', 'stall_2', 'test', 'era_663f92dc61cb8f6e46017ec2c', NULL);
INSERT INTO public.audit VALUES (1798771726530, 'aud_663f92dcab94ee2cb8ab2fcbe', 'key_663f92dbb88a5bf687e2fb8e9', 'key_663f92dbb88a5bf687e2fb8e9', 'endpoint.create', 'market_3', 'live', 'we_663f92dcab2934a31fe879cde', NULL);
INSERT INTO public.audit VALUES (1798771728267, 'aud_663f92de5384de896d2703b4b', 'key_663f92d19f8110d89bcd0673c', 'key_663f92d19f8110d89bcd0673c', 'endpoint.update', 'loja_7', 'test', 'we_663f92d1c714ca9cf45f0cd7b', 'enabled');
INSERT INTO public.audit VALUES (1798771728474, 'aud_663f92de8621459c9e247c2aa', 'key_663f92d19f8110d89bcd0673c', 'key_663f92d19f8110d89bcd0673c', 'endpoint.update', 'loja_7', 'test', 'we_663f92d1c714ca9cf45f0cd7b', 'enabled');
INSERT INTO public.audit VALUES (1798771728546, 'aud_663f92de97a773510a8db9afe', 'key_663f92d19f8110d89bcd0673c', 'key_663f92d19f8110d89bcd0673c', 'replay.create', 'loja_7', 'test', 'rpl_663f92de94a8e45cb896af1e8', NULL);
INSERT INTO public.audit VALUES (1798771728568, 'aud_663f92de9d1a46e3789e31bd1', 'key_663f92d19f8110d89bcd0673c', 'key_663f92d19f8110d89bcd0673c', 'replay.cancel', 'loja_7', 'test', 'rpl_663f92de94a8e45cb896af1e8', NULL);
INSERT INTO public.audit VALUES (1798771729874, 'aud_663f92dfdbf6ead45326646d3', 'key_663f92d19f8110d89bcd0673c', 'key_663f92d19f8110d89bcd0673c', 'endpoint.ping', 'loja_7', 'test', 'we_663f92d1c714ca9cf45f0cd7b', 'att_663f92dfdbb34345feabdf4d2');
INSERT INTO public.audit VALUES (1798771730123, 'aud_663f92e018a793cb2de537cb4', 'key_663f92d19f8110d89bcd0673c', 'key_663f92d19f8110d89bcd0673c', 'delivery.resend', 'loja_7', 'test', 'hook_687534c35b2b0eecf98af272', 'att_663f92e018a452db7edaef237');
INSERT INTO public.audit VALUES (1798771730174, 'aud_663f92e02502a4fffd191f2de', 'key_663f92d19f8110d89bcd0673c', 'key_663f92d19f8110d89bcd0673c', 'replay.create', 'loja_7', 'test', 'rpl_663f92e02142e37919fd2587e', NULL);
INSERT INTO public.audit VALUES (1798771730701, 'aud_663f92e0a5bbb9361170672c9', 'admin', NULL, 'account.create', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798771730701, 'aud_663f92e0a5be1086f4c7536f7', 'admin', NULL, 'key.create', 'loja_stopped', 'live', 'key_663f92e0a5723441915956bca', NULL);
INSERT INTO public.audit VALUES (1798771730701, 'aud_663f92e0a5bea987aa17794e5', 'admin', NULL, 'key.create', 'loja_stopped', 'test', 'key_663f92e0a5733c41a4a0927db', NULL);
INSERT INTO public.audit VALUES (1798771730710, 'aud_663f92e0a7f72eb4e5d36983c', 'admin', NULL, 'account.create', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798771730710, 'aud_663f92e0a7f85f166d16d19c9', 'admin', NULL, 'key.create', 'loja_closed', 'live', 'key_663f92e0a7c5c6af36e6bac8d', NULL);
INSERT INTO public.audit VALUES (1798771730710, 'aud_663f92e0a7f8c0f6907e3ea4b', 'admin', NULL, 'key.create', 'loja_closed', 'test', 'key_663f92e0a7c6450a497886714', NULL);
INSERT INTO public.audit VALUES (1798771730912, 'aud_663f92e0d93347b9275dcce20', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663f92e0d931a165f39067365', NULL);
INSERT INTO public.audit VALUES (1798771730926, 'aud_663f92e0dcd0d03ab26d0bc41', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663f92e0dafb7a41e94d9ce31', NULL);
INSERT INTO public.audit VALUES (1798771730933, 'aud_663f92e0de5fcdf0702675916', 'admin', NULL, 'erasure.create', 'loja_stopped', 'test', 'era_663f92e0de5e40be0c03aae1f', NULL);
INSERT INTO public.audit VALUES (1798771730965, 'aud_663f92e0e651c8220b4fa4666', 'admin', NULL, 'replay.create', 'loja_stopped', 'live', 'rpl_663f92e0e36f5c6e22f36f85f', NULL);
INSERT INTO public.audit VALUES (1798771731314, 'aud_663f92e13b6e0d8c9410a51f4', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663f92e13b65fceb84200fb7c', NULL);
INSERT INTO public.audit VALUES (1798771731322, 'aud_663f92e13d79c9e39c448df16', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663f92e13d75b5b32cdef9ea4', NULL);
INSERT INTO public.audit VALUES (1798771731330, 'aud_663f92e13f663837c4b773d58', 'admin', NULL, 'pause.end', 'loja_stopped', NULL, 'pau_663f92e13b65fceb84200fb7c', NULL);
INSERT INTO public.audit VALUES (1798771731338, 'aud_663f92e1416507c16bbba4375', 'admin', NULL, 'account.suspend', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798771731338, 'aud_663f92e141664000e5db84e6e', 'admin', NULL, 'account.update', 'loja_stopped', NULL, 'loja_stopped', 'name');
INSERT INTO public.audit VALUES (1798771731346, 'aud_663f92e1435d43aa747bd392f', 'admin', NULL, 'account.close', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798771731492, 'aud_663f92e166cea8a81d8f64033', 'key_663f92d19f7f2ec949fabb78d', 'key_663f92d19f7f2ec949fabb78d', 'endpoint.create', 'loja_7', 'live', 'we_663f92e165c2f813c08b95105', NULL);
INSERT INTO public.audit VALUES (1798771734007, 'aud_663f92e3ccddf6346a212d5b9', 'key_663f92d19f8110d89bcd0673c', 'key_663f92d19f8110d89bcd0673c', 'postback_secret.read', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.conflicts VALUES (1798771715677, 3380136509747055962, 'test:loja_late', 'evt_shared', 'shared_id', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.conflicts VALUES (1798771715685, 3380136509747055962, 'test:loja_late', 'evt_shared', 'other_data', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, -3542780688872488133, 1798771715180, 1798771715180, 1798771715192, 1798771715219, NULL, NULL, NULL, 2, 1, NULL, 200, true, '\x205825e2afb8e967d787dc5863', '\x1663f92d1e314ca80dbd6ac186', 'evt_moved', NULL, 'http://127.0.0.1:34459', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, 8975521489526546487, 1798771715654, 1798771715654, 1798771716222, 1798771716263, NULL, NULL, NULL, 6, 1, NULL, 200, true, '\x2044ed91c9deee861ef41e3286', '\x1663f92d2e1d5ae30fa929e560', 'evt_shared', NULL, 'http://127.0.0.1:34459', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, 3380136511964082494, 1798771715665, 1798771715665, 1798771716222, 1798771716263, NULL, NULL, NULL, 7, 1, NULL, 200, true, '\x205b9d5af6db205bdaab3c07e6', '\x1663f92d2e29561868f0d4b259', 'evt_shared', NULL, 'http://127.0.0.1:34459', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, 2648045724077501331, 1798771717866, 1798771717866, 1798771717873, 1798771717880, NULL, 1798771717880, NULL, 9, 1, NULL, 500, false, '\x2032d9facea8471e22bd338daa', '\x1663f92d46c95c7bbc7fc43850', 'evt_192c04a84bfe', NULL, NULL, 'http_error', 'live:loja_mailed', 'we_663f92d465b4421e55de63060', NULL, NULL, '', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -1152297188685933780, 1798771720202, 1798771720202, 1798771720208, 1798771720213, NULL, NULL, NULL, 11, 1, NULL, 200, true, '\x20854a8445ccb6b36bb3c65b23', '\x1663f92d6a5ccdb7927620368a', 'evt_2952855b022c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 2009188686310866118, 1772820000000, 1798771722592, 1798771722603, 1798771723777, NULL, 1798771722611, NULL, 15, 2, 2, 200, true, '\x206806b38f8044aebad7991e18', '\x1663f92da08d2aafb2d49711ce', 'evt_cad8580914dc', NULL, NULL, NULL, 'test:loja_recovered', 'we_663f92d8c90e92175288299a8', NULL, NULL, '', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -2008931398394508566, 1772820001000, 1798771722592, 1798771722603, 1798771724736, NULL, 1798771722611, NULL, 15, 2, 2, 200, true, '\x20f296868c8b188528e93c3d0e', '\x1663f92daf44d5c55123d80d8d', 'evt_12c92fd31a91', 'rpl_663f92da87845d360b8389727', NULL, NULL, 'test:loja_recovered', 'we_663f92d8c90e92175288299a8', NULL, NULL, '', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -2896682393153424234, 1798771725566, 1798771725566, 1798771725570, 1798771725573, NULL, 1798771725573, NULL, 20, 1, NULL, NULL, false, '\x20a439a1000557a0be961081bf', '\x1663f92dbc1e8543082fa6cbac', 'evt_copied', NULL, NULL, 'endpoint_disabled', 'test:market_3', 'we_663f92dbbefb57a47d5314e68', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -1375134405328890928, 1798771725569, 1798771725569, 1798771725576, 1798771725582, NULL, 1798771725582, NULL, 21, 1, NULL, NULL, false, '\x20187b044802b0b74f90e991a9', '\x1663f92dbc3f6948801e2904f7', 'evt_copied', NULL, NULL, 'endpoint_disabled', 'test:market_3', 'we_663f92dbbefb57a47d5314e68', NULL, NULL, NULL, 'stall_1');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 7192687474619124625, 1798771725571, 1798771725571, 1798771725582, 1798771726003, NULL, 1798771725585, NULL, 22, 2, 2, 200, true, '\x208a0e694ca6ab7209ba115cc9', '\x1663f92dc2857ab751517167da', 'evt_copied', 'rpl_663f92dbe175ace858d680921', NULL, NULL, 'test:market_3', 'we_663f92dbbefb57a47d5314e68', NULL, NULL, NULL, 'stall_2');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 9033005772753086874, 1798771728059, 1798771728059, 1798771728065, 1798771728071, NULL, 1798771728071, NULL, 26, 1, NULL, NULL, false, '\x2014decde8ac918559f510b65a', '\x1663f92de23c9d7c6e0e9737b1', 'evt_resent', NULL, 'http://a..b/', 'invalid_url', 'test:loja_7', '', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -6854306514863950884, 1798771729873, 1798771729873, 1798771729873, 1798771729908, NULL, NULL, NULL, 33, 1, NULL, 200, true, '\x207836a8cbb6baeee2ba5f1c90', '\x1663f92dfdbb34345feabdf4d2', 'evt_663f92dfdba77824ba997da07', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 9033005772753086874, 1798771728059, 1798771728059, 1798771728065, 1798771730128, 1798771728071, NULL, 1798771729076, 34, 2, 2, 200, true, '\x20687534c35b2b0eecf98af272', '\x1663f92e018a452db7edaef237', 'evt_resent', NULL, NULL, NULL, 'test:loja_7', 'we_663f92d1c714ca9cf45f0cd7b', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3606772424882629075, 1798771728277, 1798771728277, 1798771728281, 1798771730300, NULL, 1798771728287, NULL, 35, 2, 2, 200, true, '\x200623368e7579a661ba9c3e47', '\x1663f92e041f201c94bf2d4eeb', 'evt_replayed', 'rpl_663f92e02142e37919fd2587e', NULL, NULL, 'test:loja_7', 'we_663f92d1c714ca9cf45f0cd7b', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 297586961461962055, 1798771730516, 1798771730516, 1798771730520, 1798771730524, NULL, NULL, NULL, 34, 1, NULL, 200, true, '\x205c73957f11582be6589cc8f2', '\x1663f92e07aeb14a2d38374496', 'evt_postback', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 297586961461962055, 1798771730516, 1798771730516, 1798771730520, 1798771730524, NULL, NULL, NULL, 36, 1, NULL, 200, true, '\x204865daae8e1e30898ffa2723', '\x1663f92e07b9f62b2b868f3dac', 'evt_postback', NULL, 'http://127.0.0.1:34459/pix', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 1854769663540561917, 1798771730714, 1798771730714, 1798771730718, 1798771730722, NULL, NULL, NULL, 38, 1, NULL, 200, true, '\x20d569ea10defda9799ae05faa', '\x1663f92e0ab27569edf78ac3bc', 'evt_cancelled', NULL, 'http://127.0.0.1:34459/pix', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 8894138765618076203, 1798771730717, 1798771730717, 1798771730722, 1798771730727, NULL, NULL, NULL, 38, 1, NULL, 200, true, '\x20e7bfedd29f3d2940d931d23a', '\x1663f92e0ac608c4cc32c4a45c', 'evt_erased', NULL, 'http://127.0.0.1:34459', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 9007007326049310251, 1798771731482, 1798771731482, 1798771731489, 1798771731497, 1798771731497, NULL, 1798771732502, 27, 1, NULL, 503, false, '\x2051e040a95dfc3a670933989d', '\x1663f92e1690405b74f55795c2', 'evt_waiting', NULL, NULL, 'http_error', 'test:loja_7', 'we_663f92d1c714ca9cf45f0cd7b', NULL, NULL, NULL, NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798771715219, 1798771715219, 0, 0, 0, 0, NULL, 'test:loja_moved', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798771716263, 1798771716263, 0, 0, 0, 0, NULL, 'test:loja_late', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798771720213, 1798771720213, 1798771717880, 0, 1, 0, NULL, 'live:loja_mailed', 'we_663f92d465b4421e55de63060', '', NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798771724736, 0, 1798771722611, 1798771723767, 2, 0, NULL, 'test:loja_recovered', 'we_663f92d8c90e92175288299a8', '', 'rpl_663f92da87845d360b8389727');
INSERT INTO public.destinations VALUES (1798848000000, 1798771726003, 1798771726003, 0, 0, 0, 0, NULL, 'test:market_3', 'we_663f92dbbefb57a47d5314e68', '', NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798771730524, 1798771730524, 0, 0, 0, 0, NULL, 'test:loja_7', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798771730524, 1798771730524, 0, 0, 0, 0, NULL, 'test:loja_7', 'we_663f92d1c714ca9cf45f0cd7b', '', NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798771730727, 1798771730727, 0, 0, 0, 0, NULL, 'test:loja_stopped', '', '127.0.0.1', NULL);
INSERT INTO public.erasures VALUES (1, 'era_663f92dc61cb8f6e46017ec2c');
INSERT INTO public.erasures VALUES (1, 'era_ec62808e75ccb0b458d14744');
INSERT INTO public.erasures VALUES (1, 'era_663f92e0de5e40be0c03aae1f');
INSERT INTO public.erasures VALUES (1, 'era_e4d332b60f9ce7e3e96808be');
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -2486603551824744378, -3542780688872488133, 1798771715180, 1798771715180, 1798771715192, 11, 0, 1997118483, 1, true, false, false, 'evt_moved', 'ch_f758ccd19d80', NULL, '', '{"shown":"http://127.0.0.1:34459"}', NULL, NULL, NULL, '\x28b52ffd20bd950400f2c91f1e60b5ce01488b2c5693ea1e7514d98441982431c4cd16b5e3ef664a1405715555b524712bdf8e141bfdfaca47526b475feced6de216c277200665815f8bca6beb9e9dd09e2b8e403e411a6de01ae11a8118cd78be55596e65089ebd23ee8dcdd997d1a7e003a40b7c9e9f803e7b3bdc90010af1eccb536c949ef8f9654e050500db317c60e3da190a0ac285d71c03', -3542780690426992638, NULL, NULL, NULL, '\x004b4b4b4b4b4b4b4b4b4b4b4b4b4b4b4b0f0f0f0f0f0f0f0f01');
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -1219045598779943532, -5057794014412756556, 1798771715551, 1798771715551, 1798771715558, 13, 1, 1997118483, 3, true, false, false, 'evt_filtered', 'ch_4a10f6cd2086', NULL, '', NULL, 'filtered', NULL, NULL, '\x28b52ffd20c0ad0400620a211f50656c0e0825b3561865d2a051684b358fa86a24ec3054526fc1a79199093dd775a5a238a66fa88a9e3d3bd353556f5367ed48922f428449b7c6d2c03366e9b737bebde08ea338049a18fa92e09270490c5ebeeb7b97c8bd3cc1b737c57d3dc7e8797b74562af8306d03af6769a0dfde1037640043f4f6c8137780c32c2dc0d747e7560400db31dc60e3b033d461af9907', -5057794014515184675, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -1940121936201910054, 600072628229307254, 1798771715678, 1798771715678, 1798771715696, 14, 5, 1997118483, 5, true, false, false, 'evt_cb8dbc9e37c32c1e97a2f144', 'ch_7add6541c8ac', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20d005050062cb231f6087da06a86a90807aeb56c419916b03109324c276f9b18d32b1b3341806e34dd3a4f7d4c1f7c2b128f2e707cf383a9bf941d774aa58c1b09b2d41e8cf79e0b3738f0ee09a815040d0315ce9a0d240a5415b691ddf992c7772438fde0cf7f1bc8be2e89b480681051a89d0e39951d047ef05b7f280b21c9d3115b0b23d56ba106d083f55d6299a34011fbf893f020400db31dc62e3b033d4e1ba941e', 600072629095973809, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 8975521489526546487, 1798771715654, 1798771715654, 1798771716222, 15, 2, 1997118483, 4, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:34459"}', NULL, NULL, NULL, '\x28b52ffd20a1f5030012c81a1d606b75b61d23a8597520a28c1027600d0321117f659f6d814806815801cff328a46f6601973dca2bf6da1172f4dbeb9e2f244a0051003a487425824a874a8760a5757d2f7bbe1beeebd9c1a5976343f810f7b5eb59d1e8e79be16e9c30c0e71dc77d0d6b065fef1077020500071b026a28e5ce5431d586294c3c', 8975521490587867628, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 3380136511964082494, 1798771715665, 1798771715665, 1798771716222, 15, 3, 1997118483, 5, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:34459"}', NULL, NULL, NULL, '\x28b52ffd209eed0300a2c81b1c6089dba00c5df4637f6f54a465fea728b8b899cd10cf269304827038d3343195ef26e1307a85674e79574aca6beb1e5f4092e440003908645b04b60cb60c415bedf956b7dccad03bbe23eee7791de6f85df439f800a9f29ee767d1c777c3fd1861708e5f8654895c2bf8f95d2e050300041b829da18c794d3c', 3380136509747055962, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -4657458519378556097, 2648045724077501331, 1798771717866, 1798771717866, 1798771717873, 17, 6, 1997118483, 8, true, false, false, 'evt_192c04a84bfe', 'ch_4b213bc02525', NULL, 'we_663f92d465b4421e55de63060', NULL, NULL, NULL, NULL, '\x28b52ffd20c4cd0400a20a221f504736078a525b2b8cc7cd180b6dade632667609058290c83f701a9919d30355553545714bdf0f0539fbf5a59fa8de9ebed88d67bc2663e15e840b23bf5641bfbdf3ec00c7911048a109d4d706ae0dae0dc86beffade65722f4bf2ec4c6808aee70939679fcd46040b48cbc8eb392ae8b3f7c32d79204267e7800893854d3ec52d4de0eb67f3420400db315c61e3b033d4c15f930c', 2648045722546152841, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, 2435994738740103999, -7770723856969773513, 1798771717885, 1798771717976, 1798771717980, 17, 7, 2710550882, 10, false, false, false, 'evt_00c248c477bbbd464ec47d49', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd60ac001d0900e6943e205049ab03618a51abf939183a3ec697ccadd864a6b5efbe6dbbbb07273333a1063400350035004b0f6ebe91172e544e28075ec38052836485bff3b2d0376f04eec90592de1c59dbd6e475ac9552b6b6a65b699e033bc17f5fe58a2b5362d4968b3c63826c52d08052c3bc42f11e3beecd0798734653cfad978e003a00e800b474d2df3bc2e58e5ce7cd39a11cfece010a5d16816fbe4a5c0c26a8d1303991cbc575664210ec049b1fe6d49a499b52b6c99079ac4d48a28e037647d8cb0177c79bc7b84ea98bc5e295d6cab0d25af9e61c0611091d1b7183de118a35443d641ce3182da18080b7741bfe7ea809373fc751072f638cd25a92b1420d004364046ee3bf66bba461375fc9894d5e822ae074d88d360e4ebb6589e1c43854e4ba5419', -7770723856015209502, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -4979056883335492801, -1152297188685933780, 1798771720202, 1798771720202, 1798771720208, 17, 8, 1997118483, 8, true, false, false, 'evt_2952855b022c', 'ch_fe48c7b28346', NULL, 'we_663f92d465b4421e55de63060', NULL, NULL, NULL, NULL, '\x28b52ffd20c4d50400a24a222040676a1b93d78c88ff2fd6ac6adb957381748c59d06123c9f1854b3a8e611810d334a1a21c4adfd0217af6ea4a6f38f4b6e16a1d80115a32896b8c0796c65da9847e7bdfd70512d340a68d6962c081c581459298d7f72e8f7bb9e0bece08c7e07a7ed1f3f5e7ac643041611b773d4b07fdf586b81d1730d1d75d263208d212517269045fff9c27020400db315c61e3b033d4c15f930c', -1152297188259559040, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 5663335059440992226, -2008931398394508566, 1772820001000, 1798771722592, 1798771722603, 19, 9, 1997118483, 12, true, false, false, 'evt_12c92fd31a91', 'ch_18b7b735b257', NULL, 'we_663f92d8c90e92175288299a8', NULL, NULL, NULL, NULL, '\x28b52ffd20c4b50400a24a211e60479d0341b111b15c35431c23b415e0314962d07cd72745dbcd94280ae2d334a5734ce9db213ccd5e5de925426f4b57eb88d19e51200f7909531678a50afaed8d5f07c84c82a5666ac206470e450e47cb767daf12b99723f8f596b8afe7f8345f8fcc42040b44bbc0eb192ae8afb7c30d79e03d5f676e5911039a838d294dc0d747e6850400db315c61e3b033d4c15f930c', -2008931399795041797, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 272863586726903778, 2009188686310866118, 1772820000000, 1798771722592, 1798771722603, 19, 10, 1997118483, 12, true, false, false, 'evt_cad8580914dc', 'ch_39e78994ad38', NULL, 'we_663f92d8c90e92175288299a8', NULL, NULL, NULL, NULL, '\x28b52ffd20c4ad0400a20a211e5047a60d4831d10a0b6e78a510bd7319335b6d82be922e9bc5534555553d5555a173c5cab7333d8d7e7de5a5a9b5a52ff676ac22ce3502bb4359ded7a2f2daba67074044023111b3158504870387c440e3f95665b995a377f696b89fe77d9ab32fa310c102912eef79860afaeced703f1e0878cefe16291cb6415b7d4a13f0f3cb9c0a0400db315c61e3b033d4c15f930c', 2009188688720141221, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 6943008534342598626, -7770723859654033251, 1798771722617, 1798771722643, 1798771722647, 19, 11, 2710550882, 13, false, false, false, 'evt_399da1892479816b77c9e104', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd60ac001d0900f6943e214069ac0371ce5882601c330aa82fa40aea184781a92cf09fd20ce30a19c3300c0835003400340051161c3d3e8e2e6172c221e0681ca46c1646783b3f097df436e0863cb0c8a31f49f142455912c5563974997a7177b94ef0dba37345cb4c11c6d4c2204b58b2cab883940dbc42d1fefac5a307282a31f468ec689a00542aa8545034e9dbfbb9c8fd78c2a33782fbed1c8e7ca2011f3d3aef315860be06aa7d6a454617aa729d60745d8635eeb2a57cb0c8308bbacc4a12d7fd5c3f05dcfd8ece292eb8028bc5e253cec96eca39f96825c4210efa35e248b5239064e9d194918c6428aa0c86f674376f27980747676f5719534451ba9c1632420d004364046ee343cd364c43c1be12169b0c0455d6e9001b6d1c9c76cb12c38971a8c875a932', -7770723856015209502, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -2896682393153424234, 1798771725566, 1798771725566, 1798771725570, 25, 12, 1997118483, 16, true, false, false, 'evt_copied', 'ch_1', 'or_1', 'we_663f92dbbefb57a47d5314e68', NULL, NULL, NULL, NULL, '\x28b52ffd20919d0300d247191b7069db26e3fba554a21cbcd232faab0a3718f6b9896cf9e9ff1f6ecff33c2d86dd309cbcb6eef18365511025c940920a09123a123a000aa9e75bd7722b37ecf84e703fcfeb0ec76fd38770a151863dcf6fd1c737829bb181e08e5f6ecfb1d50a7e7edb9d0300041b829da18c794d3c', -2896682393903823896, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730483381603, -2896682393864653009, 1798771725569, 1798771725569, 1798771725576, 25, 13, 1997118483, 17, true, false, false, 'evt_copied', 'ch_1', 'or_1', '', NULL, 'no_endpoint', NULL, NULL, '\x28b52ffd2091ad0300d2c7191c606bdbb603f15cb6b4f1455dda3d04f16a99f0da74761a0910046205cff33c2d86fd389cbcb6eef1850160491625054a2a44480849080928a49e6f5dcbaddcb0e37bc1fd3caf4b1cbf4d5fc2874619f63cbf461fdf0a6ec608833b7eb93dc75633f8f96d77020300041b829da18c794d3c', -2896682393903823896, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -1375134405328890928, 1798771725569, 1798771725569, 1798771725576, 25, 13, 1997118483, 18, false, false, false, 'evt_copied', 'ch_1', 'or_1', 'we_663f92dbbefb57a47d5314e68', NULL, NULL, NULL, NULL, '\x7b7d', -1375134402628172156, NULL, 'stall_1', -2896682393864653009, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730472612927, -2896682395137766696, 1798771725571, 1798771725571, 1798771725582, 25, 14, 1997118483, 19, true, false, true, 'evt_copied', 'ch_1', 'or_1', '', NULL, 'no_endpoint', NULL, NULL, '\x7b226964223a226576745f636f70696564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032372d30312d30315430323a34383a34352e3537315a222c2264617461223a7b7d7d', -2896682393903823896, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, 7192687474619124625, 1798771725571, 1798771725571, 1798771725582, 25, 14, 1997118483, 18, false, false, true, 'evt_copied', 'ch_1', 'or_1', 'we_663f92dbbefb57a47d5314e68', NULL, NULL, NULL, NULL, '\x7b7d', 7192687474197525691, NULL, 'stall_2', -2896682395137766696, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 14300784206242144, -3571502684218809851, 1798771726538, 1798771726538, 1798771726543, 27, 15, 1997118483, 23, true, false, false, 'evt_held_copy', 'ch_held', NULL, '', NULL, 'no_endpoint', NULL, NULL, '\x28b52ffd2097dd030032481b1e6035d601b0adc0775b5750bc2284381015452c801a0a5db60d180500702ecff37c1fb7d5d88bc2c96beb1edda00404c720492549950a48329064105452cfb7aee5565ed8d19971ef795e0870f4751a0f462cdad8f31c9b3e7a0770334e1ce0d19b08d9dac76d35c3cfafbb130300071b829da14c7ccd3c', -3571502683398383348, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 14300784198385011, -247689319558425218, 1798771726538, 1798771726538, 1798771726543, 27, 15, 1997118483, 24, false, false, false, 'evt_held_copy', 'ch_held', NULL, 'we_663f92dcab2934a31fe879cde', NULL, NULL, NULL, NULL, '\x7b7d', -247689319869364245, NULL, 'stall_1', -3571502684218809851, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 9033005772753086874, 1798771728059, 1798771728059, 1798771728065, 27, 17, 1997118483, 25, true, false, false, 'evt_resent', 'ch_dd27ec25ff4f', 'or_5', 'we_663f92d1c714ca9cf45f0cd7b', '{"shown":"http://a..b/","flaw":"url_host"}', NULL, NULL, NULL, '\x28b52ffd20be8d0400e2891f1e60259b0348e968f568af627413b9c999213a0aa44f2d768fdd4c89a2200e5555b524712bdfcf0439faf5958f536bc72ff6a55816e3413edeaec2c0af45e5b575cf2e488c4620452245be16706d706d385e7bcfb72acbad2cc1b377e47e9e1772cebe8d4604132465e0f31c0574432e0ca0b3f7c39125a501f8f96d4e050500db319c60e3a43394a339d6bce618', 9033005775553380243, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -6609319360595972143, -7770723858662995788, 1798771728072, 1798771728101, 1798771728106, 27, 18, 2710550882, 28, false, false, false, 'evt_db1645f1a9d88feb5a862ccf', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd6084007d0800f692392050679d0381b50639393d5efcb226dae485d355d5f278bf95968a061f5555610d30002e003100bcb06072f540bc85414a876182bfb354d05fef883bf20023bfdec4e810450f861b45d9455b731848631676c57fdfe788468306299d7804e25d5bf7eb012e6185623cc5788e013436686c9038e6fede0a975b79c6aff7c4fd775e79f8fa6a02539d38f1845df17a639242b230632426bbc482e3754b534010d8adb0a50377ebd7f54018d68e66390ea52d5115dec81b8944e2d0a4e03e9056d1f3f729e7643851ad3d7db5f789c0148512084fea76fe0e4dea0b82a8e891d246fcf57d542a380d00580760b4f159983d64cdc735797786b5be614e07d868e3e0b45b96184e8c4345ae4b9501', -7770723856015209502, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -1846508393971273775, 142056868818561992, 1798771728260, 1798771728260, 1798771728265, 27, 19, 1997118483, 25, true, false, false, 'evt_silent', 'ch_135a7fe74fdc', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20be9d0400e209201f60b5ce0148e930355dab113ebeec260cc22489219ba9aeeef17733258a82385555b524714bdfcf0439fbf5a59f536fcf2ff6281778f072ac20e014267e2d4abfbdf2ec85367806021581fa1ac1b5c2b5e278ed5ddfab48ee65299ebd27f7f52c21e7ecb2d9c8e083b44cbc9ea380eec8080374f67e38d14ca501f87ad99c0a0500db319c60e3a43394a339d6bce618', 142056868106944371, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772424882629075, 1798771728277, 1798771728277, 1798771728281, 28, 20, 1997118483, 29, true, false, false, 'evt_replayed', 'ch_9', NULL, 'we_663f92d1c714ca9cf45f0cd7b', NULL, NULL, NULL, NULL, '\x28b52ffd20a72d040032c91d1e60b5ce01b04148d6fb1b6a83317209611026490c92da423c122887240970d334b58235955ee66916b55a1624cab352525a57a19709c7e10ac448c448c7068d118d118763cee9d5047ef5f1797907be4e1f360b641ec363f14354e5397d275a2f2f73e84eef7b40a1f1327ca402ce63b2d09d8600960203000a1ba2d75070dba5a0', 3606772428138108247, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -5926513407513546799, -6854306514863950884, 1798771729873, 1798771729873, 1798771729873, 29, 0, 0, 31, false, false, false, 'evt_663f92dfdba77824ba997da07', NULL, NULL, 'we_663f92d1c714ca9cf45f0cd7b', NULL, NULL, NULL, NULL, '\x28b52ffd20e385050082cc272150699c03a59aa688f793a89d36d95d5e37372ba90a69c1a026229acd35999909355114dd215a43741dea5047b2a5300c4337eee1a04ff7c0f5050b84a72f099f62108d796e5f5bf9162b281d1be781910f41faed854f0f4032395cd3a42953004b1996322453ecfa5e05722f2fded3fb80fb7a868ec1d30562f35ccfcf423fbd23f76382c5797aaa85e9dc2e8d2599bb400632c7208984d2097c3d6c0e05040017238cb1eb1118ea945d4a0f', -6854306514983141663, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 297586961461962055, 1798771730516, 1798771730516, 1798771730520, 29, 21, 1997118483, 25, true, false, false, 'evt_postback', 'ch_f8588094787c', NULL, 'we_663f92d1c714ca9cf45f0cd7b', '{"shown":"http://127.0.0.1:34459/pix"}', NULL, NULL, NULL, '\x28b52ffd20c0ad0400620a211f60b5ce0148e930359b501333adb25d2184491243bc96ebef2f1a392449800355553545714bdfd0249ffdfad2cfa9b7e7173b4c5e7228ed3de41196067e2d4abfbdf1ec8380438a86e83bd46802d708d788c468c6f5bd4be45e96e0d97b725fcf513e678fce460517a46de0f51c05f4d91be2866c60e4d90f70999e325a1a80af8fcea90400db31dc60e3b033d461af9907', 297586961265443875, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, 1854769663540561917, 1798771730714, 1798771730714, 1798771730718, 31, 22, 1997118483, 37, true, true, false, 'evt_cancelled', 'ch_3ab1719ed403', 'evt_cancelled', '', '{"shown":"http://127.0.0.1:34459/pix"}', NULL, NULL, NULL, '\x28b52ffd20c1a5040072ca201e6025d30648e9542d82a8ad5129aa4d86e828485ea410516f174e1245411cd775619238966fa88a1e3d3bcb53556b5367ed061ecb8943dca286c2bc3366e5b575df5e381c42a020074716487038381c90028be75b95e5569ededb9be27e9e377adebe8d4a04034ccabce7591ae8b737c4fd386089debeec38fc207d4a0bf0f3dbdc0a0400db31fc60e3b033d489af9907', 1854769665080163140, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, 8894138765618076203, 1798771730717, 1798771730717, 1798771730722, 31, 23, 1997118483, 37, true, false, true, 'evt_erased', 'ch_b25902a15ee8', 'evt_erased', '', '{"shown":"http://127.0.0.1:34459"}', NULL, NULL, NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032372d30312d30315430323a34383a35302e3731375a222c2264617461223a7b7d7d', 8894138764699039335, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, 9007007326049310251, 1798771731482, 1798771731482, 1798771731489, 33, 24, 1997118483, 25, true, false, false, 'evt_waiting', 'ch_e8fb15f98fd8', NULL, 'we_663f92d1c714ca9cf45f0cd7b', NULL, NULL, NULL, NULL, '\x28b52ffd20bf9d0400528a201e60259b03c8286b6b83f710f92dec9a66888e02c92fc622febb991245411c5555b5e3704bdfcef434fbf5a597a6de96bed8a154e0a1182e5120234cfc5a947e7be5d9070f1684331416fa9ac0b5c1b521f0dabbbe1791dccb513c7b4bdcd7b37c9ab3cbb910c14bb44cbc9ea1803e7b3bdc9109c973f6c5993d1700e9025f2fe7a90400db31bc60e3b033d459af8907', 9007007328596854505, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 7231219632332143973, -3571502681522161570, 1798771731510, 1798771731510, 1798771731515, 34, 25, 1997118483, 39, true, false, false, 'evt_held_1', 'ch_held', NULL, 'we_663f92e165c2f813c08b95105', NULL, NULL, NULL, NULL, '\x28b52ffd2094bd030002481a1d7035ce018dd852ffad9db891a69092eca4ea910f894c24db3eebff5f08cff358933be69a8bc241e7a61ab9901472280407015c89a092a19221586919bdc9f49b679a91dfbcc4e8ab9230b2be5c8e1f9874cde82f016be405f8b6230c8a9115d3e48e6d73a3f5d9090300041b829da18c794d3c', -3571502683398383348, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 912748562012241253, -3571502683941231152, 1798771731515, 1798771731515, 1798771731530, 34, 26, 1997118483, 39, true, false, false, 'evt_held_2', 'ch_held', NULL, 'we_663f92e165c2f813c08b95105', NULL, NULL, NULL, NULL, '\x28b52ffd2094ad030002c8191b706975265af1f7864d70542244c27f55a114f28b5b8d97ecffbf3731c62f64c75c7b5134796ddd9f0f565a475a1940522141424642064021f57c2b5b6ee5a5fd9c99079fe74d0e3fdfa7cac185455d7b9e9544ffbc11dc8d0d84e4e78a2d64c79ae1e7f7bd090300041b829da18c794d3c', -3571502683398383348, NULL, NULL, NULL, NULL);
INSERT INTO public.expiry VALUES (315360000000, -1354828286809, 0);
INSERT INTO public.migrations VALUES ('0001_history');
INSERT INTO public.migrations VALUES ('0002_event_sequence');
INSERT INTO public.migrations VALUES ('0003_record_order');
INSERT INTO public.migrations VALUES ('0004_stopped_events');
INSERT INTO public.migrations VALUES ('0005_formats_and_sources');
INSERT INTO public.migrations VALUES ('0006_audit');
INSERT INTO public.migrations VALUES ('0007_periods');
INSERT INTO public.migrations VALUES ('0008_arrivals');
INSERT INTO public.migrations VALUES ('0009_upkeep');
INSERT INTO public.migrations VALUES ('0010_variants');
INSERT INTO public.migrations VALUES ('0011_bundles');
INSERT INTO public.migrations VALUES ('0012_outages');
INSERT INTO public.migrations VALUES ('0013_children');
INSERT INTO public.migrations VALUES ('0014_traces');
INSERT INTO public.migrations VALUES ('0015_charge_retention');
INSERT INTO public.periods VALUES (1798848000000, false);
INSERT INTO public.periods VALUES (1892160000000, false);
INSERT INTO public.positions VALUES ('reenvio.controls', 0, 10);
INSERT INTO public.positions VALUES ('reenvio.history', 0, 79);
INSERT INTO public.positions VALUES ('reenvio.audit', 0, 83);
INSERT INTO public.replay_counts VALUES (1798771724736, 1, 0, 'rpl_663f92da87845d360b8389727', 0, NULL);
INSERT INTO public.replay_counts VALUES (1798771726003, 1, 0, 'rpl_663f92dbe175ace858d680921', 0, NULL);
INSERT INTO public.replay_counts VALUES (1798771730300, 1, 0, 'rpl_663f92e02142e37919fd2587e', 0, NULL);
INSERT INTO public.replays VALUES (1798771724286, 2, 'rpl_663f92da87845d360b8389727', 'test:loja_recovered', 'done', '{"record":"replay/1","account":"loja_recovered","mode":"test","id":"rpl_663f92da87845d360b8389727","created_at":1798771724286,"since":1798771422611,"until":1798771722611,"total":1,"lanes":{},"endpoint_id":"we_663f92d8c90e92175288299a8","status":"done","revision":2,"recovery":{"host":""}}', 253402300799999);
INSERT INTO public.replays VALUES (1798771725703, 3, 'rpl_663f92dbe175ace858d680921', 'test:market_3', 'done', '{"record":"replay/1","account":"market_3","mode":"test","id":"rpl_663f92dbe175ace858d680921","created_at":1798771725703,"since":1577836800000,"until":null,"total":1,"lanes":{},"status":"done","revision":3,"about":"stall_2"}', NULL);
INSERT INTO public.replays VALUES (1798771728534, 1, 'rpl_663f92de94a8e45cb896af1e8', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663f92de94a8e45cb896af1e8","created_at":1798771728534,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":1}', NULL);
INSERT INTO public.replays VALUES (1798771730158, 3, 'rpl_663f92e02142e37919fd2587e', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663f92e02142e37919fd2587e","created_at":1798771730158,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}', NULL);
INSERT INTO public.replays VALUES (1798771730953, 3, 'rpl_663f92e0e36f5c6e22f36f85f', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_663f92e0e36f5c6e22f36f85f","created_at":1798771730953,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}', NULL);
INSERT INTO public.requests VALUES (1798771722603, true, 'att_663f92da08d2aafb2d49711ce', 'test:loja_recovered', 'hook_6806b38f8044aebad7991e18', 'we_663f92d8c90e92175288299a8', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798771722603, true, 'att_663f92daf44d5c55123d80d8d', 'test:loja_recovered', 'hook_f296868c8b188528e93c3d0e', 'we_663f92d8c90e92175288299a8', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798771725582, true, 'att_663f92dc2857ab751517167da', 'test:market_3', 'hook_8a0e694ca6ab7209ba115cc9', 'we_663f92dbbefb57a47d5314e68', NULL, NULL, NULL, 'stall_2');
INSERT INTO public.requests VALUES (1798771729873, true, 'att_663f92dfdbb34345feabdf4d2', 'test:loja_7', 'hook_7836a8cbb6baeee2ba5f1c90', 'we_663f92d1c714ca9cf45f0cd7b', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798771728065, true, 'att_663f92e018a452db7edaef237', 'test:loja_7', 'hook_687534c35b2b0eecf98af272', 'we_663f92d1c714ca9cf45f0cd7b', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798771728281, true, 'att_663f92e041f201c94bf2d4eeb', 'test:loja_7', 'hook_0623368e7579a661ba9c3e47', 'we_663f92d1c714ca9cf45f0cd7b', NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1798848000000, 1, '\x65019fc11f3011e5158992cd0c83d54e', 'test:loja_moved', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 2, '\xf6f9460d2ebbb4b68283e1808ac9f789', 'test:loja_moved', 'charge.paid', '', 'success', 'event', 'own', NULL, NULL, 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 3, '\x8c860fb17e75897537b067be7025114f', 'test:loja_filtered', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 4, '\x7e4e8d26e619b0fd86234a529790f734', 'test:loja_late', 'charge.created', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 5, '\x74de7b29d02c3b911cf7b7e5126e080d', 'test:loja_late', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 7, '\x30a77dfd65551ccc881057b7f94b07ef', 'test:loja_late', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 6, '\x40a034a779e66dcbdb8b34a0698ffe8d', 'test:loja_late', 'charge.created', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 9, '\x3fa8bee14274ece0dac5deb85dff0a66', 'live:loja_mailed', 'charge.paid', 'we_663f92d465b4421e55de63060', 'dead', 'event', NULL, 'http://127.0.0.1:39753', '127.0.0.1', 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 10, '\x0cac7095534fe083bed258c1a3b82481', 'live:loja_mailed', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 8, '\x1e4d930ff6d84e17da11ff1f1f5afa19', 'live:loja_mailed', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 11, '\x38cc8c5ffd8fe2e024d70472ea8642ef', 'live:loja_mailed', 'charge.paid', 'we_663f92d465b4421e55de63060', 'success', 'event', NULL, 'http://127.0.0.1:39753', '127.0.0.1', 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 12, '\xe68040f5145e4089b5e78c4b6c78cf4a', 'test:loja_recovered', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 14, '\x3a23f18683750dc97e1c83fa209aebd0', 'test:loja_recovered', 'charge.paid', 'we_663f92d8c90e92175288299a8', 'dead', 'event', NULL, 'http://127.0.0.1:42365', '127.0.0.1', 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 13, '\x7212eaf85b01e53b1afb8a7d2abe9d94', 'test:loja_recovered', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 15, '\xb43267c8286a4705c9a46448c50147f7', 'test:loja_recovered', 'charge.paid', 'we_663f92d8c90e92175288299a8', 'success', 'event', NULL, 'http://127.0.0.1:42365', '127.0.0.1', 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 16, '\x721f4c754f3fd146a2ffd345f483e28f', 'test:market_3', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 18, '\x14a8a00ffa4447f97177c6319c9c8ad1', 'test:market_3', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 20, '\x55eaae192daa84e7b6df121958083998', 'test:market_3', 'charge.paid', 'we_663f92dbbefb57a47d5314e68', 'failed', 'event', NULL, 'http://127.0.0.1:34459', '127.0.0.1', NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 21, '\xbdff2047d926cef187db3ff961c9cda9', 'test:market_3', 'charge.paid', 'we_663f92dbbefb57a47d5314e68', 'failed', 'event', NULL, 'http://127.0.0.1:34459', '127.0.0.1', NULL, NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 19, '\xc0e97cf24c23b956c15a9b41147bf1ec', 'test:stall_2', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 17, '\xd26ecb767a7c15a47ba82b693d800300', 'test:stall_1', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 22, '\xaae219797fdfd61fc2a0c6dbd88fab2a', 'test:market_3', 'charge.paid', 'we_663f92dbbefb57a47d5314e68', 'success', 'event', NULL, 'http://127.0.0.1:34459', '127.0.0.1', 'Reenvio/0.3.0', NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 24, '\x61c227184755c94bc56b9dfc58509487', 'live:market_3', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 23, '\xf7068cd39369c569ba261bd00c1a1517', 'live:stall_1', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 25, '\x1c168172a95805670c85728cce55069e', 'test:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 27, '\xcaf5185d894845fb86f65143d58a837e', 'test:loja_7', 'charge.paid', 'we_663f92d1c714ca9cf45f0cd7b', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:34459', '127.0.0.1', 'Reenvio/0.3.0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 26, '\xda076561df9d72013051f47f22499ae4', 'test:loja_7', 'charge.paid', '', 'dead', 'event', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 29, '\x3d76779b96e9a1ebb4900ae96ffa8a7c', 'test:loja_7', 'charge.refunded', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 28, '\x42715d2da96860bc28abe26bf724a55b', 'test:loja_7', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 30, '\xd4fd767f6c8c0becc4790e1160b5a2cd', 'test:loja_7', 'charge.refunded', 'we_663f92d1c714ca9cf45f0cd7b', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:34459', '127.0.0.1', NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 31, '\x6b9a15267bb30529276e2a08a917f11e', 'test:loja_7', 'ping', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 33, '\xc9d9a61f9412801b0f8b6ab40908ad21', 'test:loja_7', 'ping', 'we_663f92d1c714ca9cf45f0cd7b', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:34459', '127.0.0.1', 'Reenvio/0.3.0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 34, '\x71d094d7e53df2f74cdddb703cf4c75c', 'test:loja_7', 'charge.paid', 'we_663f92d1c714ca9cf45f0cd7b', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:34459', '127.0.0.1', 'Reenvio/0.3.0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 35, '\xbae66169ea99a6fa23ff3a8402d96249', 'test:loja_7', 'charge.refunded', 'we_663f92d1c714ca9cf45f0cd7b', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:34459', '127.0.0.1', 'Reenvio/0.3.0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 36, '\x09de0edcb7ffdd3e0a5b8519a008dba4', 'test:loja_7', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 37, '\xed02fca083bfd0a4e6893342b58ba380', 'test:loja_stopped', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 38, '\x47b78dc52eca046798bb70d6fca97a8b', 'test:loja_stopped', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 39, '\x76deac94de2d96248faf37dba56f7ef6', 'live:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
ALTER TABLE ONLY public.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (scope, hour, endpoint_id);
ALTER TABLE ONLY public.arrivals
    ADD CONSTRAINT arrivals_pkey PRIMARY KEY (scope, partition, record_offset);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (created_at, id);
ALTER TABLE ONLY public.conflicts
    ADD CONSTRAINT conflicts_pkey PRIMARY KEY (scope, noticed_at, event_id, variant, kind);
ALTER TABLE ONLY public.destinations
    ADD CONSTRAINT destinations_pkey PRIMARY KEY (scope, endpoint_id, host);
ALTER TABLE ONLY public.dictionaries
    ADD CONSTRAINT dictionaries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.old_charges
    ADD CONSTRAINT old_charges_pkey PRIMARY KEY (code, scope);
ALTER TABLE ONLY public.periods
    ADD CONSTRAINT periods_pkey PRIMARY KEY (ends_at);
ALTER TABLE ONLY public.positions
    ADD CONSTRAINT positions_pkey PRIMARY KEY (topic, partition);
ALTER TABLE ONLY public.replay_counts
    ADD CONSTRAINT replay_counts_pkey PRIMARY KEY (replay_id);
ALTER TABLE ONLY public.replays
    ADD CONSTRAINT replays_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.streams
    ADD CONSTRAINT streams_fingerprint_key UNIQUE (fingerprint);
ALTER TABLE ONLY public.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT sweeps_pkey PRIMARY KEY (id);
CREATE INDEX activity_by_age ON public.activity USING btree (hour);
CREATE INDEX arrivals_by_age ON public.arrivals USING btree (accepted_at);
CREATE INDEX attempt_rows_1798848000000_child_endpoint_bundle ON public.attempt_rows_1798848000000 USING btree (hashtextextended(child, endpoint_bundle), resolved, created_at) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX attempt_rows_1798848000000_child_stream ON public.attempt_rows_1798848000000 USING btree (hashtextextended(child, (stream)::bigint), resolved, created_at) WHERE ((child IS NOT NULL) AND (stream IS NOT NULL));
CREATE INDEX attempt_rows_1798848000000_child_type_bundle ON public.attempt_rows_1798848000000 USING btree (hashtextextended(child, type_bundle), resolved, created_at) WHERE ((child IS NOT NULL) AND (type_bundle IS NOT NULL));
CREATE INDEX attempt_rows_endpoint_bundle ON ONLY public.attempt_rows USING btree (endpoint_bundle, resolved, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX attempt_rows_1798848000000_endpoint_bundle_resolved_created_idx ON public.attempt_rows_1798848000000 USING btree (endpoint_bundle, resolved, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX attempt_rows_by_event ON ONLY public.attempt_rows USING btree (event_key, digest);
CREATE INDEX attempt_rows_1798848000000_event_key_digest_idx ON public.attempt_rows_1798848000000 USING btree (event_key, digest);
CREATE UNIQUE INDEX attempt_rows_id ON ONLY public.attempt_rows USING btree (packed_id, period);
ALTER TABLE ONLY public.attempt_rows REPLICA IDENTITY USING INDEX attempt_rows_id;
CREATE UNIQUE INDEX attempt_rows_1798848000000_packed_id_period_idx ON public.attempt_rows_1798848000000 USING btree (packed_id, period);
ALTER TABLE ONLY public.attempt_rows_1798848000000 REPLICA IDENTITY USING INDEX attempt_rows_1798848000000_packed_id_period_idx;
CREATE INDEX attempt_rows_stream ON ONLY public.attempt_rows USING btree (stream, resolved, created_at);
CREATE INDEX attempt_rows_1798848000000_stream_resolved_created_at_idx ON public.attempt_rows_1798848000000 USING btree (stream, resolved, created_at);
CREATE INDEX attempt_rows_type_bundle ON ONLY public.attempt_rows USING btree (type_bundle, resolved, created_at) WHERE (type_bundle IS NOT NULL);
CREATE INDEX attempt_rows_1798848000000_type_bundle_resolved_created_at_idx ON public.attempt_rows_1798848000000 USING btree (type_bundle, resolved, created_at) WHERE (type_bundle IS NOT NULL);
CREATE INDEX attempt_rows_1892160000000_child_endpoint_bundle ON public.attempt_rows_1892160000000 USING btree (hashtextextended(child, endpoint_bundle), resolved, created_at) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX attempt_rows_1892160000000_child_stream ON public.attempt_rows_1892160000000 USING btree (hashtextextended(child, (stream)::bigint), resolved, created_at) WHERE ((child IS NOT NULL) AND (stream IS NOT NULL));
CREATE INDEX attempt_rows_1892160000000_child_type_bundle ON public.attempt_rows_1892160000000 USING btree (hashtextextended(child, type_bundle), resolved, created_at) WHERE ((child IS NOT NULL) AND (type_bundle IS NOT NULL));
CREATE INDEX attempt_rows_1892160000000_endpoint_bundle_resolved_created_idx ON public.attempt_rows_1892160000000 USING btree (endpoint_bundle, resolved, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX attempt_rows_1892160000000_event_key_digest_idx ON public.attempt_rows_1892160000000 USING btree (event_key, digest);
CREATE UNIQUE INDEX attempt_rows_1892160000000_packed_id_period_idx ON public.attempt_rows_1892160000000 USING btree (packed_id, period);
ALTER TABLE ONLY public.attempt_rows_1892160000000 REPLICA IDENTITY USING INDEX attempt_rows_1892160000000_packed_id_period_idx;
CREATE INDEX attempt_rows_1892160000000_stream_resolved_created_at_idx ON public.attempt_rows_1892160000000 USING btree (stream, resolved, created_at);
CREATE INDEX attempt_rows_1892160000000_type_bundle_resolved_created_at_idx ON public.attempt_rows_1892160000000 USING btree (type_bundle, resolved, created_at) WHERE (type_bundle IS NOT NULL);
CREATE INDEX audit_by_account ON public.audit USING btree (account, created_at, id);
CREATE INDEX audit_by_actor ON public.audit USING btree (actor, created_at, id);
CREATE INDEX conflicts_by_age ON public.conflicts USING btree (noticed_at);
CREATE INDEX delivery_rows_1798848000000_child_endpoint_bundle ON public.delivery_rows_1798848000000 USING btree (hashtextextended(child, endpoint_bundle), succeeded, created_at) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX delivery_rows_1798848000000_child_stream ON public.delivery_rows_1798848000000 USING btree (hashtextextended(child, (stream)::bigint), succeeded, created_at) WHERE ((child IS NOT NULL) AND (stream IS NOT NULL));
CREATE INDEX delivery_rows_1798848000000_child_type_bundle ON public.delivery_rows_1798848000000 USING btree (hashtextextended(child, type_bundle), succeeded, created_at) WHERE ((child IS NOT NULL) AND (type_bundle IS NOT NULL));
CREATE INDEX delivery_rows_1798848000000_child_undelivered ON public.delivery_rows_1798848000000 USING btree (child, indexed_endpoint_id, event_at, packed_code) WHERE ((child IS NOT NULL) AND (NOT succeeded));
CREATE INDEX delivery_rows_endpoint_bundle ON ONLY public.delivery_rows USING btree (endpoint_bundle, succeeded, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX delivery_rows_1798848000000_endpoint_bundle_succeeded_creat_idx ON public.delivery_rows_1798848000000 USING btree (endpoint_bundle, succeeded, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX delivery_rows_by_postback ON ONLY public.delivery_rows USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_1798848000000_hashtextextended_stream_succeed_idx ON public.delivery_rows_1798848000000 USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_undelivered ON ONLY public.delivery_rows USING btree (indexed_scope, indexed_endpoint_id, event_at, packed_code, GREATEST(event_at, updated_at)) WHERE (NOT succeeded);
CREATE INDEX delivery_rows_1798848000000_indexed_scope_indexed_endpoint__idx ON public.delivery_rows_1798848000000 USING btree (indexed_scope, indexed_endpoint_id, event_at, packed_code, GREATEST(event_at, updated_at)) WHERE (NOT succeeded);
CREATE INDEX delivery_rows_dead ON ONLY public.delivery_rows USING btree (indexed_scope, indexed_endpoint_id, dead_host, event_at, packed_code, ended_at) WHERE ((dead_host IS NOT NULL) AND (NOT succeeded));
CREATE INDEX delivery_rows_1798848000000_indexed_scope_indexed_endpoint_idx1 ON public.delivery_rows_1798848000000 USING btree (indexed_scope, indexed_endpoint_id, dead_host, event_at, packed_code, ended_at) WHERE ((dead_host IS NOT NULL) AND (NOT succeeded));
CREATE INDEX delivery_rows_updated_late ON ONLY public.delivery_rows USING btree (indexed_scope, length(((updated_at - created_at))::text), created_at, updated_at) WHERE ((updated_at - created_at) > 60000);
CREATE INDEX delivery_rows_1798848000000_indexed_scope_length_created_at_idx ON public.delivery_rows_1798848000000 USING btree (indexed_scope, length(((updated_at - created_at))::text), created_at, updated_at) WHERE ((updated_at - created_at) > 60000);
CREATE UNIQUE INDEX delivery_rows_code ON ONLY public.delivery_rows USING btree (packed_code, period);
ALTER TABLE ONLY public.delivery_rows REPLICA IDENTITY USING INDEX delivery_rows_code;
CREATE UNIQUE INDEX delivery_rows_1798848000000_packed_code_period_idx ON public.delivery_rows_1798848000000 USING btree (packed_code, period);
ALTER TABLE ONLY public.delivery_rows_1798848000000 REPLICA IDENTITY USING INDEX delivery_rows_1798848000000_packed_code_period_idx;
CREATE INDEX delivery_rows_stream ON ONLY public.delivery_rows USING btree (stream, succeeded, created_at);
CREATE INDEX delivery_rows_1798848000000_stream_succeeded_created_at_idx ON public.delivery_rows_1798848000000 USING btree (stream, succeeded, created_at);
CREATE INDEX delivery_rows_type_bundle ON ONLY public.delivery_rows USING btree (type_bundle, succeeded, created_at) WHERE (type_bundle IS NOT NULL);
CREATE INDEX delivery_rows_1798848000000_type_bundle_succeeded_created_a_idx ON public.delivery_rows_1798848000000 USING btree (type_bundle, succeeded, created_at) WHERE (type_bundle IS NOT NULL);
CREATE INDEX delivery_rows_1892160000000_child_endpoint_bundle ON public.delivery_rows_1892160000000 USING btree (hashtextextended(child, endpoint_bundle), succeeded, created_at) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX delivery_rows_1892160000000_child_stream ON public.delivery_rows_1892160000000 USING btree (hashtextextended(child, (stream)::bigint), succeeded, created_at) WHERE ((child IS NOT NULL) AND (stream IS NOT NULL));
CREATE INDEX delivery_rows_1892160000000_child_type_bundle ON public.delivery_rows_1892160000000 USING btree (hashtextextended(child, type_bundle), succeeded, created_at) WHERE ((child IS NOT NULL) AND (type_bundle IS NOT NULL));
CREATE INDEX delivery_rows_1892160000000_child_undelivered ON public.delivery_rows_1892160000000 USING btree (child, indexed_endpoint_id, event_at, packed_code) WHERE ((child IS NOT NULL) AND (NOT succeeded));
CREATE INDEX delivery_rows_1892160000000_endpoint_bundle_succeeded_creat_idx ON public.delivery_rows_1892160000000 USING btree (endpoint_bundle, succeeded, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX delivery_rows_1892160000000_hashtextextended_stream_succeed_idx ON public.delivery_rows_1892160000000 USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_1892160000000_indexed_scope_indexed_endpoint__idx ON public.delivery_rows_1892160000000 USING btree (indexed_scope, indexed_endpoint_id, event_at, packed_code, GREATEST(event_at, updated_at)) WHERE (NOT succeeded);
CREATE INDEX delivery_rows_1892160000000_indexed_scope_indexed_endpoint_idx1 ON public.delivery_rows_1892160000000 USING btree (indexed_scope, indexed_endpoint_id, dead_host, event_at, packed_code, ended_at) WHERE ((dead_host IS NOT NULL) AND (NOT succeeded));
CREATE INDEX delivery_rows_1892160000000_indexed_scope_length_created_at_idx ON public.delivery_rows_1892160000000 USING btree (indexed_scope, length(((updated_at - created_at))::text), created_at, updated_at) WHERE ((updated_at - created_at) > 60000);
CREATE UNIQUE INDEX delivery_rows_1892160000000_packed_code_period_idx ON public.delivery_rows_1892160000000 USING btree (packed_code, period);
ALTER TABLE ONLY public.delivery_rows_1892160000000 REPLICA IDENTITY USING INDEX delivery_rows_1892160000000_packed_code_period_idx;
CREATE INDEX delivery_rows_1892160000000_stream_succeeded_created_at_idx ON public.delivery_rows_1892160000000 USING btree (stream, succeeded, created_at);
CREATE INDEX delivery_rows_1892160000000_type_bundle_succeeded_created_a_idx ON public.delivery_rows_1892160000000 USING btree (type_bundle, succeeded, created_at) WHERE (type_bundle IS NOT NULL);
CREATE INDEX destinations_by_age ON public.destinations USING btree (day);
CREATE INDEX destinations_to_check ON public.destinations USING btree (check_at) WHERE (check_at IS NOT NULL);
CREATE INDEX dictionaries_by_age ON public.dictionaries USING btree (learned_at);
CREATE INDEX event_rows_by_age ON ONLY public.event_rows USING btree (accepted_at);
CREATE INDEX event_rows_1798848000000_accepted_at_idx ON public.event_rows_1798848000000 USING btree (accepted_at);
CREATE INDEX event_rows_cancelled ON ONLY public.event_rows USING btree (accepted_at) WHERE cancelled;
CREATE INDEX event_rows_1798848000000_accepted_at_idx1 ON public.event_rows_1798848000000 USING btree (accepted_at) WHERE cancelled;
CREATE INDEX event_rows_1798848000000_child_endpoint_bundle ON public.event_rows_1798848000000 USING btree (hashtextextended(child, endpoint_bundle), created_at, id) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX event_rows_1798848000000_child_stream ON public.event_rows_1798848000000 USING btree (hashtextextended(child, (stream)::bigint), created_at, id) WHERE ((child IS NOT NULL) AND (stream IS NOT NULL));
CREATE INDEX event_rows_endpoint_bundle ON ONLY public.event_rows USING btree (endpoint_bundle, created_at, id) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX event_rows_1798848000000_endpoint_bundle_created_at_id_idx ON public.event_rows_1798848000000 USING btree (endpoint_bundle, created_at, id) WHERE (endpoint_bundle IS NOT NULL);
CREATE UNIQUE INDEX event_rows_key ON ONLY public.event_rows USING btree (event_key, digest, period, stream);
ALTER TABLE ONLY public.event_rows REPLICA IDENTITY USING INDEX event_rows_key;
CREATE UNIQUE INDEX event_rows_1798848000000_event_key_digest_period_stream_idx ON public.event_rows_1798848000000 USING btree (event_key, digest, period, stream);
ALTER TABLE ONLY public.event_rows_1798848000000 REPLICA IDENTITY USING INDEX event_rows_1798848000000_event_key_digest_period_stream_idx;
CREATE INDEX event_rows_by_charge ON ONLY public.event_rows USING btree (hashtextextended(charge_code, (0)::bigint)) WHERE (charge_code IS NOT NULL);
CREATE INDEX event_rows_1798848000000_hashtextextended_idx ON public.event_rows_1798848000000 USING btree (hashtextextended(charge_code, (0)::bigint)) WHERE (charge_code IS NOT NULL);
CREATE INDEX event_rows_by_order ON ONLY public.event_rows USING btree (hashtextextended(order_code, (0)::bigint)) WHERE (order_code IS NOT NULL);
CREATE INDEX event_rows_1798848000000_hashtextextended_idx1 ON public.event_rows_1798848000000 USING btree (hashtextextended(order_code, (0)::bigint)) WHERE (order_code IS NOT NULL);
CREATE INDEX event_rows_copies ON ONLY public.event_rows USING btree (hashtextextended(child, child_digest)) WHERE (child IS NOT NULL);
CREATE INDEX event_rows_1798848000000_hashtextextended_idx2 ON public.event_rows_1798848000000 USING btree (hashtextextended(child, child_digest)) WHERE (child IS NOT NULL);
CREATE INDEX event_rows_stream ON ONLY public.event_rows USING btree (stream, created_at, id);
CREATE INDEX event_rows_1798848000000_stream_created_at_id_idx ON public.event_rows_1798848000000 USING btree (stream, created_at, id);
CREATE INDEX event_rows_passed_over ON ONLY public.event_rows USING btree (stream, published_at) WHERE (not_sent_reason = ANY (ARRAY['too_old'::text, 'outside_window'::text]));
CREATE INDEX event_rows_1798848000000_stream_published_at_idx ON public.event_rows_1798848000000 USING btree (stream, published_at) WHERE (not_sent_reason = ANY (ARRAY['too_old'::text, 'outside_window'::text]));
CREATE INDEX event_rows_too_old ON ONLY public.event_rows USING btree (too_old_scope, created_at, id) WHERE (too_old_scope IS NOT NULL);
CREATE INDEX event_rows_1798848000000_too_old_scope_created_at_id_idx ON public.event_rows_1798848000000 USING btree (too_old_scope, created_at, id) WHERE (too_old_scope IS NOT NULL);
CREATE INDEX event_rows_1892160000000_accepted_at_idx ON public.event_rows_1892160000000 USING btree (accepted_at);
CREATE INDEX event_rows_1892160000000_accepted_at_idx1 ON public.event_rows_1892160000000 USING btree (accepted_at) WHERE cancelled;
CREATE INDEX event_rows_1892160000000_child_endpoint_bundle ON public.event_rows_1892160000000 USING btree (hashtextextended(child, endpoint_bundle), created_at, id) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX event_rows_1892160000000_child_stream ON public.event_rows_1892160000000 USING btree (hashtextextended(child, (stream)::bigint), created_at, id) WHERE ((child IS NOT NULL) AND (stream IS NOT NULL));
CREATE INDEX event_rows_1892160000000_endpoint_bundle_created_at_id_idx ON public.event_rows_1892160000000 USING btree (endpoint_bundle, created_at, id) WHERE (endpoint_bundle IS NOT NULL);
CREATE UNIQUE INDEX event_rows_1892160000000_event_key_digest_period_stream_idx ON public.event_rows_1892160000000 USING btree (event_key, digest, period, stream);
ALTER TABLE ONLY public.event_rows_1892160000000 REPLICA IDENTITY USING INDEX event_rows_1892160000000_event_key_digest_period_stream_idx;
CREATE INDEX event_rows_1892160000000_hashtextextended_idx ON public.event_rows_1892160000000 USING btree (hashtextextended(charge_code, (0)::bigint)) WHERE (charge_code IS NOT NULL);
CREATE INDEX event_rows_1892160000000_hashtextextended_idx1 ON public.event_rows_1892160000000 USING btree (hashtextextended(order_code, (0)::bigint)) WHERE (order_code IS NOT NULL);
CREATE INDEX event_rows_1892160000000_hashtextextended_idx2 ON public.event_rows_1892160000000 USING btree (hashtextextended(child, child_digest)) WHERE (child IS NOT NULL);
CREATE INDEX event_rows_1892160000000_stream_created_at_id_idx ON public.event_rows_1892160000000 USING btree (stream, created_at, id);
CREATE INDEX event_rows_1892160000000_stream_published_at_idx ON public.event_rows_1892160000000 USING btree (stream, published_at) WHERE (not_sent_reason = ANY (ARRAY['too_old'::text, 'outside_window'::text]));
CREATE INDEX event_rows_1892160000000_too_old_scope_created_at_id_idx ON public.event_rows_1892160000000 USING btree (too_old_scope, created_at, id) WHERE (too_old_scope IS NOT NULL);
CREATE UNIQUE INDEX expiry_one_row ON public.expiry USING btree ((true));
CREATE INDEX old_charges_by_age ON public.old_charges USING btree (accepted_at);
CREATE INDEX old_charges_by_event ON public.old_charges USING btree (hashtextextended((scope ||
CASE
    WHEN (SUBSTRING(body FROM 1 FOR 1) = '\x7b'::bytea) THEN split_part(encode(SUBSTRING(body FROM 8 FOR 129), 'escape'::text), '"'::text, 1)
    ELSE event_id
END), (0)::bigint));
CREATE INDEX old_charges_by_order ON public.old_charges USING btree (scope, order_code);
CREATE INDEX replay_counts_by_age ON public.replay_counts USING btree (updated_at);
CREATE INDEX replays_by_age ON public.replays USING btree (created_at);
CREATE INDEX replays_running ON public.replays USING btree (id) WHERE (status = 'running'::text);
CREATE INDEX replays_stream ON public.replays USING btree (scope, created_at, id);
CREATE INDEX requests_by_age ON public.requests USING btree (accepted_at);
CREATE INDEX requests_pending ON public.requests USING btree (code) WHERE (NOT done);
CREATE INDEX requests_pending_by_replay ON public.requests USING btree (replay_id, endpoint_id) WHERE (NOT done);
CREATE INDEX streams_by_age ON public.streams USING btree (last_period);
CREATE INDEX streams_by_endpoint_bundle ON public.streams USING btree (scope, endpoint_bundle);
CREATE INDEX streams_by_scope ON public.streams USING btree (scope, endpoint_id);
CREATE INDEX streams_by_type_bundle ON public.streams USING btree (scope, type_bundle) WHERE (type_bundle IS NOT NULL);
ALTER INDEX public.attempt_rows_endpoint_bundle ATTACH PARTITION public.attempt_rows_1798848000000_endpoint_bundle_resolved_created_idx;
ALTER INDEX public.attempt_rows_by_event ATTACH PARTITION public.attempt_rows_1798848000000_event_key_digest_idx;
ALTER INDEX public.attempt_rows_id ATTACH PARTITION public.attempt_rows_1798848000000_packed_id_period_idx;
ALTER INDEX public.attempt_rows_stream ATTACH PARTITION public.attempt_rows_1798848000000_stream_resolved_created_at_idx;
ALTER INDEX public.attempt_rows_type_bundle ATTACH PARTITION public.attempt_rows_1798848000000_type_bundle_resolved_created_at_idx;
ALTER INDEX public.attempt_rows_endpoint_bundle ATTACH PARTITION public.attempt_rows_1892160000000_endpoint_bundle_resolved_created_idx;
ALTER INDEX public.attempt_rows_by_event ATTACH PARTITION public.attempt_rows_1892160000000_event_key_digest_idx;
ALTER INDEX public.attempt_rows_id ATTACH PARTITION public.attempt_rows_1892160000000_packed_id_period_idx;
ALTER INDEX public.attempt_rows_stream ATTACH PARTITION public.attempt_rows_1892160000000_stream_resolved_created_at_idx;
ALTER INDEX public.attempt_rows_type_bundle ATTACH PARTITION public.attempt_rows_1892160000000_type_bundle_resolved_created_at_idx;
ALTER INDEX public.delivery_rows_endpoint_bundle ATTACH PARTITION public.delivery_rows_1798848000000_endpoint_bundle_succeeded_creat_idx;
ALTER INDEX public.delivery_rows_by_postback ATTACH PARTITION public.delivery_rows_1798848000000_hashtextextended_stream_succeed_idx;
ALTER INDEX public.delivery_rows_undelivered ATTACH PARTITION public.delivery_rows_1798848000000_indexed_scope_indexed_endpoint__idx;
ALTER INDEX public.delivery_rows_dead ATTACH PARTITION public.delivery_rows_1798848000000_indexed_scope_indexed_endpoint_idx1;
ALTER INDEX public.delivery_rows_updated_late ATTACH PARTITION public.delivery_rows_1798848000000_indexed_scope_length_created_at_idx;
ALTER INDEX public.delivery_rows_code ATTACH PARTITION public.delivery_rows_1798848000000_packed_code_period_idx;
ALTER INDEX public.delivery_rows_stream ATTACH PARTITION public.delivery_rows_1798848000000_stream_succeeded_created_at_idx;
ALTER INDEX public.delivery_rows_type_bundle ATTACH PARTITION public.delivery_rows_1798848000000_type_bundle_succeeded_created_a_idx;
ALTER INDEX public.delivery_rows_endpoint_bundle ATTACH PARTITION public.delivery_rows_1892160000000_endpoint_bundle_succeeded_creat_idx;
ALTER INDEX public.delivery_rows_by_postback ATTACH PARTITION public.delivery_rows_1892160000000_hashtextextended_stream_succeed_idx;
ALTER INDEX public.delivery_rows_undelivered ATTACH PARTITION public.delivery_rows_1892160000000_indexed_scope_indexed_endpoint__idx;
ALTER INDEX public.delivery_rows_dead ATTACH PARTITION public.delivery_rows_1892160000000_indexed_scope_indexed_endpoint_idx1;
ALTER INDEX public.delivery_rows_updated_late ATTACH PARTITION public.delivery_rows_1892160000000_indexed_scope_length_created_at_idx;
ALTER INDEX public.delivery_rows_code ATTACH PARTITION public.delivery_rows_1892160000000_packed_code_period_idx;
ALTER INDEX public.delivery_rows_stream ATTACH PARTITION public.delivery_rows_1892160000000_stream_succeeded_created_at_idx;
ALTER INDEX public.delivery_rows_type_bundle ATTACH PARTITION public.delivery_rows_1892160000000_type_bundle_succeeded_created_a_idx;
ALTER INDEX public.event_rows_by_age ATTACH PARTITION public.event_rows_1798848000000_accepted_at_idx;
ALTER INDEX public.event_rows_cancelled ATTACH PARTITION public.event_rows_1798848000000_accepted_at_idx1;
ALTER INDEX public.event_rows_endpoint_bundle ATTACH PARTITION public.event_rows_1798848000000_endpoint_bundle_created_at_id_idx;
ALTER INDEX public.event_rows_key ATTACH PARTITION public.event_rows_1798848000000_event_key_digest_period_stream_idx;
ALTER INDEX public.event_rows_by_charge ATTACH PARTITION public.event_rows_1798848000000_hashtextextended_idx;
ALTER INDEX public.event_rows_by_order ATTACH PARTITION public.event_rows_1798848000000_hashtextextended_idx1;
ALTER INDEX public.event_rows_copies ATTACH PARTITION public.event_rows_1798848000000_hashtextextended_idx2;
ALTER INDEX public.event_rows_stream ATTACH PARTITION public.event_rows_1798848000000_stream_created_at_id_idx;
ALTER INDEX public.event_rows_passed_over ATTACH PARTITION public.event_rows_1798848000000_stream_published_at_idx;
ALTER INDEX public.event_rows_too_old ATTACH PARTITION public.event_rows_1798848000000_too_old_scope_created_at_id_idx;
ALTER INDEX public.event_rows_by_age ATTACH PARTITION public.event_rows_1892160000000_accepted_at_idx;
ALTER INDEX public.event_rows_cancelled ATTACH PARTITION public.event_rows_1892160000000_accepted_at_idx1;
ALTER INDEX public.event_rows_endpoint_bundle ATTACH PARTITION public.event_rows_1892160000000_endpoint_bundle_created_at_id_idx;
ALTER INDEX public.event_rows_key ATTACH PARTITION public.event_rows_1892160000000_event_key_digest_period_stream_idx;
ALTER INDEX public.event_rows_by_charge ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_idx;
ALTER INDEX public.event_rows_by_order ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_idx1;
ALTER INDEX public.event_rows_copies ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_idx2;
ALTER INDEX public.event_rows_stream ATTACH PARTITION public.event_rows_1892160000000_stream_created_at_id_idx;
ALTER INDEX public.event_rows_passed_over ATTACH PARTITION public.event_rows_1892160000000_stream_published_at_idx;
ALTER INDEX public.event_rows_too_old ATTACH PARTITION public.event_rows_1892160000000_too_old_scope_created_at_id_idx;
