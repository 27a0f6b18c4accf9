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
    charges_kept_before bigint DEFAULT 0 NOT NULL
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
ALTER TABLE ONLY public.attempt_rows ATTACH PARTITION public.attempt_rows_1892160000000 FOR VALUES IN ('1892160000000');
ALTER TABLE ONLY public.delivery_rows ATTACH PARTITION public.delivery_rows_1892160000000 FOR VALUES IN ('1892160000000');
ALTER TABLE ONLY public.event_rows ATTACH PARTITION public.event_rows_1892160000000 FOR VALUES IN ('1892160000000');
INSERT INTO public.activity VALUES (1798768800000, 1, 0, 1, 14, 1798769775568, NULL, 'test:loja_moved', '', NULL);
INSERT INTO public.activity VALUES (1798768800000, 2, 0, 2, 18, 1798769777936, NULL, 'test:loja_late', '', NULL);
INSERT INTO public.activity VALUES (1798768800000, 1, 1, 2, 11, 1798769783782, 1798769781390, 'live:loja_mailed', 'we_663f8b9d983be59939695c8b8', 'http_error');
INSERT INTO public.activity VALUES (1798768800000, 2, 2, 4, 44, 1798769789908, 1798769786876, 'test:loja_recovered', 'we_663f8ba28112cecee3e89c23c', 'http_error');
INSERT INTO public.activity VALUES (1798768800000, 1, 0, 1, 3, 1798769792479, NULL, 'test:market_3', 'we_663f8ba74797234a0eb166c1f', NULL);
INSERT INTO public.activity VALUES (1798768800000, 1, 1, 1, 10, 1798769811552, 1798769802705, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798768800000, 2, 0, 2, 14, 1798769812141, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798768800000, 4, 2, 6, 69, 1798769811552, 1798769814267, 'test:loja_7', 'we_663f8b97a0f9f92e235e0ab49', 'http_error');
INSERT INTO public.arrivals VALUES (0, 1798769775493, 0, 281120591435441935, 0, 'test:loja_moved', 'evt_moved');
INSERT INTO public.arrivals VALUES (2, 1798769776649, 1, 7809481289380708687, 0, 'test:loja_filtered', 'evt_filtered');
INSERT INTO public.arrivals VALUES (3, 1798769776832, 2, 8975521488634020231, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (4, 1798769776855, 3, 3380136512989540210, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (7, 1798769777823, 2, 8975521488634020231, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (8, 1798769777823, 3, 3380136512989540210, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (16, 1798769786827, 9, -9200516613996807455, 0, 'test:loja_recovered', 'evt_fac4c2e7453f');
INSERT INTO public.arrivals VALUES (17, 1798769786827, 10, -1432226222002038321, 0, 'test:loja_recovered', 'evt_edc817eb7522');
INSERT INTO public.arrivals VALUES (20, 1798769786963, 11, -7770723856109478246, 0, 'test:loja_recovered', 'evt_ef0c42bddd6ab485e24cae6a');
INSERT INTO public.arrivals VALUES (28, 1798769791623, 12, -2896682394940030320, 0, 'test:market_3', 'evt_copied');
INSERT INTO public.arrivals VALUES (30, 1798769791707, 13, -2896682397178865797, 0, 'test:stall_1', 'evt_copied');
INSERT INTO public.arrivals VALUES (31, 1798769791707, 13, -1375134405320723862, 0, 'test:market_3', 'evt_copied');
INSERT INTO public.arrivals VALUES (33, 1798769791798, 14, -2896682393415797279, 0, 'test:stall_2', 'evt_copied');
INSERT INTO public.arrivals VALUES (34, 1798769791798, 14, 7192687476166766183, 0, 'test:market_3', 'evt_copied');
INSERT INTO public.arrivals VALUES (44, 1798769802668, 17, 5153802772467622434, 0, 'test:loja_7', 'evt_resent');
INSERT INTO public.arrivals VALUES (47, 1798769802779, 18, -7770723858400782164, 0, 'test:loja_7', 'evt_1b9ce993da43f2a8aa32121e');
INSERT INTO public.arrivals VALUES (49, 1798769803085, 20, 3606772428323106117, 0, 'test:loja_7', 'evt_replayed');
INSERT INTO public.arrivals VALUES (64, 1798769811504, 21, -6008452507382726141, 0, 'test:loja_7', 'evt_postback');
INSERT INTO public.arrivals VALUES (67, 1798769812050, 22, -1069525129970611861, 0, 'test:loja_stopped', 'evt_cancelled');
INSERT INTO public.arrivals VALUES (68, 1798769812089, 23, -7548812077123343063, 0, 'test:loja_stopped', 'evt_erased');
INSERT INTO public.arrivals VALUES (75, 1798769814216, 24, -97728648073672486, 0, 'test:loja_7', 'evt_waiting');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -2486603551824744378, 281120591435441935, 1798769775568, 1798769775493, NULL, 2, NULL, 200, 14, true, '\x1663f8b981ab008332c3620b38', '\x20654e7edd68ef5b5736de608f', 'evt_moved', NULL, 'http://127.0.0.1:36105', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -9103955458842036006, 8975521488634020231, 1798769777936, 1798769777823, NULL, 6, NULL, 200, 7, true, '\x1663f8b9a5a92902811f0122a3', '\x2044ed91c9deee861ef41e3286', 'evt_shared', NULL, 'http://127.0.0.1:36105', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -9103955458842036006, 3380136512989540210, 1798769777936, 1798769777823, NULL, 7, NULL, 200, 11, true, '\x1663f8b9a5b54e3582bfadcc0f', '\x205b9d5af6db205bdaab3c07e6', 'evt_shared', NULL, 'http://127.0.0.1:36105', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3066744613530438463, -8445249725353906026, 1798769781390, 1798769781366, NULL, 9, NULL, 500, 3, false, '\x1663f8b9da48ea3f7fb3e8036b', '\x2025d677d1bbf966fb80060cc5', 'evt_e44957aac9d9', NULL, NULL, NULL, 'http_error', '["answered",{"status":"500"},null]', '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 8503860072841153343, 8374870710650957093, 1798769783782, 1798769783751, NULL, 11, NULL, 200, 8, true, '\x1663f8b9feddbb7b258e8119b5', '\x20861cb7c1e00a718ce6fd186b', 'evt_64b05c3d0a6c', NULL, NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 454414920079835106, -1432226222002038321, 1798769788963, 1798769786827, NULL, 15, 2, 200, 4, true, '\x1663f8ba4cc432acc9ab938827', '\x20b7db296801f67edabe2af753', 'evt_edc817eb7522', 'probe', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 454414920079835106, -1432226222002038321, 1798769786876, 1798769786827, NULL, 14, NULL, 503, 17, true, '\x1663f8ba2e36068b1a753fb54e', '\x20b7db296801f67edabe2af753', 'evt_edc817eb7522', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -2243556181249425438, -9200516613996807455, 1798769789908, 1798769786827, NULL, 15, 2, 200, 6, true, '\x1663f8ba5ba64a3df5a2574001', '\x20cf81f7e05794a987cbad6441', 'evt_fac4c2e7453f', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -2243556181249425438, -9200516613996807455, 1798769786876, 1798769786827, NULL, 14, NULL, 503, 17, true, '\x1663f8ba2e34c824b803002768', '\x20cf81f7e05794a987cbad6441', 'evt_fac4c2e7453f', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -2896682394940030320, 1798769791695, 1798769791623, NULL, 19, NULL, NULL, NULL, false, '\x1663f8ba777c788bc741b6faee', '\x204bc2c6b83cb81a565ec39214', 'evt_copied', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -1375134405320723862, 1798769791761, 1798769791707, NULL, 20, NULL, NULL, NULL, false, '\x1663f8ba787daf020c316f9ddc', '\x20389ba72f525eb5d6574ca500', 'evt_copied', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, 'stall_1');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, 7192687476166766183, 1798769792479, 1798769791798, NULL, 22, 2, 200, 3, true, '\x1663f8ba8329884adf3d3f74f7', '\x20ce425d4847468d6185c0dda7', 'evt_copied', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, 'stall_2');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, 7192687476166766183, 1798769791822, 1798769791798, NULL, 20, NULL, NULL, NULL, true, '\x1663f8ba79692e053c839077b4', '\x20ce425d4847468d6185c0dda7', 'evt_copied', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, 'stall_2');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 5153802772467622434, 1798769802705, 1798769802668, NULL, 26, NULL, NULL, NULL, false, '\x1663f8bb1f78de9b145cea241e', '\x2069c37fa28c4c86183536bbaa', 'evt_resent', NULL, 'http://a..b/', '', 'invalid_url', '["invalid_url",{},["url_host",{},null]]', NULL, NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -4909392362241740847, -6854306514572876385, 1798769809538, 1798769809310, NULL, 33, NULL, 200, 16, true, '\x1663f8bb8443223239df49dc12', '\x203d6dd7ccc9c4a8be2b3d2d75', 'evt_663f8bb8441e32641eed0a5e5', 'ping', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 5153802772467622434, 1798769810101, 1798769802668, NULL, 34, 2, 200, 12, true, '\x1663f8bb8f3b0f5a86d61e9b57', '\x20899ede088a0eed223d78af4c', 'evt_resent', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 5153802772467622434, 1798769802705, 1798769802668, 1798769803715, 27, NULL, 500, 8, true, '\x1663f8bb1f9d4baf75189ca226', '\x20899ede088a0eed223d78af4c', 'evt_resent', NULL, NULL, NULL, 'http_error', '["answered",{"status":"500"},null]', 'não deu', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772428323106117, 1798769811055, 1798769803085, NULL, 35, 2, 200, 11, true, '\x1663f8bb9e1b57559f3679858b', '\x20d3887145e3f27e0867c63d8f', 'evt_replayed', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772428323106117, 1798769803119, 1798769803085, NULL, 30, NULL, NULL, NULL, true, '\x1663f8bb25cb755a72ba1d9f76', '\x20d3887145e3f27e0867c63d8f', 'evt_replayed', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, -6008452507382726141, 1798769811552, 1798769811504, NULL, 34, NULL, 200, 9, true, '\x1663f8bba69c6751fda8211dd9', '\x20f663c1933c9b11764f6f876b', 'evt_postback', NULL, NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, -6008452507382726141, 1798769811552, 1798769811504, NULL, 36, NULL, 200, 10, true, '\x1663f8bba6afe7929673ab253b', '\x2050f00d97e3d16b190bb8ce43', 'evt_postback', NULL, 'http://127.0.0.1:36105/pix', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, -1069525129970611861, 1798769812087, 1798769812050, NULL, 38, NULL, 200, 5, true, '\x1663f8bbaeca533e521157c0d1', '\x200e53fdd80262b23fa170014b', 'evt_cancelled', NULL, 'http://127.0.0.1:36105/pix', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, -7548812077123343063, 1798769812141, 1798769812089, NULL, 38, NULL, 200, 9, true, '\x1663f8bbaf96b5e9d08fb71723', '\x205c8008ac51ea2af92572c5a5', 'evt_erased', NULL, 'http://127.0.0.1:36105', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, -97728648073672486, 1798769814267, 1798769814216, 1798769815282, 27, NULL, 503, 13, false, '\x1663f8bbd01c049b149504dc29', '\x20980b620cf779c5119d4dfd87', 'evt_waiting', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL, NULL);
INSERT INTO public.audit VALUES (1798769774150, 'aud_663f8b96bc24d77d9267aad77', 'admin', NULL, 'account.create', 'loja_7', NULL, 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798769774150, 'aud_663f8b96bc26ca9ad203dab8c', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663f8b96ba8d1fafbdeffdc5a', NULL);
INSERT INTO public.audit VALUES (1798769774150, 'aud_663f8b96bc274599700ab2e3c', 'admin', NULL, 'key.create', 'loja_7', 'test', 'key_663f8b96ba8e19e19c0f16d57', NULL);
INSERT INTO public.audit VALUES (1798769774242, 'aud_663f8b96d29d738b048374c9d', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663f8b96cfaee08b253a06b5c', NULL);
INSERT INTO public.audit VALUES (1798769774347, 'aud_663f8b96ec427cff63361f826', 'admin', NULL, 'key.revoke', 'loja_7', 'live', 'key_663f8b96cfaee08b253a06b5c', NULL);
INSERT INTO public.audit VALUES (1798769774437, 'aud_663f8b9702474eba813f4263b', 'admin', NULL, 'portal_link.create', 'loja_7', 'live', 'link_663f8b97024484242b71fffa5', NULL);
INSERT INTO public.audit VALUES (1798769774522, 'aud_663f8b97170b8e6585dbe1e2e', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663f8b97153f4e3e4d9907e77', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798769774657, 'aud_663f8b9737f263b5297847337', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663f8b97349991f8286b84c28', 'Ana (monitor)');
INSERT INTO public.audit VALUES (1798769774776, 'aud_663f8b9754ecbf87b7fcffdc8', 'admin', NULL, 'token.revoke', NULL, NULL, 'tok_663f8b97153f4e3e4d9907e77', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798769774886, 'aud_663f8b976fe70c8f8b8e4a5ec', 'key_663f8b96ba8e19e19c0f16d57', 'key_663f8b96ba8e19e19c0f16d57', 'postback_secret.rotate', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798769774955, 'aud_663f8b9780d3370684bb22353', 'key_663f8b96ba8e19e19c0f16d57', 'key_663f8b96ba8e19e19c0f16d57', 'endpoint.create', 'loja_7', 'test', 'we_663f8b977d4e64076ca1a439b', NULL);
INSERT INTO public.audit VALUES (1798769775043, 'aud_663f8b97964cbb9abf3ffd365', 'key_663f8b96ba8e19e19c0f16d57', 'key_663f8b96ba8e19e19c0f16d57', 'endpoint.delete', 'loja_7', 'test', 'we_663f8b977d4e64076ca1a439b', NULL);
INSERT INTO public.audit VALUES (1798769775097, 'aud_663f8b97a36bfe373c40b2926', 'key_663f8b96ba8e19e19c0f16d57', 'key_663f8b96ba8e19e19c0f16d57', 'endpoint.create', 'loja_7', 'test', 'we_663f8b97a0f9f92e235e0ab49', NULL);
INSERT INTO public.audit VALUES (1798769775150, 'aud_663f8b97b03c06a7b40447473', 'key_663f8b96ba8e19e19c0f16d57', 'key_663f8b96ba8e19e19c0f16d57', 'endpoint.rotate_secret', 'loja_7', 'test', 'we_663f8b97a0f9f92e235e0ab49', NULL);
INSERT INTO public.audit VALUES (1798769775237, 'aud_663f8b97c58bd0a381da81c1c', 'admin', NULL, 'format.create', NULL, NULL, 'own', NULL);
INSERT INTO public.audit VALUES (1798769775303, 'aud_663f8b97d5b7003375bef5de2', 'admin', NULL, 'account.create', 'loja_moved', NULL, 'loja_moved', NULL);
INSERT INTO public.audit VALUES (1798769775303, 'aud_663f8b97d5b8da0cc2d67309a', 'admin', NULL, 'key.create', 'loja_moved', 'live', 'key_663f8b97d45698a4f54deb055', NULL);
INSERT INTO public.audit VALUES (1798769775303, 'aud_663f8b97d5b93b8b89cf7063c', 'admin', NULL, 'key.create', 'loja_moved', 'test', 'key_663f8b97d4575b6d95e4f9709', NULL);
INSERT INTO public.audit VALUES (1798769775405, 'aud_663f8b97eebaa129d334ddbe3', 'key_663f8b97d4575b6d95e4f9709', 'key_663f8b97d4575b6d95e4f9709', 'endpoint.create', 'loja_moved', 'test', 'we_663f8b97e977c23f99f885226', NULL);
INSERT INTO public.audit VALUES (1798769776218, 'aud_663f8b98b52bdcadd55546a85', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.paid', NULL);
INSERT INTO public.audit VALUES (1798769776292, 'aud_663f8b98c72d3f02198ea43da', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798769776351, 'aud_663f8b98d5a47ad0476cd2d55', 'admin', NULL, 'event_type.delete', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798769776419, 'aud_663f8b98e639c85926cfeff69', 'admin', NULL, 'account.create', 'loja_filtered', NULL, 'loja_filtered', NULL);
INSERT INTO public.audit VALUES (1798769776419, 'aud_663f8b98e63bc39432d328d94', 'admin', NULL, 'key.create', 'loja_filtered', 'live', 'key_663f8b98e448249058aa6d8a5', NULL);
INSERT INTO public.audit VALUES (1798769776419, 'aud_663f8b98e63c2937edac79efe', 'admin', NULL, 'key.create', 'loja_filtered', 'test', 'key_663f8b98e448e334b20efc688', NULL);
INSERT INTO public.audit VALUES (1798769776530, 'aud_663f8b9901554446ffa9dfb07', 'key_663f8b98e448e334b20efc688', 'key_663f8b98e448e334b20efc688', 'endpoint.create', 'loja_filtered', 'test', 'we_663f8b98f3fb20e283e5b8357', NULL);
INSERT INTO public.audit VALUES (1798769776778, 'aud_663f8b993dcc3c101771ef2f2', 'admin', NULL, 'account.create', 'loja_late', NULL, 'loja_late', NULL);
INSERT INTO public.audit VALUES (1798769776778, 'aud_663f8b993dce7da314987e174', 'admin', NULL, 'key.create', 'loja_late', 'live', 'key_663f8b993ce80d82e2e3e2a6d', NULL);
INSERT INTO public.audit VALUES (1798769776778, 'aud_663f8b993dcee8089de039799', 'admin', NULL, 'key.create', 'loja_late', 'test', 'key_663f8b993ce908eb83112aae2', NULL);
INSERT INTO public.audit VALUES (1798769777389, 'aud_663f8b99d2f13069892d9e312', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'deliver_from');
INSERT INTO public.audit VALUES (1798769777389, 'aud_663f8b99d2f3019a2944afe10', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'send_missed');
INSERT INTO public.audit VALUES (1798769781323, 'aud_663f8b9d937775042faa4608a', 'admin', NULL, 'account.create', 'loja_mailed', NULL, 'loja_mailed', NULL);
INSERT INTO public.audit VALUES (1798769781323, 'aud_663f8b9d937913273b73e3d4e', 'admin', NULL, 'key.create', 'loja_mailed', 'live', 'key_663f8b9d92f238215d2cb9691', NULL);
INSERT INTO public.audit VALUES (1798769781323, 'aud_663f8b9d937975e927dd40db6', 'admin', NULL, 'key.create', 'loja_mailed', 'test', 'key_663f8b9d92f2e053b43955bb0', NULL);
INSERT INTO public.audit VALUES (1798769781344, 'aud_663f8b9d988565218873dfbdf', 'key_663f8b9d92f238215d2cb9691', 'key_663f8b9d92f238215d2cb9691', 'endpoint.create', 'loja_mailed', 'live', 'we_663f8b9d983be59939695c8b8', NULL);
INSERT INTO public.audit VALUES (1798769786130, 'aud_663f8ba2291540d9934bc2328', 'key_663f8b9d92f238215d2cb9691', 'key_663f8b9d92f238215d2cb9691', 'test_mail.send', 'loja_mailed', 'live', 'loja_mailed', NULL);
INSERT INTO public.audit VALUES (1798769786442, 'aud_663f8ba2754ae35fbad685bed', 'admin', NULL, 'account.create', 'loja_recovered', NULL, 'loja_recovered', NULL);
INSERT INTO public.audit VALUES (1798769786442, 'aud_663f8ba2754c755e7495f47e2', 'admin', NULL, 'key.create', 'loja_recovered', 'live', 'key_663f8ba274636f3ee07162baa', NULL);
INSERT INTO public.audit VALUES (1798769786442, 'aud_663f8ba2754cec00e53423597', 'admin', NULL, 'key.create', 'loja_recovered', 'test', 'key_663f8ba274641a6977bce87b6', NULL);
INSERT INTO public.audit VALUES (1798769786500, 'aud_663f8ba283644320624ad3cc6', 'key_663f8ba274641a6977bce87b6', 'key_663f8ba274641a6977bce87b6', 'endpoint.create', 'loja_recovered', 'test', 'we_663f8ba28112cecee3e89c23c', NULL);
INSERT INTO public.audit VALUES (1798769791133, 'aud_663f8ba6ee86d105ea6d76e7b', 'admin', NULL, 'account.create', 'market_3', NULL, 'market_3', NULL);
INSERT INTO public.audit VALUES (1798769791133, 'aud_663f8ba6ee88956976748eab6', 'admin', NULL, 'key.create', 'market_3', 'live', 'key_663f8ba6eca249d6deb8bde23', NULL);
INSERT INTO public.audit VALUES (1798769791133, 'aud_663f8ba6ee88fcded7e20bf76', 'admin', NULL, 'key.create', 'market_3', 'test', 'key_663f8ba6eca3131b2d314373a', NULL);
INSERT INTO public.audit VALUES (1798769791191, 'aud_663f8ba6fcae15ca56d89b116', 'admin', NULL, 'account.create', 'market_former', NULL, 'market_former', NULL);
INSERT INTO public.audit VALUES (1798769791191, 'aud_663f8ba6fcb006952d4b5d19d', 'admin', NULL, 'key.create', 'market_former', 'live', 'key_663f8ba6fa016ab61775e7bc8', NULL);
INSERT INTO public.audit VALUES (1798769791191, 'aud_663f8ba6fcb0770c40be25020', 'admin', NULL, 'key.create', 'market_former', 'test', 'key_663f8ba6fa049593e337ccbdc', NULL);
INSERT INTO public.audit VALUES (1798769791243, 'aud_663f8ba70934c581d6cca7e5d', 'admin', NULL, 'account.create', 'stall_1', NULL, 'stall_1', 'parent: null -> "market_3"');
INSERT INTO public.audit VALUES (1798769791243, 'aud_663f8ba7093675f668a7c3277', 'admin', NULL, 'key.create', 'stall_1', 'live', 'key_663f8ba706822da355944ce50', NULL);
INSERT INTO public.audit VALUES (1798769791243, 'aud_663f8ba70936ed34ae723a19f', 'admin', NULL, 'key.create', 'stall_1', 'test', 'key_663f8ba70682b503b21c86758', NULL);
INSERT INTO public.audit VALUES (1798769791345, 'aud_663f8ba7224a100fbae5c73a1', 'admin', NULL, 'account.create', 'stall_2', NULL, 'stall_2', 'parent: null -> "market_former"');
INSERT INTO public.audit VALUES (1798769791345, 'aud_663f8ba7224c207f492fef031', 'admin', NULL, 'key.create', 'stall_2', 'live', 'key_663f8ba7211068ed2fc4fd156', NULL);
INSERT INTO public.audit VALUES (1798769791345, 'aud_663f8ba7224c81ed8204d1b9c', 'admin', NULL, 'key.create', 'stall_2', 'test', 'key_663f8ba721111124a2f0846c0', NULL);
INSERT INTO public.audit VALUES (1798769791436, 'aud_663f8ba7386adeb685f70bda0', 'admin', NULL, 'account.update', 'stall_2', NULL, 'stall_2', 'parent: "market_former" -> "market_3"');
INSERT INTO public.audit VALUES (1798769791506, 'aud_663f8ba7499045729faeb4551', 'key_663f8ba6eca3131b2d314373a', 'key_663f8ba6eca3131b2d314373a', 'endpoint.create', 'market_3', 'test', 'we_663f8ba74797234a0eb166c1f', NULL);
INSERT INTO public.audit VALUES (1798769792137, 'aud_663f8ba7e39850bd83ee2319e', 'key_663f8ba6eca3131b2d314373a', 'key_663f8ba6eca3131b2d314373a', 'endpoint.update', 'market_3', 'test', 'we_663f8ba74797234a0eb166c1f', 'enabled');
INSERT INTO public.audit VALUES (1798769792291, 'aud_663f8ba80929c60b6db711f84', 'key_663f8ba6eca3131b2d314373a', 'key_663f8ba6eca3131b2d314373a', 'replay.create', 'market_3', 'test', 'rpl_663f8ba7f202f0dd8880b2cb9', NULL);
INSERT INTO public.audit VALUES (1798769792737, 'aud_663f8ba876129ffb8c5125e37', 'admin', NULL, 'erasure.create', 'stall_2', 'test', 'era_663f8ba876107ad95bb4e2a06', NULL);
INSERT INTO public.audit VALUES (1798769793797, 'aud_663f8ba978c66f9c230d7c1c0', 'key_663f8ba6eca249d6deb8bde23', 'key_663f8ba6eca249d6deb8bde23', 'endpoint.create', 'market_3', 'live', 'we_663f8ba976f649b606b3bccdf', NULL);
INSERT INTO public.audit VALUES (1798769802968, 'aud_663f8bb237e9e8636e3ecf4b3', 'key_663f8b96ba8e19e19c0f16d57', 'key_663f8b96ba8e19e19c0f16d57', 'endpoint.update', 'loja_7', 'test', 'we_663f8b97a0f9f92e235e0ab49', 'enabled');
INSERT INTO public.audit VALUES (1798769803419, 'aud_663f8bb2a5feba8669d77ef73', 'key_663f8b96ba8e19e19c0f16d57', 'key_663f8b96ba8e19e19c0f16d57', 'endpoint.update', 'loja_7', 'test', 'we_663f8b97a0f9f92e235e0ab49', 'enabled');
INSERT INTO public.audit VALUES (1798769803743, 'aud_663f8bb2f5250b5a4a33d745a', 'key_663f8b96ba8e19e19c0f16d57', 'key_663f8b96ba8e19e19c0f16d57', 'replay.create', 'loja_7', 'test', 'rpl_663f8bb2e703a80c71e1938f0', NULL);
INSERT INTO public.audit VALUES (1798769803842, 'aud_663f8bb30d2be9aabddffd932', 'key_663f8b96ba8e19e19c0f16d57', 'key_663f8b96ba8e19e19c0f16d57', 'replay.cancel', 'loja_7', 'test', 'rpl_663f8bb2e703a80c71e1938f0', NULL);
INSERT INTO public.audit VALUES (1798769809322, 'aud_663f8bb84722539ab5d44223b', 'key_663f8b96ba8e19e19c0f16d57', 'key_663f8b96ba8e19e19c0f16d57', 'endpoint.ping', 'loja_7', 'test', 'we_663f8b97a0f9f92e235e0ab49', 'att_663f8bb8443223239df49dc12');
INSERT INTO public.audit VALUES (1798769810029, 'aud_663f8bb8f3b6513c824c48829', 'key_663f8b96ba8e19e19c0f16d57', 'key_663f8b96ba8e19e19c0f16d57', 'delivery.resend', 'loja_7', 'test', 'hook_899ede088a0eed223d78af4c', 'att_663f8bb8f3b0f5a86d61e9b57');
INSERT INTO public.audit VALUES (1798769810563, 'aud_663f8bb976257397af75db6be', 'key_663f8b96ba8e19e19c0f16d57', 'key_663f8b96ba8e19e19c0f16d57', 'replay.create', 'loja_7', 'test', 'rpl_663f8bb95c68bb4170d3f5756', NULL);
INSERT INTO public.audit VALUES (1798769811875, 'aud_663f8bbab6877b59aa7dc00a3', 'admin', NULL, 'account.create', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798769811875, 'aud_663f8bbab689316e1dc88464e', 'admin', NULL, 'key.create', 'loja_stopped', 'live', 'key_663f8bbab54fdb196be22f496', NULL);
INSERT INTO public.audit VALUES (1798769811875, 'aud_663f8bbab689a1df04fd70918', 'admin', NULL, 'key.create', 'loja_stopped', 'test', 'key_663f8bbab550e946760424000', NULL);
INSERT INTO public.audit VALUES (1798769811976, 'aud_663f8bbacf1067536209b8999', 'admin', NULL, 'account.create', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798769811976, 'aud_663f8bbacf1233308bbe4f7d8', 'admin', NULL, 'key.create', 'loja_closed', 'live', 'key_663f8bbacdeb1520a7708fc8c', NULL);
INSERT INTO public.audit VALUES (1798769811976, 'aud_663f8bbacf129903896151da5', 'admin', NULL, 'key.create', 'loja_closed', 'test', 'key_663f8bbacdebdb513c176b42b', NULL);
INSERT INTO public.audit VALUES (1798769812390, 'aud_663f8bbb3418d667b1fd7cf6a', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663f8bbb3415be0532b70e1d2', NULL);
INSERT INTO public.audit VALUES (1798769812460, 'aud_663f8bbb45276a07482f5e131', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663f8bbb3b23f692035bed56d', NULL);
INSERT INTO public.audit VALUES (1798769812492, 'aud_663f8bbb4d0e8e7f7a062db9c', 'admin', NULL, 'erasure.create', 'loja_stopped', 'test', 'era_663f8bbb4d0cd651a93488537', NULL);
INSERT INTO public.audit VALUES (1798769812775, 'aud_663f8bbb9215c8095194e57f7', 'admin', NULL, 'replay.create', 'loja_stopped', 'live', 'rpl_663f8bbb7c1bfde5461e614cd', NULL);
INSERT INTO public.audit VALUES (1798769813320, 'aud_663f8bbc17422d49fa6ae5519', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663f8bbc173ea20e2bdfea1b2', NULL);
INSERT INTO public.audit VALUES (1798769813383, 'aud_663f8bbc26a52ee30270a7ed6', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663f8bbc26a1f27af6d732ea6', NULL);
INSERT INTO public.audit VALUES (1798769813461, 'aud_663f8bbc3999835cb3a53d74d', 'admin', NULL, 'pause.end', 'loja_stopped', NULL, 'pau_663f8bbc173ea20e2bdfea1b2', NULL);
INSERT INTO public.audit VALUES (1798769813515, 'aud_663f8bbc46b5c260b509135ca', 'admin', NULL, 'account.suspend', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798769813515, 'aud_663f8bbc46b785618d0f7b4b3', 'admin', NULL, 'account.update', 'loja_stopped', NULL, 'loja_stopped', 'name');
INSERT INTO public.audit VALUES (1798769813664, 'aud_663f8bbc6b3afd26024d1df72', 'admin', NULL, 'account.close', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798769814216, 'aud_663f8bbcf1f6a3cf1ac879846', 'key_663f8b96ba8d1fafbdeffdc5a', 'key_663f8b96ba8d1fafbdeffdc5a', 'endpoint.create', 'loja_7', 'live', 'we_663f8bbceeedee90f9a3e40d8', NULL);
INSERT INTO public.audit VALUES (1798769817071, 'aud_663f8bbfab0027a9ff5b38751', 'key_663f8b96ba8e19e19c0f16d57', 'key_663f8b96ba8e19e19c0f16d57', 'postback_secret.read', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.conflicts VALUES (1798769776855, 3380136509747055962, 'test:loja_late', 'evt_shared', 'shared_id', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.conflicts VALUES (1798769776934, 3380136509747055962, 'test:loja_late', 'evt_shared', 'other_data', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 281120591435441935, 1798769775451, 1798769775451, 1798769775493, 1798769775568, NULL, NULL, NULL, 2, 1, NULL, 200, true, '\x20654e7edd68ef5b5736de608f', '\x1663f8b981ab008332c3620b38', 'evt_moved', NULL, 'http://127.0.0.1:36105', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 8975521488634020231, 1798769776815, 1798769776815, 1798769777823, 1798769777936, NULL, NULL, NULL, 6, 1, NULL, 200, true, '\x2044ed91c9deee861ef41e3286', '\x1663f8b9a5a92902811f0122a3', 'evt_shared', NULL, 'http://127.0.0.1:36105', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3380136512989540210, 1798769776829, 1798769776829, 1798769777823, 1798769777936, NULL, NULL, NULL, 7, 1, NULL, 200, true, '\x205b9d5af6db205bdaab3c07e6', '\x1663f8b9a5b54e3582bfadcc0f', 'evt_shared', NULL, 'http://127.0.0.1:36105', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -8445249725353906026, 1798769781360, 1798769781360, 1798769781366, 1798769781390, NULL, 1798769781390, NULL, 9, 1, NULL, 500, false, '\x2025d677d1bbf966fb80060cc5', '\x1663f8b9da48ea3f7fb3e8036b', 'evt_e44957aac9d9', NULL, NULL, 'http_error', 'live:loja_mailed', 'we_663f8b9d983be59939695c8b8', NULL, NULL, '', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 8374870710650957093, 1798769783716, 1798769783716, 1798769783751, 1798769783782, NULL, NULL, NULL, 11, 1, NULL, 200, true, '\x20861cb7c1e00a718ce6fd186b', '\x1663f8b9feddbb7b258e8119b5', 'evt_64b05c3d0a6c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -1432226222002038321, 1772820000000, 1798769786750, 1798769786827, 1798769788963, NULL, 1798769786876, NULL, 15, 2, 2, 200, true, '\x20b7db296801f67edabe2af753', '\x1663f8ba4cc432acc9ab938827', 'evt_edc817eb7522', NULL, NULL, NULL, 'test:loja_recovered', 'we_663f8ba28112cecee3e89c23c', NULL, NULL, '', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -9200516613996807455, 1772820001000, 1798769786750, 1798769786827, 1798769789908, NULL, 1798769786876, NULL, 15, 2, 2, 200, true, '\x20cf81f7e05794a987cbad6441', '\x1663f8ba5ba64a3df5a2574001', 'evt_fac4c2e7453f', 'rpl_663f8ba5692a435f0eed8d990', NULL, NULL, 'test:loja_recovered', 'we_663f8ba28112cecee3e89c23c', NULL, NULL, '', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -2896682394940030320, 1798769791566, 1798769791566, 1798769791623, 1798769791695, NULL, 1798769791695, NULL, 19, 1, NULL, NULL, false, '\x204bc2c6b83cb81a565ec39214', '\x1663f8ba777c788bc741b6faee', 'evt_copied', NULL, NULL, 'endpoint_disabled', 'test:market_3', 'we_663f8ba74797234a0eb166c1f', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -1375134405320723862, 1798769791607, 1798769791607, 1798769791707, 1798769791761, NULL, 1798769791761, NULL, 20, 1, NULL, NULL, false, '\x20389ba72f525eb5d6574ca500', '\x1663f8ba787daf020c316f9ddc', 'evt_copied', NULL, NULL, 'endpoint_disabled', 'test:market_3', 'we_663f8ba74797234a0eb166c1f', NULL, NULL, NULL, 'stall_1');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 7192687476166766183, 1798769791653, 1798769791653, 1798769791798, 1798769792479, NULL, 1798769791822, NULL, 22, 2, 2, 200, true, '\x20ce425d4847468d6185c0dda7', '\x1663f8ba8329884adf3d3f74f7', 'evt_copied', 'rpl_663f8ba7f202f0dd8880b2cb9', NULL, NULL, 'test:market_3', 'we_663f8ba74797234a0eb166c1f', NULL, NULL, NULL, 'stall_2');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 5153802772467622434, 1798769802615, 1798769802615, 1798769802668, 1798769802705, NULL, 1798769802705, NULL, 26, 1, NULL, NULL, false, '\x2069c37fa28c4c86183536bbaa', '\x1663f8bb1f78de9b145cea241e', 'evt_resent', NULL, 'http://a..b/', 'invalid_url', 'test:loja_7', '', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -6854306514572876385, 1798769809310, 1798769809310, 1798769809310, 1798769809538, NULL, NULL, NULL, 33, 1, NULL, 200, true, '\x203d6dd7ccc9c4a8be2b3d2d75', '\x1663f8bb8443223239df49dc12', 'evt_663f8bb8441e32641eed0a5e5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 5153802772467622434, 1798769802615, 1798769802615, 1798769802668, 1798769810101, 1798769802705, NULL, 1798769803715, 34, 2, 2, 200, true, '\x20899ede088a0eed223d78af4c', '\x1663f8bb8f3b0f5a86d61e9b57', 'evt_resent', NULL, NULL, NULL, 'test:loja_7', 'we_663f8b97a0f9f92e235e0ab49', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3606772428323106117, 1798769803032, 1798769803032, 1798769803085, 1798769811055, NULL, 1798769803119, NULL, 35, 2, 2, 200, true, '\x20d3887145e3f27e0867c63d8f', '\x1663f8bb9e1b57559f3679858b', 'evt_replayed', 'rpl_663f8bb95c68bb4170d3f5756', NULL, NULL, 'test:loja_7', 'we_663f8b97a0f9f92e235e0ab49', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -6008452507382726141, 1798769811456, 1798769811456, 1798769811504, 1798769811552, NULL, NULL, NULL, 34, 1, NULL, 200, true, '\x20f663c1933c9b11764f6f876b', '\x1663f8bba69c6751fda8211dd9', 'evt_postback', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -6008452507382726141, 1798769811456, 1798769811456, 1798769811504, 1798769811552, NULL, NULL, NULL, 36, 1, NULL, 200, true, '\x2050f00d97e3d16b190bb8ce43', '\x1663f8bba6afe7929673ab253b', 'evt_postback', NULL, 'http://127.0.0.1:36105/pix', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -1069525129970611861, 1798769812019, 1798769812019, 1798769812050, 1798769812087, NULL, NULL, NULL, 38, 1, NULL, 200, true, '\x200e53fdd80262b23fa170014b', '\x1663f8bbaeca533e521157c0d1', 'evt_cancelled', NULL, 'http://127.0.0.1:36105/pix', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -7548812077123343063, 1798769812059, 1798769812059, 1798769812089, 1798769812141, NULL, NULL, NULL, 38, 1, NULL, 200, true, '\x205c8008ac51ea2af92572c5a5', '\x1663f8bbaf96b5e9d08fb71723', 'evt_erased', NULL, 'http://127.0.0.1:36105', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -97728648073672486, 1798769814165, 1798769814165, 1798769814216, 1798769814267, 1798769814267, NULL, 1798769815282, 27, 1, NULL, 503, false, '\x20980b620cf779c5119d4dfd87', '\x1663f8bbd01c049b149504dc29', 'evt_waiting', NULL, NULL, 'http_error', 'test:loja_7', 'we_663f8b97a0f9f92e235e0ab49', NULL, NULL, NULL, NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798769775568, 1798769775568, 0, 0, 0, 0, NULL, 'test:loja_moved', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798769777936, 1798769777936, 0, 0, 0, 0, NULL, 'test:loja_late', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798769783782, 1798769783782, 1798769781390, 0, 1, 0, NULL, 'live:loja_mailed', 'we_663f8b9d983be59939695c8b8', '', NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798769789908, 0, 1798769786876, 1798769788896, 2, 0, NULL, 'test:loja_recovered', 'we_663f8ba28112cecee3e89c23c', '', 'rpl_663f8ba5692a435f0eed8d990');
INSERT INTO public.destinations VALUES (1798848000000, 1798769792479, 1798769792479, 0, 0, 0, 0, NULL, 'test:market_3', 'we_663f8ba74797234a0eb166c1f', '', NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798769811552, 1798769811552, 0, 0, 0, 0, NULL, 'test:loja_7', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798769811552, 1798769811552, 0, 0, 0, 0, NULL, 'test:loja_7', 'we_663f8b97a0f9f92e235e0ab49', '', NULL);
INSERT INTO public.destinations VALUES (1798848000000, 1798769812141, 1798769812141, 0, 0, 0, 0, NULL, 'test:loja_stopped', '', '127.0.0.1', NULL);
INSERT INTO public.erasures VALUES (1, 'era_663f8ba876107ad95bb4e2a06');
INSERT INTO public.erasures VALUES (1, 'era_af8e4f1b5f79120748ba87ac');
INSERT INTO public.erasures VALUES (1, 'era_663f8bbb4d0cd651a93488537');
INSERT INTO public.erasures VALUES (1, 'era_b87dc87d46c2d2d1eab95170');
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -2486603551824744378, 281120591435441935, 1798769775451, 1798769775451, 1798769775493, 11, 0, 3314824711, 1, true, false, false, 'evt_moved', 'ch_e59709c677c0', NULL, '', '{"shown":"http://127.0.0.1:36105"}', NULL, NULL, NULL, '\x28b52ffd20bd850400f2491f1d70a5ce018808550d2613fd9185ec421cae2a3cbba1612b9af7d9ff7f4bd334a5734ce99b81e2b25757fa07eaede76a3d5f6bc773d99cc148f2ae94a4df5ef8f501330284c1f4605aa480e5c072684516d7f722907bd9795fef871bc6e5eb50d986e082b3c9bb9e9b80fe7a33dc8f0108f1eb90a3b8201df1f550b9140500db317c60e3da190a0ac285d71c03', 281120592764367522, NULL, NULL, NULL, '\x004b4b4b4b4b4b4b4b4b4b4b4b4b4b4b4b0f0f0f0f0f0f0f0f01');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -1219045598779943532, 7809481289380708687, 1798769776611, 1798769776611, 1798769776649, 13, 1, 3314824711, 3, true, false, false, 'evt_filtered', 'ch_07be65d2c7fa', NULL, '', NULL, 'filtered', NULL, NULL, '\x28b52ffd20c08d0400620a201c70d7396828420dc32a848f2fdb851f5c7d388f21b5b63f2f51554f095555b5e3c8a56f677a9afdfad24b536f4b5fecab18d045c0e3c468c802bf16a5dfde787641e62b5eea4b752d908dc84618aeb9eb7b91c8bd1cc1b3b7c47d3dc7a7397b64162a7810ed02af67e8d0676f871b322179ce1e39e22e300ad206be3e32a7020400db31dc60e3b033d461af9907', 7809481289051829504, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 19761917333469402, -4115808411252891269, 1798769776886, 1798769776886, 1798769777019, 14, 5, 3314824711, 5, true, false, false, 'evt_45735827fbb67a93065cc7de', 'ch_77d208376af8', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20d00d0500620b242060679c03a86a848c845d9d996ee12642c610e454ecca367e2ffb4029200881035114ad246149df05c443d8a7273d84e86de849fd31ebf278abc54ca5814f29a1dfde78f500f79ee1983aa66d01b055b055645bedfa5e25722f1fe0d51be2be9ee343b87a74d660b0c0611b783d1b0afaea5de0863cb03c57e79810226e1dc9a65b1626db438e44064a13f0f5d179220400db31dc62e3b033d4e1ba941e', -4115808410561314597, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -9103955458842036006, 8975521488634020231, 1798769776815, 1798769776815, 1798769777823, 15, 2, 3314824711, 4, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:36105"}', NULL, NULL, NULL, '\x28b52ffd20a1dd030012081a1c706975261951d0d1d11a8884a4a0e1aa1e29446c6ae779c9a7ff1b0231c63cfa5e124fd91ff45c8efd9c46bfbdede803240347929aa4aa24c8646432002aa9eb7bd7d19be1be9edb537a19b2830b701dbb9e118b3e7a2fdc8c0f8477f4c6701db35ac1d737c39b0500071b026a28e5ce5431d586294c3c', 8975521490587867628, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -9103955458842036006, 3380136512989540210, 1798769776829, 1798769776829, 1798769777823, 15, 3, 3314824711, 5, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:36105"}', NULL, NULL, NULL, '\x28b52ffd209eed0300a2c81b1d70356a038da08a5dfe0f800dde4225f25dd52bc1181cc199f7a9ffff96511461caf79260147dba2343da5382f2dababf17064b601c9807e652045405aa22b0d47abe952db7b2d37eef87fb795e46f97d136d0c3e388ab4e7b909e8df7be16e8c3030bf2f3b8a3cac01f8f94d0e050300041b829da18c794d3c', 3380136509747055962, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3066744613530438463, -8445249725353906026, 1798769781360, 1798769781360, 1798769781366, 17, 6, 3314824711, 8, true, false, false, 'evt_e44957aac9d9', 'ch_1342e6d9d18c', NULL, 'we_663f8b9d983be59939695c8b8', NULL, NULL, NULL, NULL, '\x28b52ffd20c4c50400a2ca211f504736074840d10ae371c396c8a6772e636657897ed441f91b701a9999d00355553508ddca7723398c7e7de523a9b5a32ff648700bf7e067142e51e2d7a2f2daba6707684741b89787cbd70aae0dae0dc86beff9d664b995a178769e1682e7791de6ecbbe843b000a44a7c9e9f823e7b37dc9107029cb3c38551151940c3e0a4277e7e9753010400db315c61e3b033d4c15f930c', -8445249725638508929, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 6984333278926015295, -7770723859492297836, 1798769781394, 1798769781496, 1798769781505, 17, 7, 1268484075, 10, false, false, false, 'evt_486798458abf9b82df7bff41', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd60ac00350900f6543f20306966075340edd243dd9519f0e8c5e73e0e06eab77550e8276338941414c401360035003500d416dc9c46a630e1724239303508ac4d2423fc9d9784be791b704f1e90f6e6e8a855b24a5393aecad890a339b6da013bc17fa7ca1501a7c9ba96ab5222cad8a2488204d626f30ac57bec486f1e703865a0f4167ae900a05340a7c0d2497fef082977e43b6fce09e5f0770e8a5da801df9c2a713158e0c6643aea668c0c71c7c1b0136c2e973a8d95acacaac8ed88d4c956d55ab03bc25e0ab83bde1c99f3ac138bc5e2d7decbf0da7bf9e61c04220e3a36e206bd23d4494c3d641ce3182c2183e12dddc9df0ff7e0e64db689b8e59473084bd51c23040d004364046ee343cd364c43c1be12169b0c0455d6e9001b6d1c9c76cb12c38971a8c875a932', -7770723856015209502, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 8503860072841153343, 8374870710650957093, 1798769783716, 1798769783716, 1798769783751, 17, 8, 3314824711, 8, true, false, false, 'evt_64b05c3d0a6c', 'ch_c346991d7aa1', NULL, 'we_663f8b9d983be59939695c8b8', NULL, NULL, NULL, NULL, '\x28b52ffd20c4bd0400a28a211e60259b0348fd558ba023d9ba845dd30cd151a0601f7dec312693048270385555b518ddd2772339cc7e7de923a9b7a32f76b77b4c1723340a8928f26b51faed9d671f407710c553e8f435816b836bc3f1dabbbe1799dccb903c3b4f0bc0f53c1de6ec73d9876002b48abc9e9f803e7b37dc920b89737609b7cd42065a6240a427be7e2ea7020400db315c61e3b033d4c15f930c', 8374870714233685097, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -2243556181249425438, -9200516613996807455, 1772820001000, 1798769786750, 1798769786827, 19, 9, 3314824711, 12, true, false, false, 'evt_fac4c2e7453f', 'ch_0e47565f12ab', NULL, 'we_663f8ba28112cecee3e89c23c', NULL, NULL, NULL, NULL, '\x28b52ffd20c4c50400024b221e504736074831a21516dccc5ad8b5f772332b4908412351faf06964664c0fd775659238a66fa88a9e3d3bd353556f5367edcb3ec7188781149c4a03cff4d1b9c52cfdf6c6b70764e6e0523375e0008e1488148e97effa5e25722f4ff0ed4d715fcf317ade1e9d95061698b681d7b354d06f6f881bf2c012bd9d218c02e1070bb88cd2047c7d746e050300b6633c768632f86b9201', -9200516614325820250, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 454414920079835106, -1432226222002038321, 1772820000000, 1798769786750, 1798769786827, 19, 10, 3314824711, 12, true, false, false, 'evt_edc817eb7522', 'ch_2dff1616080f', NULL, 'we_663f8ba28112cecee3e89c23c', NULL, NULL, NULL, NULL, '\x28b52ffd20c4ad0400a20a211e60259b0348e9a85a646febd1c2ae6986e82890de519fee620f98048270385555e571b4a56f677a9afdfad24b536f4b5fec4a1af9da6b8a121db2c0af45e9b7379ebd909944a666aad1082f07410ecfa5bbbe1789dccb113c7b4bdcd7737c9ab34766218201a25de0f50c0df4d9dbe1861c903c67776e50245c340346465a80af8fcca90400db315c61e3b033d4c15f930c', -1432226224865944086, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 5735923125376188386, -7770723856109478246, 1798769786894, 1798769786942, 1798769786963, 19, 11, 1268484075, 13, false, false, false, 'evt_ef0c42bddd6ab485e24cae6a', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd60ac00150900f6543e2050855807139a0e4158a771b4cf204b880a979d99bc46f417dcee0f9fcccc981a340034003500931a9e3e97675c544e3c059e0781528761c5e1195af4d3fbc02d7980a14f5fc72b1be3e43566dd9c93614daa866327f8f0f339238c54deb26d5112c54ab35e23238152479ec180dfdef9f480b6bcc331e816640a6029c15202852976f8de38b997ab7c7a47dc87e70f85e6819f3e9f850e16a8ebc806499ac24c36b94dec04a73fa730a510f598c69e6c08b3655e833817bb373664e0ee7dfa6acdcd0d8d46e395d6cab1d25af90951498c10bd1d3d2df868618f35b80e75a843616b308050b773f842453c5d224c2e8f1166c992adf558110d004364046ee343cd364c43c1be12169b0c0455d6e9001b6d1c9c76cb12c38971a8c875a932', -7770723856015209502, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -2896682394940030320, 1798769791566, 1798769791566, 1798769791623, 25, 12, 3314824711, 16, true, false, false, 'evt_copied', 'ch_1', 'or_1', 'we_663f8ba74797234a0eb166c1f', NULL, NULL, NULL, NULL, '\x28b52ffd20919d0300d247191b704bdb3008c9b4ac4415b66af20c571f6510d24e80799ffaffef0defbd1fa5ac1f4723afad7b3c21a5407200994e2233380639061120839e6f55cbadbcace35bc1fd3c6f431cbf4c5dc2864595f53c3b461fdf09eec587423b7e99b9b6542ff8f9656f040300041b829da18c794d3c', -2896682393903823896, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730483381603, -2896682397178865797, 1798769791607, 1798769791607, 1798769791707, 25, 13, 3314824711, 17, true, false, false, 'evt_copied', 'ch_1', 'or_1', '', NULL, 'no_endpoint', NULL, NULL, '\x28b52ffd2091950300d207191b7069db26e3fba554a21cbcd232faab0a87626694c0bccffeff7b03efbd23b5ac174593d7d63d3ea09ce440482628d301a063a06328e9a4e75bd5722b33ebf83e703fcfdb0ac72f5377f080d1653dcf2ed1c7b7817b3141d08e5f66ae2dd5087e7ed99b0300041b829da18c794d3c', -2896682393903823896, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -1375134405320723862, 1798769791607, 1798769791607, 1798769791707, 25, 13, 3314824711, 18, false, false, false, 'evt_copied', 'ch_1', 'or_1', 'we_663f8ba74797234a0eb166c1f', NULL, NULL, NULL, NULL, '\x7b7d', -1375134402628172156, NULL, 'stall_1', -2896682397178865797, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730472612927, -2896682393415797279, 1798769791653, 1798769791653, 1798769791798, 25, 14, 3314824711, 21, true, false, true, 'evt_copied', 'ch_1', 'or_1', '', NULL, 'no_endpoint', NULL, NULL, '\x7b226964223a226576745f636f70696564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032372d30312d30315430323a31363a33312e3635335a222c2264617461223a7b7d7d', -2896682393903823896, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, 7192687476166766183, 1798769791653, 1798769791653, 1798769791798, 25, 14, 3314824711, 18, false, false, true, 'evt_copied', 'ch_1', 'or_1', 'we_663f8ba74797234a0eb166c1f', NULL, NULL, NULL, NULL, '\x7b7d', 7192687474197525691, NULL, 'stall_2', -2896682393415797279, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 14300784206242144, -3571502683319188766, 1798769793848, 1798769793848, 1798769793882, 27, 15, 3314824711, 23, true, false, false, 'evt_held_copy', 'ch_held', NULL, '', NULL, 'no_endpoint', NULL, NULL, '\x28b52ffd2097cd030032c81a1c608975b0adc0bf53ea8e2b4264d62b8a58005a432f711a310000e102cff37c213be6da8bc2c96beb1e9d900092034132a072a5814a864a8660a5f57c2b5b6ee5a51d9d99079fe78d88a3ef53e560c3a2ae3dcf4ad347ef0477e343211ebd5162630bd9b166f8f97d77020300071b829da14c7ccd3c', -3571502683398383348, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 14300784198385011, -247689320793487455, 1798769793848, 1798769793848, 1798769793882, 27, 15, 3314824711, 24, false, false, false, 'evt_held_copy', 'ch_held', NULL, 'we_663f8ba976f649b606b3bccdf', NULL, NULL, NULL, NULL, '\x7b7d', -247689319869364245, NULL, 'stall_1', -3571502683319188766, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 5153802772467622434, 1798769802615, 1798769802615, 1798769802668, 27, 17, 3314824711, 25, true, false, false, 'evt_resent', 'ch_a13ee9672c5f', 'or_5', 'we_663f8b97a0f9f92e235e0ab49', '{"shown":"http://a..b/","flaw":"url_host"}', NULL, NULL, NULL, '\x28b52ffd20be7d0400e2091f1c60a973a08c2ddf46525f8f701786982431d886e9ecfea291b2280a945555314569a9ef67829c7d3ef571eaedf85c2f1ccf2588c20c68bb30ef99947e7be1d70747430c1750a4a96382c68ac68ac431777def02b997a5f7f58edcd733849cafc36623830dd232ef7a8e12dd8f0f04e8ebfd70646969045f0f9b53010500db319c60e3a43394a339d6bce618', 5153802770139758065, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 6635686912941141969, -7770723858400782164, 1798769802706, 1798769802756, 1798769802779, 27, 18, 1268484075, 28, false, false, false, 'evt_1b9ce993da43f2a8aa32121e', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd6084007d0800b61239204067aa0e93cd184163a3a6beab094991568a396a37615470fd79479c5114e5402f002e0030001316549e1a876761a094894cf077860afaeafd704b1e88f4eabcd8626d3759b6b463675314964a5cb027fefb6c8e08d04029238f40bc6fefbc7a803390821dcfadc70c80650c96314098c1fede0b27f7729557ef88fbef3ce9e1ea73392c5097911157d8131f6c59168e15159e09b2ac1893a53907bb173674e0eebdfa6e8cae155ab25c220f99b05d902615178944e24e95e06c9c9d9ee6ef95d6ca30927a3bba5aef112116c512080fea66feee54e9ca71a4a7a1d07cf8eab359a8080e00580760b4f159983d64cdc735797786b5be614e078c76e0a7b501a709bdc470621c2a725daa0c', -7770723856015209502, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -1846508393971273775, -8602763342649593067, 1798769802905, 1798769802905, 1798769802948, 27, 19, 3314824711, 25, true, false, false, 'evt_silent', 'ch_a7df985010da', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20be950400e2c91f1f60b5ce0148e930355d7b6488316437611026490c32bdd6dfba89460e4912e0d334a5734ce9bb891c66afaef431eaed78b5be30591e048780c826cabb52927e7be1d70d473aa30974c0b4658165c1b2405ab6eb7b13c8bd0cbdaf77e4be9ea1c37c1d2efb189c805679d7f333d0fd18e0e07cbd1b0e5862d2027c3d5c2e050500db319c60e3a43394a339d6bce618', -8602763344265033612, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772428323106117, 1798769803032, 1798769803032, 1798769803085, 28, 20, 3314824711, 29, true, false, false, 'evt_replayed', 'ch_9', NULL, 'we_663f8b97a0f9f92e235e0ab49', NULL, NULL, NULL, NULL, '\x28b52ffd20a72d040032c91d1e60459c03b5b75fb6da7f0f2dd25c22d37108e22a1c8d4d3cdbcd94280ae2d334b58335955ee66916b55a2624cab352525a57a1970d0e61071248414bc70a8d198d1903c79cd3ab09fceae3f3f2067c9d3e6c16c83c88c7e389a8ca73fa4eb45e5ee6d09ddef7c5a1f1327ca400ce63b2d09d860a4b0103000a1ba2d75070dba5a0', 3606772428138108247, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -4909392362241740847, -6854306514572876385, 1798769809310, 1798769809310, 1798769809310, 29, 0, 0, 31, false, false, false, 'evt_663f8bb8441e32641eed0a5e5', NULL, NULL, 'we_663f8b97a0f9f92e235e0ab49', NULL, NULL, NULL, NULL, '\x28b52ffd20e3850500e24c282150699c03a59aa688f793a89d36d9b8af9b9b95548561db4bb648745a9dcccc981a51141d496d6bf5c8238f4469c2308c7df11d0efb740f7c5fb04078ba63cb4b469662e518c7e44b1c2b7c0f1ba563e33c30f22168fffac1a707a4aec3b16dba2a01340d9a8644a5fabe9f02b91f2f144fef03eeef193a064f1788cdf33d3f0bfdf48edc0a26589ca7238cbc84ccca9a5aac8c219605c1acd6944ee0ef61732803002e964304868a65972a03', -6854306514983141663, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 273674196197879761, -6008452507382726141, 1798769811456, 1798769811456, 1798769811504, 29, 21, 3314824711, 25, true, false, false, 'evt_postback', 'ch_1a31ca4709a0', NULL, 'we_663f8b97a0f9f92e235e0ab49', '{"shown":"http://127.0.0.1:36105/pix"}', NULL, NULL, NULL, '\x28b52ffd20c09d0400628a201e60259b0348e968f5b0d8dfd22aec9a66888e02b9798bb6620f98048270385555a5a2b4a56f6882cf7e7de9e3d4dbf18b3d57c9c458d704db96c67d2d4abfbdefec04e430887628d2b4c841cba1e59014595cdfbb3cee65c99dbd23f7f5fce073f6e76c447041dac65dcfd1409fbd216ec7000c3c7b805ba6238c9616e0eb9f732a0400db31dc60e3b033d461af9907', -6008452505489220951, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, -1069525129970611861, 1798769812019, 1798769812019, 1798769812050, 31, 22, 3314824711, 37, true, true, false, 'evt_cancelled', 'ch_99af10a55de4', 'evt_cancelled', '', '{"shown":"http://127.0.0.1:36105/pix"}', NULL, NULL, NULL, '\x28b52ffd20c1a5040072ca201f5047b50d483157cf361b2398459abcac98cc746d4fba4e974c0dd3c8cc841ed334a1734ce59b899a45afaef250d4dad0d5fa80d7301459803a7720ef4a49796dddaf1f1cc3a2194960d9d0c0906048141ab6e75b8fe5567eded71be27e9eb759bebe893a050b3c8abce7d929e8af37c3fd7800a0f9fab2a2f063f41d4dc0cf6f72290400db31fc60e3b033d489af9907', -1069525131574159847, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, -7548812077123343063, 1798769812059, 1798769812059, 1798769812089, 31, 23, 3314824711, 37, true, false, true, 'evt_erased', 'ch_c28ef8d8a9a5', 'evt_erased', '', '{"shown":"http://127.0.0.1:36105"}', NULL, NULL, NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032372d30312d30315430323a31363a35322e3035395a222c2264617461223a7b7d7d', -7548812074085632801, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, -97728648073672486, 1798769814165, 1798769814165, 1798769814216, 33, 24, 3314824711, 25, true, false, false, 'evt_waiting', 'ch_cca4e1914b21', NULL, 'we_663f8b97a0f9f92e235e0ab49', NULL, NULL, NULL, NULL, '\x28b52ffd20bf950400524a201e60259b03c8286b6b83f7107f09bba619a2a340befa286bc669a48020040e55553504c9a56f677a9afdfad24b536f4b5fece9942291e462df4b98f7b528fdf6c2b30f8c2389c2d023d53541b621db1070cd5ddf9b40eee5e89dbd25eeeb193ecdd9615c88e0255ae65dcf50409fbd1deec704e539fbe2c48e0b907481af87f1540400db31bc60e3b033d459af8907', -97728650543629152, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 7231219632332143973, -3571502683611557637, 1798769814280, 1798769814280, 1798769814330, 34, 25, 3314824711, 39, true, false, false, 'evt_held_1', 'ch_held', NULL, 'we_663f8bbceeedee90f9a3e40d8', NULL, NULL, NULL, NULL, '\x28b52ffd2094bd030002481a1d70c5cd018d68c5dc9a5ae2229a4264dca52a94e31f9392762e79ffff5ecff358933be69a0dc341e7a61af9900a0b090870a07025834a874a0761a565f426d36f9e69467ef312a3afcac2c8fa72419e60d235a3bf04ac9117e0dbae402846564c933bb6cd8dd667270300041b829da18c794d3c', -3571502683398383348, NULL, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 912748562012241253, -3571502682873580001, 1798769814323, 1798769814323, 1798769814426, 34, 26, 3314824711, 39, true, false, false, 'evt_held_2', 'ch_held', NULL, 'we_663f8bbceeedee90f9a3e40d8', NULL, NULL, NULL, NULL, '\x28b52ffd2094ad030002c8191b70897325b6d4bff0c2473485c8b84b55e8d3003ea56cf959ff1f4251145997bff69c0d0342e7a63ab990b004010450b09029c252c752c7802966f466d36fde714efea32c465f99849355c906f9c1c9e78c7eb35827afe2eb8e30304e664d97bfb6cf8d56c5500300041b829da18c794d3c', -3571502683398383348, NULL, NULL, NULL, NULL);
INSERT INTO public.expiry VALUES (315360000000, -1354830230343);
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
INSERT INTO public.periods VALUES (1892160000000, false);
INSERT INTO public.positions VALUES ('reenvio.controls', 0, 10);
INSERT INTO public.positions VALUES ('reenvio.history', 0, 79);
INSERT INTO public.positions VALUES ('reenvio.audit', 0, 83);
INSERT INTO public.replay_counts VALUES (1798769789908, 1, 0, 'rpl_663f8ba5692a435f0eed8d990', 0, NULL);
INSERT INTO public.replay_counts VALUES (1798769792479, 1, 0, 'rpl_663f8ba7f202f0dd8880b2cb9', 0, NULL);
INSERT INTO public.replay_counts VALUES (1798769811055, 1, 0, 'rpl_663f8bb95c68bb4170d3f5756', 0, NULL);
INSERT INTO public.replays VALUES (1798769789539, 2, 'rpl_663f8ba5692a435f0eed8d990', 'test:loja_recovered', 'done', '{"record":"replay/1","account":"loja_recovered","mode":"test","id":"rpl_663f8ba5692a435f0eed8d990","created_at":1798769789539,"since":1798769486876,"until":1798769786876,"total":1,"lanes":{},"endpoint_id":"we_663f8ba28112cecee3e89c23c","status":"done","revision":2,"recovery":{"host":""}}', 253402300799999);
INSERT INTO public.replays VALUES (1798769792196, 3, 'rpl_663f8ba7f202f0dd8880b2cb9', 'test:market_3', 'done', '{"record":"replay/1","account":"market_3","mode":"test","id":"rpl_663f8ba7f202f0dd8880b2cb9","created_at":1798769792196,"since":1577836800000,"until":null,"total":1,"lanes":{},"status":"done","revision":3,"about":"stall_2"}', NULL);
INSERT INTO public.replays VALUES (1798769803685, 1, 'rpl_663f8bb2e703a80c71e1938f0', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663f8bb2e703a80c71e1938f0","created_at":1798769803685,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":1}', NULL);
INSERT INTO public.replays VALUES (1798769810458, 3, 'rpl_663f8bb95c68bb4170d3f5756', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663f8bb95c68bb4170d3f5756","created_at":1798769810458,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}', NULL);
INSERT INTO public.replays VALUES (1798769812685, 3, 'rpl_663f8bbb7c1bfde5461e614cd', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_663f8bbb7c1bfde5461e614cd","created_at":1798769812685,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}', NULL);
INSERT INTO public.requests VALUES (1798769786827, true, 'att_663f8ba4cc432acc9ab938827', 'test:loja_recovered', 'hook_b7db296801f67edabe2af753', 'we_663f8ba28112cecee3e89c23c', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798769786827, true, 'att_663f8ba5ba64a3df5a2574001', 'test:loja_recovered', 'hook_cf81f7e05794a987cbad6441', 'we_663f8ba28112cecee3e89c23c', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798769791798, true, 'att_663f8ba8329884adf3d3f74f7', 'test:market_3', 'hook_ce425d4847468d6185c0dda7', 'we_663f8ba74797234a0eb166c1f', NULL, NULL, NULL, 'stall_2');
INSERT INTO public.requests VALUES (1798769809310, true, 'att_663f8bb8443223239df49dc12', 'test:loja_7', 'hook_3d6dd7ccc9c4a8be2b3d2d75', 'we_663f8b97a0f9f92e235e0ab49', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798769802668, true, 'att_663f8bb8f3b0f5a86d61e9b57', 'test:loja_7', 'hook_899ede088a0eed223d78af4c', 'we_663f8b97a0f9f92e235e0ab49', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798769803085, true, 'att_663f8bb9e1b57559f3679858b', 'test:loja_7', 'hook_d3887145e3f27e0867c63d8f', 'we_663f8b97a0f9f92e235e0ab49', NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 1, '\x65019fc11f3011e5158992cd0c83d54e', 'test:loja_moved', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 2, '\xf6f9460d2ebbb4b68283e1808ac9f789', 'test:loja_moved', 'charge.paid', '', 'success', 'event', 'own', NULL, NULL, 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 3, '\x8c860fb17e75897537b067be7025114f', 'test:loja_filtered', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 4, '\x7e4e8d26e619b0fd86234a529790f734', 'test:loja_late', 'charge.created', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 5, '\x74de7b29d02c3b911cf7b7e5126e080d', 'test:loja_late', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 7, '\x30a77dfd65551ccc881057b7f94b07ef', 'test:loja_late', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 6, '\x40a034a779e66dcbdb8b34a0698ffe8d', 'test:loja_late', 'charge.created', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 8, '\x1e4d930ff6d84e17da11ff1f1f5afa19', 'live:loja_mailed', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 9, '\x4acc6f7b5a9c0494f27ae4f20779d76e', 'live:loja_mailed', 'charge.paid', 'we_663f8b9d983be59939695c8b8', 'dead', 'event', NULL, 'http://127.0.0.1:37203', '127.0.0.1', 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 10, '\x0cac7095534fe083bed258c1a3b82481', 'live:loja_mailed', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 11, '\xbafda4fb3b65f8ec10e6fc9b63fd4a56', 'live:loja_mailed', 'charge.paid', 'we_663f8b9d983be59939695c8b8', 'success', 'event', NULL, 'http://127.0.0.1:37203', '127.0.0.1', 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 12, '\xe68040f5145e4089b5e78c4b6c78cf4a', 'test:loja_recovered', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 13, '\x7212eaf85b01e53b1afb8a7d2abe9d94', 'test:loja_recovered', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 14, '\x968a92169ea9d1f24df8a986d945c988', 'test:loja_recovered', 'charge.paid', 'we_663f8ba28112cecee3e89c23c', 'dead', 'event', NULL, 'http://127.0.0.1:42829', '127.0.0.1', 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 15, '\x12be72f82d3148844fc101933256d639', 'test:loja_recovered', 'charge.paid', 'we_663f8ba28112cecee3e89c23c', 'success', 'event', NULL, 'http://127.0.0.1:42829', '127.0.0.1', 'Reenvio/0.3.0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 16, '\x721f4c754f3fd146a2ffd345f483e28f', 'test:market_3', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 18, '\x14a8a00ffa4447f97177c6319c9c8ad1', 'test:market_3', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 20, '\x7396c40e1c3f21d48c7e6d22b9c81bf5', 'test:market_3', 'charge.paid', 'we_663f8ba74797234a0eb166c1f', 'failed', 'event', NULL, 'http://127.0.0.1:36105', '127.0.0.1', NULL, NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 17, '\xd26ecb767a7c15a47ba82b693d800300', 'test:stall_1', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 19, '\xf85beab96e4a55686d853948d122877a', 'test:market_3', 'charge.paid', 'we_663f8ba74797234a0eb166c1f', 'failed', 'event', NULL, 'http://127.0.0.1:36105', '127.0.0.1', NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 21, '\xc0e97cf24c23b956c15a9b41147bf1ec', 'test:stall_2', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 22, '\x4ed29bed61777de656e5174d74298c76', 'test:market_3', 'charge.paid', 'we_663f8ba74797234a0eb166c1f', 'success', 'event', NULL, 'http://127.0.0.1:36105', '127.0.0.1', 'Reenvio/0.3.0', NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 24, '\x61c227184755c94bc56b9dfc58509487', 'live:market_3', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 23, '\xf7068cd39369c569ba261bd00c1a1517', 'live:stall_1', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 25, '\x1c168172a95805670c85728cce55069e', 'test:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 26, '\xda076561df9d72013051f47f22499ae4', 'test:loja_7', 'charge.paid', '', 'dead', 'event', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 27, '\xde45c83bfdb029b1c43b43edd4e9334b', 'test:loja_7', 'charge.paid', 'we_663f8b97a0f9f92e235e0ab49', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:36105', '127.0.0.1', 'Reenvio/0.3.0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 28, '\x42715d2da96860bc28abe26bf724a55b', 'test:loja_7', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 29, '\x3d76779b96e9a1ebb4900ae96ffa8a7c', 'test:loja_7', 'charge.refunded', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 30, '\xbff8a3bdb52d23f4af668bbb93095a06', 'test:loja_7', 'charge.refunded', 'we_663f8b97a0f9f92e235e0ab49', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:36105', '127.0.0.1', NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 31, '\x6b9a15267bb30529276e2a08a917f11e', 'test:loja_7', 'ping', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 33, '\xe0294467277729ec9a2cb857533e58b1', 'test:loja_7', 'ping', 'we_663f8b97a0f9f92e235e0ab49', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:36105', '127.0.0.1', 'Reenvio/0.3.0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 34, '\x076cae4101bf8ce5eeea0cdc9bd9082d', 'test:loja_7', 'charge.paid', 'we_663f8b97a0f9f92e235e0ab49', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:36105', '127.0.0.1', 'Reenvio/0.3.0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 35, '\x9907b08dcbbe940308de21e5c367f682', 'test:loja_7', 'charge.refunded', 'we_663f8b97a0f9f92e235e0ab49', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:36105', '127.0.0.1', 'Reenvio/0.3.0', 'Authorization X-Token', NULL, NULL, false);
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
CREATE INDEX attempt_rows_1892160000000_child_endpoint_bundle ON public.attempt_rows_1892160000000 USING btree (hashtextextended(child, endpoint_bundle), resolved, created_at) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX attempt_rows_1892160000000_child_stream ON public.attempt_rows_1892160000000 USING btree (hashtextextended(child, (stream)::bigint), resolved, created_at) WHERE ((child IS NOT NULL) AND (stream IS NOT NULL));
CREATE INDEX attempt_rows_1892160000000_child_type_bundle ON public.attempt_rows_1892160000000 USING btree (hashtextextended(child, type_bundle), resolved, created_at) WHERE ((child IS NOT NULL) AND (type_bundle IS NOT NULL));
CREATE INDEX attempt_rows_endpoint_bundle ON ONLY public.attempt_rows USING btree (endpoint_bundle, resolved, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX attempt_rows_1892160000000_endpoint_bundle_resolved_created_idx ON public.attempt_rows_1892160000000 USING btree (endpoint_bundle, resolved, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX attempt_rows_by_event ON ONLY public.attempt_rows USING btree (event_key, digest);
CREATE INDEX attempt_rows_1892160000000_event_key_digest_idx ON public.attempt_rows_1892160000000 USING btree (event_key, digest);
CREATE UNIQUE INDEX attempt_rows_id ON ONLY public.attempt_rows USING btree (packed_id, period);
ALTER TABLE ONLY public.attempt_rows REPLICA IDENTITY USING INDEX attempt_rows_id;
CREATE UNIQUE INDEX attempt_rows_1892160000000_packed_id_period_idx ON public.attempt_rows_1892160000000 USING btree (packed_id, period);
ALTER TABLE ONLY public.attempt_rows_1892160000000 REPLICA IDENTITY USING INDEX attempt_rows_1892160000000_packed_id_period_idx;
CREATE INDEX attempt_rows_stream ON ONLY public.attempt_rows USING btree (stream, resolved, created_at);
CREATE INDEX attempt_rows_1892160000000_stream_resolved_created_at_idx ON public.attempt_rows_1892160000000 USING btree (stream, resolved, created_at);
CREATE INDEX attempt_rows_type_bundle ON ONLY public.attempt_rows USING btree (type_bundle, resolved, created_at) WHERE (type_bundle IS NOT NULL);
CREATE INDEX attempt_rows_1892160000000_type_bundle_resolved_created_at_idx ON public.attempt_rows_1892160000000 USING btree (type_bundle, resolved, created_at) WHERE (type_bundle IS NOT NULL);
CREATE INDEX audit_by_account ON public.audit USING btree (account, created_at, id);
CREATE INDEX audit_by_actor ON public.audit USING btree (actor, created_at, id);
CREATE INDEX conflicts_by_age ON public.conflicts USING btree (noticed_at);
CREATE INDEX delivery_rows_1892160000000_child_endpoint_bundle ON public.delivery_rows_1892160000000 USING btree (hashtextextended(child, endpoint_bundle), succeeded, created_at) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX delivery_rows_1892160000000_child_stream ON public.delivery_rows_1892160000000 USING btree (hashtextextended(child, (stream)::bigint), succeeded, created_at) WHERE ((child IS NOT NULL) AND (stream IS NOT NULL));
CREATE INDEX delivery_rows_1892160000000_child_type_bundle ON public.delivery_rows_1892160000000 USING btree (hashtextextended(child, type_bundle), succeeded, created_at) WHERE ((child IS NOT NULL) AND (type_bundle IS NOT NULL));
CREATE INDEX delivery_rows_1892160000000_child_undelivered ON public.delivery_rows_1892160000000 USING btree (child, indexed_endpoint_id, event_at, packed_code) WHERE ((child IS NOT NULL) AND (NOT succeeded));
CREATE INDEX delivery_rows_endpoint_bundle ON ONLY public.delivery_rows USING btree (endpoint_bundle, succeeded, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX delivery_rows_1892160000000_endpoint_bundle_succeeded_creat_idx ON public.delivery_rows_1892160000000 USING btree (endpoint_bundle, succeeded, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX delivery_rows_by_postback ON ONLY public.delivery_rows USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_1892160000000_hashtextextended_stream_succeed_idx ON public.delivery_rows_1892160000000 USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_undelivered ON ONLY public.delivery_rows USING btree (indexed_scope, indexed_endpoint_id, event_at, packed_code, GREATEST(event_at, updated_at)) WHERE (NOT succeeded);
CREATE INDEX delivery_rows_1892160000000_indexed_scope_indexed_endpoint__idx ON public.delivery_rows_1892160000000 USING btree (indexed_scope, indexed_endpoint_id, event_at, packed_code, GREATEST(event_at, updated_at)) WHERE (NOT succeeded);
CREATE INDEX delivery_rows_dead ON ONLY public.delivery_rows USING btree (indexed_scope, indexed_endpoint_id, dead_host, event_at, packed_code, ended_at) WHERE ((dead_host IS NOT NULL) AND (NOT succeeded));
CREATE INDEX delivery_rows_1892160000000_indexed_scope_indexed_endpoint_idx1 ON public.delivery_rows_1892160000000 USING btree (indexed_scope, indexed_endpoint_id, dead_host, event_at, packed_code, ended_at) WHERE ((dead_host IS NOT NULL) AND (NOT succeeded));
CREATE INDEX delivery_rows_updated_late ON ONLY public.delivery_rows USING btree (indexed_scope, length(((updated_at - created_at))::text), created_at, updated_at) WHERE ((updated_at - created_at) > 60000);
CREATE INDEX delivery_rows_1892160000000_indexed_scope_length_created_at_idx ON public.delivery_rows_1892160000000 USING btree (indexed_scope, length(((updated_at - created_at))::text), created_at, updated_at) WHERE ((updated_at - created_at) > 60000);
CREATE UNIQUE INDEX delivery_rows_code ON ONLY public.delivery_rows USING btree (packed_code, period);
ALTER TABLE ONLY public.delivery_rows REPLICA IDENTITY USING INDEX delivery_rows_code;
CREATE UNIQUE INDEX delivery_rows_1892160000000_packed_code_period_idx ON public.delivery_rows_1892160000000 USING btree (packed_code, period);
ALTER TABLE ONLY public.delivery_rows_1892160000000 REPLICA IDENTITY USING INDEX delivery_rows_1892160000000_packed_code_period_idx;
CREATE INDEX delivery_rows_stream ON ONLY public.delivery_rows USING btree (stream, succeeded, created_at);
CREATE INDEX delivery_rows_1892160000000_stream_succeeded_created_at_idx ON public.delivery_rows_1892160000000 USING btree (stream, succeeded, created_at);
CREATE INDEX delivery_rows_type_bundle ON ONLY public.delivery_rows USING btree (type_bundle, succeeded, created_at) WHERE (type_bundle IS NOT NULL);
CREATE INDEX delivery_rows_1892160000000_type_bundle_succeeded_created_a_idx ON public.delivery_rows_1892160000000 USING btree (type_bundle, succeeded, created_at) WHERE (type_bundle IS NOT NULL);
CREATE INDEX destinations_by_age ON public.destinations USING btree (day);
CREATE INDEX destinations_to_check ON public.destinations USING btree (check_at) WHERE (check_at IS NOT NULL);
CREATE INDEX dictionaries_by_age ON public.dictionaries USING btree (learned_at);
CREATE INDEX event_rows_by_age ON ONLY public.event_rows USING btree (accepted_at);
CREATE INDEX event_rows_1892160000000_accepted_at_idx ON public.event_rows_1892160000000 USING btree (accepted_at);
CREATE INDEX event_rows_cancelled ON ONLY public.event_rows USING btree (accepted_at) WHERE cancelled;
CREATE INDEX event_rows_1892160000000_accepted_at_idx1 ON public.event_rows_1892160000000 USING btree (accepted_at) WHERE cancelled;
CREATE INDEX event_rows_1892160000000_child_endpoint_bundle ON public.event_rows_1892160000000 USING btree (hashtextextended(child, endpoint_bundle), created_at, id) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX event_rows_1892160000000_child_stream ON public.event_rows_1892160000000 USING btree (hashtextextended(child, (stream)::bigint), created_at, id) WHERE ((child IS NOT NULL) AND (stream IS NOT NULL));
CREATE INDEX event_rows_endpoint_bundle ON ONLY public.event_rows USING btree (endpoint_bundle, created_at, id) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX event_rows_1892160000000_endpoint_bundle_created_at_id_idx ON public.event_rows_1892160000000 USING btree (endpoint_bundle, created_at, id) WHERE (endpoint_bundle IS NOT NULL);
CREATE UNIQUE INDEX event_rows_key ON ONLY public.event_rows USING btree (event_key, digest, period, stream);
ALTER TABLE ONLY public.event_rows REPLICA IDENTITY USING INDEX event_rows_key;
CREATE UNIQUE INDEX event_rows_1892160000000_event_key_digest_period_stream_idx ON public.event_rows_1892160000000 USING btree (event_key, digest, period, stream);
ALTER TABLE ONLY public.event_rows_1892160000000 REPLICA IDENTITY USING INDEX event_rows_1892160000000_event_key_digest_period_stream_idx;
CREATE INDEX event_rows_by_charge ON ONLY public.event_rows USING btree (hashtextextended(charge_code, (0)::bigint)) WHERE (charge_code IS NOT NULL);
CREATE INDEX event_rows_1892160000000_hashtextextended_idx ON public.event_rows_1892160000000 USING btree (hashtextextended(charge_code, (0)::bigint)) WHERE (charge_code IS NOT NULL);
CREATE INDEX event_rows_by_order ON ONLY public.event_rows USING btree (hashtextextended(order_code, (0)::bigint)) WHERE (order_code IS NOT NULL);
CREATE INDEX event_rows_1892160000000_hashtextextended_idx1 ON public.event_rows_1892160000000 USING btree (hashtextextended(order_code, (0)::bigint)) WHERE (order_code IS NOT NULL);
CREATE INDEX event_rows_copies ON ONLY public.event_rows USING btree (hashtextextended(child, child_digest)) WHERE (child IS NOT NULL);
CREATE INDEX event_rows_1892160000000_hashtextextended_idx2 ON public.event_rows_1892160000000 USING btree (hashtextextended(child, child_digest)) WHERE (child IS NOT NULL);
CREATE INDEX event_rows_stream ON ONLY public.event_rows USING btree (stream, created_at, id);
CREATE INDEX event_rows_1892160000000_stream_created_at_id_idx ON public.event_rows_1892160000000 USING btree (stream, created_at, id);
CREATE INDEX event_rows_passed_over ON ONLY public.event_rows USING btree (stream, published_at) WHERE (not_sent_reason = ANY (ARRAY['too_old'::text, 'outside_window'::text]));
CREATE INDEX event_rows_1892160000000_stream_published_at_idx ON public.event_rows_1892160000000 USING btree (stream, published_at) WHERE (not_sent_reason = ANY (ARRAY['too_old'::text, 'outside_window'::text]));
CREATE INDEX event_rows_too_old ON ONLY public.event_rows USING btree (too_old_scope, created_at, id) WHERE (too_old_scope IS NOT NULL);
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
ALTER INDEX public.attempt_rows_endpoint_bundle ATTACH PARTITION public.attempt_rows_1892160000000_endpoint_bundle_resolved_created_idx;
ALTER INDEX public.attempt_rows_by_event ATTACH PARTITION public.attempt_rows_1892160000000_event_key_digest_idx;
ALTER INDEX public.attempt_rows_id ATTACH PARTITION public.attempt_rows_1892160000000_packed_id_period_idx;
ALTER INDEX public.attempt_rows_stream ATTACH PARTITION public.attempt_rows_1892160000000_stream_resolved_created_at_idx;
ALTER INDEX public.attempt_rows_type_bundle ATTACH PARTITION public.attempt_rows_1892160000000_type_bundle_resolved_created_at_idx;
ALTER INDEX public.delivery_rows_endpoint_bundle ATTACH PARTITION public.delivery_rows_1892160000000_endpoint_bundle_succeeded_creat_idx;
ALTER INDEX public.delivery_rows_by_postback ATTACH PARTITION public.delivery_rows_1892160000000_hashtextextended_stream_succeed_idx;
ALTER INDEX public.delivery_rows_undelivered ATTACH PARTITION public.delivery_rows_1892160000000_indexed_scope_indexed_endpoint__idx;
ALTER INDEX public.delivery_rows_dead ATTACH PARTITION public.delivery_rows_1892160000000_indexed_scope_indexed_endpoint_idx1;
ALTER INDEX public.delivery_rows_updated_late ATTACH PARTITION public.delivery_rows_1892160000000_indexed_scope_length_created_at_idx;
ALTER INDEX public.delivery_rows_code ATTACH PARTITION public.delivery_rows_1892160000000_packed_code_period_idx;
ALTER INDEX public.delivery_rows_stream ATTACH PARTITION public.delivery_rows_1892160000000_stream_succeeded_created_at_idx;
ALTER INDEX public.delivery_rows_type_bundle ATTACH PARTITION public.delivery_rows_1892160000000_type_bundle_succeeded_created_a_idx;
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
