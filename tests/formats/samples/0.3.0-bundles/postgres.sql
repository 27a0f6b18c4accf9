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
	type_bundle bigint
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
    type_bundle bigint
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
    type_bundle bigint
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
    type_bundle bigint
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
    attempt_rows.type_bundle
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
            streams.type_bundle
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
    type_bundle bigint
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
    type_bundle bigint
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
    delivery_rows.type_bundle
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
            streams.type_bundle
           FROM public.streams
          WHERE (streams.id = delivery_rows.stream)
         OFFSET 0) shared;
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
    endpoint_bundle bigint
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
    endpoint_bundle bigint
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
    event_rows.endpoint_bundle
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
    fact text NOT NULL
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
INSERT INTO public.activity VALUES (1798700400000, 1, 0, 1, 8, 1798700895007, NULL, 'test:loja_moved', '', NULL);
INSERT INTO public.activity VALUES (1798700400000, 2, 0, 2, 14, 1798700897166, NULL, 'test:loja_late', '', NULL);
INSERT INTO public.activity VALUES (1798700400000, 1, 1, 1, 4, 1798700913190, 1798700902195, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798700400000, 2, 0, 2, 11, 1798700913787, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798700400000, 4, 2, 6, 61, 1798700913189, 1798700915976, 'test:loja_7', 'we_663e8afe1a0064cf9e987e5ba', 'http_error');
INSERT INTO public.arrivals VALUES (0, 1798700894937, 0, -1428471671944110086, 0, 'test:loja_moved', 'evt_moved');
INSERT INTO public.arrivals VALUES (2, 1798700895835, 1, -1654851394285629227, 0, 'test:loja_filtered', 'evt_filtered');
INSERT INTO public.arrivals VALUES (3, 1798700896224, 2, 8975521489339656155, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (4, 1798700896227, 3, 3380136512110447651, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (7, 1798700897031, 2, 8975521489339656155, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (8, 1798700897031, 3, 3380136512110447651, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (11, 1798700902159, 7, 3891095315871767979, 0, 'test:loja_7', 'evt_resent');
INSERT INTO public.arrivals VALUES (14, 1798700902341, 8, -7770723856893684438, 0, 'test:loja_7', 'evt_633c20d9e7e7e1e183238520');
INSERT INTO public.arrivals VALUES (16, 1798700902638, 10, 3606772424679789729, 0, 'test:loja_7', 'evt_replayed');
INSERT INTO public.arrivals VALUES (35, 1798700913166, 11, 4152327081027682881, 0, 'test:loja_7', 'evt_postback');
INSERT INTO public.arrivals VALUES (38, 1798700913658, 12, -815843523403547049, 0, 'test:loja_stopped', 'evt_cancelled');
INSERT INTO public.arrivals VALUES (40, 1798700913765, 13, 5953818329797651570, 0, 'test:loja_stopped', 'evt_erased');
INSERT INTO public.arrivals VALUES (46, 1798700915945, 14, 81025795463440002, 0, 'test:loja_7', 'evt_waiting');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -2486603551824744378, -1428471671944110086, 1798700895007, 1798700894937, NULL, 2, NULL, 200, 8, true, '\x1663e8afe79332751efd696269', '\x20ea87d2020f872dd7fcb1ff45', 'evt_moved', NULL, 'http://127.0.0.1:41393', '127.0.0.1', NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -9103955458842036006, 8975521489339656155, 1798700897165, 1798700897031, NULL, 6, NULL, 200, 6, true, '\x1663e8b0087e595ed6eb81cab5', '\x2044ed91c9deee861ef41e3286', 'evt_shared', NULL, 'http://127.0.0.1:41393', '127.0.0.1', NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -9103955458842036006, 3380136512110447651, 1798700897166, 1798700897031, NULL, 7, NULL, 200, 8, true, '\x1663e8b008994f06a7779dbb5e', '\x205b9d5af6db205bdaab3c07e6', 'evt_shared', NULL, 'http://127.0.0.1:41393', '127.0.0.1', NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 3891095315871767979, 1798700902195, 1798700902159, NULL, 9, NULL, NULL, NULL, false, '\x1663e8b0552190d43f9b419436', '\x20d6b66b38e0fb56f5ff247fcf', 'evt_resent', NULL, 'http://a..b/', '', 'invalid_url', '["invalid_url",{},["url_host",{},null]]', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 8824698041967620049, -6854306514939042778, 1798700911003, 1798700910761, NULL, 15, NULL, 200, 22, true, '\x1663e8b0d7d7463a58c1fc3231', '\x20b0da5a4f99479dead58c0806', 'evt_663e8b0d7d6cbfdbf12f0eab9', 'ping', NULL, NULL, NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 3891095315871767979, 1798700911646, 1798700902159, NULL, 16, 2, 200, 13, true, '\x1663e8b0e501705eb9be78ba44', '\x203f35e6098f1e3d538b1c5fa6', 'evt_resent', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 3891095315871767979, 1798700902195, 1798700902159, 1798700903208, 10, NULL, 500, 10, true, '\x1663e8b0554f1ddd953c867307', '\x203f35e6098f1e3d538b1c5fa6', 'evt_resent', NULL, NULL, NULL, 'http_error', '["answered",{"status":"500"},null]', 'não deu', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772424679789729, 1798700912688, 1798700902638, NULL, 17, 2, 200, 3, true, '\x1663e8b0f4bdddb14226915af6', '\x208ec7ae5ed293643c7a223e82', 'evt_replayed', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772424679789729, 1798700902711, 1798700902638, NULL, 13, NULL, NULL, NULL, true, '\x1663e8b05d02b6451626c4cc86', '\x208ec7ae5ed293643c7a223e82', 'evt_replayed', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 4152327081027682881, 1798700913189, 1798700913166, NULL, 16, NULL, 200, 1, true, '\x1663e8b0fceb7fc8423ada43bf', '\x208c22a0a3d0e28288d08f772e', 'evt_postback', NULL, NULL, NULL, NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 4152327081027682881, 1798700913190, 1798700913166, NULL, 18, NULL, 200, 4, true, '\x1663e8b0fcf3b71ea4da6e313d', '\x203659810d2acc6210b6256bc4', 'evt_postback', NULL, 'http://127.0.0.1:41393/pix', '127.0.0.1', NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, -815843523403547049, 1798700913713, 1798700913658, NULL, 20, NULL, 200, 8, true, '\x1663e8b1050309f1bcf0629ead', '\x20e9ff37d51de3fa5a7f260034', 'evt_cancelled', NULL, 'http://127.0.0.1:41393/pix', '127.0.0.1', NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, 5953818329797651570, 1798700913787, 1798700913765, NULL, 20, NULL, 200, 3, true, '\x1663e8b1060f5f43f61410d5a8', '\x200f91f6d4d947210110fd4b0a', 'evt_erased', NULL, 'http://127.0.0.1:41393', '127.0.0.1', NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, 81025795463440002, 1798700915976, 1798700915945, 1798700916989, 10, NULL, 503, 12, false, '\x1663e8b12798e9d97c671adb66', '\x207405d2e50c48335327796965', 'evt_waiting', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL);
INSERT INTO public.audit VALUES (1798700893933, 'aud_663e8afd70f664ec364ed6175', 'admin', NULL, 'account.create', 'loja_7', NULL, 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798700893933, 'aud_663e8afd70f7f9d5a62714336', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663e8afd70869bb9d9a1d67c6', NULL);
INSERT INTO public.audit VALUES (1798700893933, 'aud_663e8afd70f86c7dabe91d218', 'admin', NULL, 'key.create', 'loja_7', 'test', 'key_663e8afd7087ad566bc845c2e', NULL);
INSERT INTO public.audit VALUES (1798700893996, 'aud_663e8afd805c97f17efe98a05', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663e8afd7e1eb03390391d536', NULL);
INSERT INTO public.audit VALUES (1798700894089, 'aud_663e8afd97037f298a13822b3', 'admin', NULL, 'key.revoke', 'loja_7', 'live', 'key_663e8afd7e1eb03390391d536', NULL);
INSERT INTO public.audit VALUES (1798700894158, 'aud_663e8afda7f18bea9404061cf', 'admin', NULL, 'portal_link.create', 'loja_7', 'live', 'link_663e8afda7ef40ef484663f8c', NULL);
INSERT INTO public.audit VALUES (1798700894231, 'aud_663e8afdb99dc745b014c4489', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663e8afdb752b80b084d89385', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798700894308, 'aud_663e8afdcc7ec2227de9b533f', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663e8afdc9e4f8dce5fedf85a', 'Ana (monitor)');
INSERT INTO public.audit VALUES (1798700894378, 'aud_663e8afddd8637d1cea37cb35', 'admin', NULL, 'token.revoke', NULL, NULL, 'tok_663e8afdb752b80b084d89385', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798700894428, 'aud_663e8afde9e6f0c50e273f3a6', 'key_663e8afd7087ad566bc845c2e', 'key_663e8afd7087ad566bc845c2e', 'postback_secret.rotate', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798700894503, 'aud_663e8afdfc17debd4c1426a32', 'key_663e8afd7087ad566bc845c2e', 'key_663e8afd7087ad566bc845c2e', 'endpoint.create', 'loja_7', 'test', 'we_663e8afdf93e3754257f1ed8e', NULL);
INSERT INTO public.audit VALUES (1798700894566, 'aud_663e8afe0b938655893f318d1', 'key_663e8afd7087ad566bc845c2e', 'key_663e8afd7087ad566bc845c2e', 'endpoint.delete', 'loja_7', 'test', 'we_663e8afdf93e3754257f1ed8e', NULL);
INSERT INTO public.audit VALUES (1798700894631, 'aud_663e8afe1b7665a319e468231', 'key_663e8afd7087ad566bc845c2e', 'key_663e8afd7087ad566bc845c2e', 'endpoint.create', 'loja_7', 'test', 'we_663e8afe1a0064cf9e987e5ba', NULL);
INSERT INTO public.audit VALUES (1798700894672, 'aud_663e8afe254e818376cdb4262', 'key_663e8afd7087ad566bc845c2e', 'key_663e8afd7087ad566bc845c2e', 'endpoint.rotate_secret', 'loja_7', 'test', 'we_663e8afe1a0064cf9e987e5ba', NULL);
INSERT INTO public.audit VALUES (1798700894720, 'aud_663e8afe311f36b70302654a9', 'admin', NULL, 'format.create', NULL, NULL, 'own', NULL);
INSERT INTO public.audit VALUES (1798700894771, 'aud_663e8afe3d9e17b91398185fe', 'admin', NULL, 'account.create', 'loja_moved', NULL, 'loja_moved', NULL);
INSERT INTO public.audit VALUES (1798700894771, 'aud_663e8afe3d9f7151e1974527d', 'admin', NULL, 'key.create', 'loja_moved', 'live', 'key_663e8afe3b1d1a7a71dab274e', NULL);
INSERT INTO public.audit VALUES (1798700894771, 'aud_663e8afe3d9fccf9e60055f5d', 'admin', NULL, 'key.create', 'loja_moved', 'test', 'key_663e8afe3b1dae75a29d832fb', NULL);
INSERT INTO public.audit VALUES (1798700894855, 'aud_663e8afe52259c252a1145af5', 'key_663e8afe3b1dae75a29d832fb', 'key_663e8afe3b1dae75a29d832fb', 'endpoint.create', 'loja_moved', 'test', 'we_663e8afe4e327a0205296d085', NULL);
INSERT INTO public.audit VALUES (1798700895500, 'aud_663e8afeef7a03cde13fb7441', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.paid', NULL);
INSERT INTO public.audit VALUES (1798700895538, 'aud_663e8afef8e5e930827a16b0b', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798700895579, 'aud_663e8aff02cd57af3887d2975', 'admin', NULL, 'event_type.delete', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798700895638, 'aud_663e8aff1156a26e63e8cbaf6', 'admin', NULL, 'account.create', 'loja_filtered', NULL, 'loja_filtered', NULL);
INSERT INTO public.audit VALUES (1798700895638, 'aud_663e8aff1158160caf6321cf4', 'admin', NULL, 'key.create', 'loja_filtered', 'live', 'key_663e8aff0d8e9c4e6c674572b', NULL);
INSERT INTO public.audit VALUES (1798700895638, 'aud_663e8aff11588fba15a89c1eb', 'admin', NULL, 'key.create', 'loja_filtered', 'test', 'key_663e8aff0d8f3452cc0c503c0', NULL);
INSERT INTO public.audit VALUES (1798700895731, 'aud_663e8aff28009ebd5c018a590', 'key_663e8aff0d8f3452cc0c503c0', 'key_663e8aff0d8f3452cc0c503c0', 'endpoint.create', 'loja_filtered', 'test', 'we_663e8aff1c51a205e46fe2725', NULL);
INSERT INTO public.audit VALUES (1798700896041, 'aud_663e8aff739b357e713a85596', 'admin', NULL, 'account.create', 'loja_late', NULL, 'loja_late', NULL);
INSERT INTO public.audit VALUES (1798700896041, 'aud_663e8aff739ccd5204e0a1ecf', 'admin', NULL, 'key.create', 'loja_late', 'live', 'key_663e8aff7151971990a08601b', NULL);
INSERT INTO public.audit VALUES (1798700896041, 'aud_663e8aff739d3c706bae291b3', 'admin', NULL, 'key.create', 'loja_late', 'test', 'key_663e8aff7152f95a90ed0e28e', NULL);
INSERT INTO public.audit VALUES (1798700896588, 'aud_663e8afff939b9dec941dcc49', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'deliver_from');
INSERT INTO public.audit VALUES (1798700896588, 'aud_663e8afff93b12becd2793ddb', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'send_missed');
INSERT INTO public.audit VALUES (1798700902569, 'aud_663e8b05ad4dda672d2512c63', 'key_663e8afd7087ad566bc845c2e', 'key_663e8afd7087ad566bc845c2e', 'endpoint.update', 'loja_7', 'test', 'we_663e8afe1a0064cf9e987e5ba', 'enabled');
INSERT INTO public.audit VALUES (1798700902990, 'aud_663e8b06140f8356bb08a1dc6', 'key_663e8afd7087ad566bc845c2e', 'key_663e8afd7087ad566bc845c2e', 'endpoint.update', 'loja_7', 'test', 'we_663e8afe1a0064cf9e987e5ba', 'enabled');
INSERT INTO public.audit VALUES (1798700903272, 'aud_663e8b06590b7e194dbf92389', 'key_663e8afd7087ad566bc845c2e', 'key_663e8afd7087ad566bc845c2e', 'replay.create', 'loja_7', 'test', 'rpl_663e8b0649714936191d820fe', NULL);
INSERT INTO public.audit VALUES (1798700903730, 'aud_663e8b06c8c441680725ce0a7', 'key_663e8afd7087ad566bc845c2e', 'key_663e8afd7087ad566bc845c2e', 'replay.cancel', 'loja_7', 'test', 'rpl_663e8b0649714936191d820fe', NULL);
INSERT INTO public.audit VALUES (1798700910763, 'aud_663e8b0d7de66b7e7266b66b5', 'key_663e8afd7087ad566bc845c2e', 'key_663e8afd7087ad566bc845c2e', 'endpoint.ping', 'loja_7', 'test', 'we_663e8afe1a0064cf9e987e5ba', 'att_663e8b0d7d7463a58c1fc3231');
INSERT INTO public.audit VALUES (1798700911624, 'aud_663e8b0e5019b0d83bbfd9ec4', 'key_663e8afd7087ad566bc845c2e', 'key_663e8afd7087ad566bc845c2e', 'delivery.resend', 'loja_7', 'test', 'hook_3f35e6098f1e3d538b1c5fa6', 'att_663e8b0e501705eb9be78ba44');
INSERT INTO public.audit VALUES (1798700911924, 'aud_663e8b0e994a7ada25d29f6cc', 'key_663e8afd7087ad566bc845c2e', 'key_663e8afd7087ad566bc845c2e', 'replay.create', 'loja_7', 'test', 'rpl_663e8b0e8fdf574917cbab8c1', NULL);
INSERT INTO public.audit VALUES (1798700913421, 'aud_663e8b1006d18a36f256bbaea', 'admin', NULL, 'account.create', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798700913421, 'aud_663e8b1006d2e6226c63812c0', 'admin', NULL, 'key.create', 'loja_stopped', 'live', 'key_663e8b1005ab5b603db8a01aa', NULL);
INSERT INTO public.audit VALUES (1798700913421, 'aud_663e8b1006d33bd206fe9f753', 'admin', NULL, 'key.create', 'loja_stopped', 'test', 'key_663e8b1005ac329c951c567d8', NULL);
INSERT INTO public.audit VALUES (1798700913519, 'aud_663e8b101eafb0db8820be60e', 'admin', NULL, 'account.create', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798700913519, 'aud_663e8b101eb112899155ef736', 'admin', NULL, 'key.create', 'loja_closed', 'live', 'key_663e8b1019483038566e81ba4', NULL);
INSERT INTO public.audit VALUES (1798700913519, 'aud_663e8b101eb1739f3a6ae89d2', 'admin', NULL, 'key.create', 'loja_closed', 'test', 'key_663e8b1019496dd06167ae3e4', NULL);
INSERT INTO public.audit VALUES (1798700914109, 'aud_663e8b10aeaa4f3b76c58d1eb', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663e8b10aea76ed36a00ee641', NULL);
INSERT INTO public.audit VALUES (1798700914260, 'aud_663e8b10d3b9c72ff4f361425', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663e8b10bc92a13cbaa4dd69a', NULL);
INSERT INTO public.audit VALUES (1798700914313, 'aud_663e8b10e0a107b03a8a3756e', 'admin', NULL, 'erasure.create', 'loja_stopped', 'test', 'era_663e8b10e097fbf57ee3eb733', NULL);
INSERT INTO public.audit VALUES (1798700914554, 'aud_663e8b111b70e57517c1d3604', 'admin', NULL, 'replay.create', 'loja_stopped', 'live', 'rpl_663e8b110412942e5bcf6c8b7', NULL);
INSERT INTO public.audit VALUES (1798700915397, 'aud_663e8b11e932a34ceae1e92f5', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663e8b11e93053d3324fd694d', NULL);
INSERT INTO public.audit VALUES (1798700915439, 'aud_663e8b11f36ef0c20eb5c2e9c', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663e8b11f36c8bebbc10d0e27', NULL);
INSERT INTO public.audit VALUES (1798700915492, 'aud_663e8b12007db23a396d7e3a5', 'admin', NULL, 'pause.end', 'loja_stopped', NULL, 'pau_663e8b11e93053d3324fd694d', NULL);
INSERT INTO public.audit VALUES (1798700915548, 'aud_663e8b120e24d61de78307c1a', 'admin', NULL, 'account.suspend', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798700915548, 'aud_663e8b120e264f19c7b85c462', 'admin', NULL, 'account.update', 'loja_stopped', NULL, 'loja_stopped', 'name');
INSERT INTO public.audit VALUES (1798700915611, 'aud_663e8b121d8308c0038b25a68', 'admin', NULL, 'account.close', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798700915956, 'aud_663e8b1271c5e3c3f03946c11', 'key_663e8afd70869bb9d9a1d67c6', 'key_663e8afd70869bb9d9a1d67c6', 'endpoint.create', 'loja_7', 'live', 'we_663e8b126eeee4d1b2086a459', NULL);
INSERT INTO public.audit VALUES (1798700920238, 'aud_663e8b168711709493eeec281', 'key_663e8afd7087ad566bc845c2e', 'key_663e8afd7087ad566bc845c2e', 'postback_secret.read', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.conflicts VALUES (1798700896227, 3380136509747055962, 'test:loja_late', 'evt_shared', 'shared_id', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.conflicts VALUES (1798700896293, 3380136509747055962, 'test:loja_late', 'evt_shared', 'other_data', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -1428471671944110086, 1798700894892, 1798700894892, 1798700894937, 1798700895007, NULL, NULL, NULL, 2, 1, NULL, 200, true, '\x20ea87d2020f872dd7fcb1ff45', '\x1663e8afe79332751efd696269', 'evt_moved', NULL, 'http://127.0.0.1:41393', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 8975521489339656155, 1798700896147, 1798700896147, 1798700897031, 1798700897165, NULL, NULL, NULL, 6, 1, NULL, 200, true, '\x2044ed91c9deee861ef41e3286', '\x1663e8b0087e595ed6eb81cab5', 'evt_shared', NULL, 'http://127.0.0.1:41393', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3380136512110447651, 1798700896187, 1798700896187, 1798700897031, 1798700897166, NULL, NULL, NULL, 7, 1, NULL, 200, true, '\x205b9d5af6db205bdaab3c07e6', '\x1663e8b008994f06a7779dbb5e', 'evt_shared', NULL, 'http://127.0.0.1:41393', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3891095315871767979, 1798700902083, 1798700902083, 1798700902159, 1798700902195, NULL, 1798700902195, NULL, 9, 1, NULL, NULL, false, '\x20d6b66b38e0fb56f5ff247fcf', '\x1663e8b0552190d43f9b419436', 'evt_resent', NULL, 'http://a..b/', 'invalid_url', 'test:loja_7', '', NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -6854306514939042778, 1798700910761, 1798700910761, 1798700910761, 1798700911003, NULL, NULL, NULL, 15, 1, NULL, 200, true, '\x20b0da5a4f99479dead58c0806', '\x1663e8b0d7d7463a58c1fc3231', 'evt_663e8b0d7d6cbfdbf12f0eab9', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3891095315871767979, 1798700902083, 1798700902083, 1798700902159, 1798700911646, 1798700902195, NULL, 1798700903208, 16, 2, 2, 200, true, '\x203f35e6098f1e3d538b1c5fa6', '\x1663e8b0e501705eb9be78ba44', 'evt_resent', NULL, NULL, NULL, 'test:loja_7', 'we_663e8afe1a0064cf9e987e5ba', NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3606772424679789729, 1798700902632, 1798700902632, 1798700902638, 1798700912688, NULL, 1798700902711, NULL, 17, 2, 2, 200, true, '\x208ec7ae5ed293643c7a223e82', '\x1663e8b0f4bdddb14226915af6', 'evt_replayed', 'rpl_663e8b0e8fdf574917cbab8c1', NULL, NULL, 'test:loja_7', 'we_663e8afe1a0064cf9e987e5ba', NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 4152327081027682881, 1798700913149, 1798700913149, 1798700913166, 1798700913189, NULL, NULL, NULL, 16, 1, NULL, 200, true, '\x208c22a0a3d0e28288d08f772e', '\x1663e8b0fceb7fc8423ada43bf', 'evt_postback', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 4152327081027682881, 1798700913149, 1798700913149, 1798700913166, 1798700913190, NULL, NULL, NULL, 18, 1, NULL, 200, true, '\x203659810d2acc6210b6256bc4', '\x1663e8b0fcf3b71ea4da6e313d', 'evt_postback', NULL, 'http://127.0.0.1:41393/pix', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -815843523403547049, 1798700913587, 1798700913587, 1798700913658, 1798700913713, NULL, NULL, NULL, 20, 1, NULL, 200, true, '\x20e9ff37d51de3fa5a7f260034', '\x1663e8b1050309f1bcf0629ead', 'evt_cancelled', NULL, 'http://127.0.0.1:41393/pix', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 5953818329797651570, 1798700913625, 1798700913625, 1798700913765, 1798700913787, NULL, NULL, NULL, 20, 1, NULL, 200, true, '\x200f91f6d4d947210110fd4b0a', '\x1663e8b1060f5f43f61410d5a8', 'evt_erased', NULL, 'http://127.0.0.1:41393', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 81025795463440002, 1798700915922, 1798700915922, 1798700915945, 1798700915976, 1798700915976, NULL, 1798700916989, 10, 1, NULL, 503, false, '\x207405d2e50c48335327796965', '\x1663e8b12798e9d97c671adb66', 'evt_waiting', NULL, NULL, 'http_error', 'test:loja_7', 'we_663e8afe1a0064cf9e987e5ba', NULL, NULL);
INSERT INTO public.erasures VALUES (1, 'era_663e8b10e097fbf57ee3eb733');
INSERT INTO public.erasures VALUES (1, 'era_50a15b629a5caf5f430d1956');
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -2486603551824744378, -1428471671944110086, 1798700894892, 1798700894892, 1798700894937, 11, 0, 1692803353, 1, true, false, false, 'evt_moved', 'ch_312ab64cc4ce', NULL, '', '{"shown":"http://127.0.0.1:41393"}', NULL, NULL, NULL, '\x28b52ffd20bd8d0400f2891f1d60259b0348fd551bdbfb1b2a9135fd898e02e9178848fc7733258a823855553504712bdf8e141bfdfaca47526b475fecbcc56e6128fa1c912cfbb5a8bcb6c2b3033ce4180a97474b411b3842784e305e7bcfb726905b19dab377c40d637376c8e8337000a4cb3ecfcf409fbd1dee6501259e1df2149ba4277e1e32a7020500db317c60e3da190a0ac285d71c03', -1428471669974825406, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -1219045598779943532, -1654851394285629227, 1798700895806, 1798700895806, 1798700895835, 13, 1, 1692803353, 3, true, false, false, 'evt_filtered', 'ch_fd183e171597', NULL, '', NULL, 'filtered', NULL, NULL, '\x28b52ffd20c0950400624a201c70673a64182d84be52d848e46e7a03042aaca3f023bb799f3efddf1059963d86c9a66fe99aa27d7bd35b576f5b6fee0a83a4927c2c199de6816f0dd36f6fbc7b20794b81a42e4f9507c8833092488c675cdfdb44eee50adebd2deeeb394ed1dd23b454c1836a1f783d5387be7b4bdc900982e9ee912bee02e4346de0eb23742c0400db31dc60e3b033d461af9907', -1654851395192140000, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -2738381759631722278, -3735777049832879333, 1798700896243, 1798700896243, 1798700896384, 14, 5, 1692803353, 5, true, false, false, 'evt_547f5fe9a79613156145bbd6', 'ch_7ffb5aa50ec6', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20d00d0500620b24206067ab03a86a848c0fbb6a106385a4dc3c02c0216194d69e7d76a048068158014dd3a4f7d4d1f741b118f6e747cf287a9bf9416f9113db65704ea710e2cf59e8b7571e3d0049d6d1940e92ba04a0106329a3adb4aeef5524f772221ebd19eeeb592e86a3cbc2220e16482c215ecf88823e7a1fb8230fc0e5e84d42c812d59842547b6e1f4f365dc29426e0eb65e18b0400db31dc62e3b033d4e1ba941e', -3735777052317498378, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -9103955458842036006, 8975521489339656155, 1798700896147, 1798700896147, 1798700897031, 15, 2, 1692803353, 4, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:41393"}', NULL, NULL, NULL, '\x28b52ffd20a1f5030012c81a1e6045ab0356a981828afd57452724c5412a8a5800dba117991128d351045631c63cfa5e164fd91ff45c8efd9c46bfbdede885449007923a489a2442060c9506a292babe771dbd19eeebb93da597213bf800d7b1eb5911d047ef859b71c2f08ede18ae635603f0f50df1260500071b026a28e5ce5431d586294c3c', 8975521490587867628, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -9103955458842036006, 3380136512110447651, 1798700896187, 1798700896187, 1798700897031, 15, 3, 1692803353, 5, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:41393"}', NULL, NULL, NULL, '\x28b52ffd209eed0300a2c81b1d70b56a0c84a01a6a988cb011c8dd85fcaeea948d1c9922dba74fff2f045555b585ef73809c7cb1dbc2b8d7a2f0dc7cb30789d20aa4a1626062085a80381a811cc631beb93cdd54c9cdde49775c1fe4cc7e4d468516a464dcb846013b7b1f5da7060234fba994ccb42c808ebf662a0300041b829da18c794d3c', 3380136509747055962, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 3891095315871767979, 1798700902083, 1798700902083, 1798700902159, 15, 7, 1692803353, 8, true, false, false, 'evt_resent', 'ch_cddb83a8bb2f', 'or_5', 'we_663e8afe1a0064cf9e987e5ba', '{"shown":"http://a..b/","flaw":"url_host"}', NULL, NULL, NULL, '\x28b52ffd20be850400e2491f1e60b5ce0148e930355d35418b5a6417066192c4105bc8a50c0e9804827038d33431043154be9bc861f4ea2a1fa3d68e57eb85f69ed3c3bd5d9828f04a49796dddaf130ec78ad6d2b114b0817110cd20028db5e75b93e55686e0d73b723fcfeb305fdf459f820d902af0797e02ba211f9ef3f56e38329434003fbfcba50500db319c60e3a43394a339d6bce618', 3891095312536960425, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 272946650414100433, -7770723856893684438, 1798700902273, 1798700902273, 1798700902341, 15, 8, 1592564408, 11, false, false, false, 'evt_633c20d9e7e7e1e183238520', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd608400850800f6d2391f4047550793cd1831643f7e45b1693a83ba2ec3ec22b1b46dffd93da328ca8130002f0031004c63c1e5a9719812046b99c9048767a8a0afde0ff7c203d35e7db52371cd258c19238cb042575b9c7bb1273e3c6d6e088f4682b5cc7283015eb6a4570f7048235a83c982c802606ed0d8e0b5d50edf32526ec977b97a47dc87676a0b57a7320257324bc437f6c4eacf190a33a6529d4197c2da71ac99b07b2f76cbd85081bbe5d5eb5211a3d57ad477ccba3871f3bd1987c3e1ce95226d1c393dcde1afbd976324b5ece88ac147c52408591410ea660eef5ce9ca71a4a7b1107df8eab49110c1010d00580760b4f159983d64cdc735797786b5be614e07d868e3e0b45b96184e8c4345ae4b9501', -7770723856015209502, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -1846508393971273775, -4780192552457156432, 1798700902545, 1798700902545, 1798700902563, 15, 9, 1692803353, 8, true, false, false, 'evt_silent', 'ch_898de424791b', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20be9d0400e209201f60b5ce0148e930355dab118e2fdc0a094987016876fdeb1e7f3753a228880355553508ddd2f73341ce7e7de9e7d4dbf38b7d7110319ec1328189c2c4af45e9b7579e9d701847f19e264d91367001e23942f0dabbbe5791dccb523c7b4feeeb5942ced965b351c1056999783d4701dd910d0b74f67ef8d04ca501f87ad99c0a0500db319c60e3a43394a339d6bce618', -4780192551966310013, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772424679789729, 1798700902632, 1798700902632, 1798700902638, 16, 10, 1692803353, 12, true, false, false, 'evt_replayed', 'ch_9', NULL, 'we_663e8afe1a0064cf9e987e5ba', NULL, NULL, NULL, NULL, '\x28b52ffd20a735040032091e1f60b5ce01b04148d6fb1b6a83317209611026490ca292dfc423817248920007d334358335955ee66916b55a2624cab352525a57a1970dee400ce772c052c00aed285c2b10c79cd3ab09fceae3f3f20e7c9d3e6c16c83c8847e389a8ca73fa4eb45e5ee6d09ddef78043e365f848059cc764a13b0d012c0503000a1ba2d75070dba5a0', 3606772428138108247, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 8824698041967620049, -6854306514939042778, 1798700910761, 1798700910761, 1798700910761, 17, 0, 0, 14, false, false, false, 'evt_663e8b0d7d6cbfdbf12f0eab9', NULL, NULL, 'we_663e8afe1a0064cf9e987e5ba', NULL, NULL, NULL, NULL, '\x28b52ffd20e3850500a2cc2721404bac034893518ac2abe9aa294585909da3c63c01b635489a44dcf24c866100208bc5e22b5929a1e9c8238fa652806118ba71110875ba0bae3f50281c7d1d003724e1042e0996b989e13283d291699c17f9cfa3dfde77f481c4da914b91d49602691d543a3095eafa5ee5712f2b96a37702f7f5fc1a84a31344c6b99e9d863e7a47ee850d5c73f4c42d275409ba07ddc25e7be9105e8c29bdc0d73fe64f0400171b8cb1eb1118ea945d4a0f', -6854306514983141663, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 4152327081027682881, 1798700913149, 1798700913149, 1798700913166, 17, 11, 1692803353, 8, true, false, false, 'evt_postback', 'ch_4921cfb819e4', NULL, 'we_663e8afe1a0064cf9e987e5ba', '{"shown":"http://127.0.0.1:41393/pix"}', NULL, NULL, NULL, '\x28b52ffd20c0ad0400620a211f5065aa0e082506f53d7f91115a8584a8f18819532213fed9c4c9e364664e18d334b1f79ad2b713c966afaef433eaed79b57ef06b886280cdbd2359e09592f4db1bbf5e78472b0c4311a603466806e11a2170cc5ddf9b44ee65087ebd27f7f51c65f3f5c8ec53f001da055ecfcf407fbd1d6ec8008afc7a005ca5a77c9216e0eb2373290400db31dc60e3b033d461af9907', 4152327078612095054, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, -815843523403547049, 1798700913587, 1798700913587, 1798700913658, 19, 12, 1692803353, 19, true, true, false, 'evt_cancelled', 'ch_97f21c4ac19b', 'evt_cancelled', '', '{"shown":"http://127.0.0.1:41393/pix"}', NULL, NULL, NULL, '\x28b52ffd20c1b50400724a211f504736074831a215467433c612597b2f37b352d17f4863ef61c0696466420f55553508ddcab7333d8d7e7de5a5a9b5a52ff604ba55c2ba37604044d9af45e5b5359e5dc0380a4451e4d1d26801ae189e1b005e7bcfb722915b39dab3b7c4fd3cc7a7397b5c1422982052659f67e8a0cfde0ef77241f29c3d32c3f03aba481bf0f37139150400db31fc60e3b033d489af9907', -815843524145900376, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, 5953818329797651570, 1798700913625, 1798700913625, 1798700913765, 19, 13, 1692803353, 19, true, false, true, 'evt_erased', 'ch_b6c21d3864c0', 'evt_erased', '', '{"shown":"http://127.0.0.1:41393"}', NULL, NULL, NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d33315430373a30383a33332e3632355a222c2264617461223a7b7d7d', 5953818327057168346, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, 81025795463440002, 1798700915922, 1798700915922, 1798700915945, 21, 14, 1692803353, 8, true, false, false, 'evt_waiting', 'ch_77970cc9ce0c', NULL, 'we_663e8afe1a0064cf9e987e5ba', NULL, NULL, NULL, NULL, '\x28b52ffd20bfa5040052ca201f60b5ce01c8281b50c750c5885aae240cc22489415697f894c70ba744511007d334b1f70c956f266a16bdbaca43516b4357ebcb78df2e73cf3944d92b25e5b5157eddd0da2b044712583a56300ea219c4a0b1f67c2b02b9959ffd7a43dccf336c96afc3a84ec1c9a3ca3ecfce407fbd19ee658043f3f584891d5500e9007e1ec64b010400db31bc60e3b033d459af8907', 81025797903598957, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 7231219632332143973, -3571502684852871132, 1798700916140, 1798700916140, 1798700916236, 22, 15, 1692803353, 21, true, false, false, 'evt_held_1', 'ch_held', NULL, 'we_663e8b126eeee4d1b2086a459', NULL, NULL, NULL, NULL, '\x28b52ffd2094ad030002c8191b70897325b6d4bf881a1c95c8967197aa500eaf7e4ad9f2b3fe3f8431c62f64c75c7b513c796ddda30f52a20e05c9404a401228c458ca50565acfb7b2e5566edad1d979f079dee570f47dca1c5c68d4b5e79949f4d11bc1ddd840588eaed84276ac1d7e7edf9f0300041b829da18c794d3c', -3571502683398383348, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 912748562012241253, -3571502681742270877, 1798700916189, 1798700916189, 1798700916302, 22, 16, 1692803353, 21, true, false, false, 'evt_held_2', 'ch_held', NULL, 'we_663e8b126eeee4d1b2086a459', NULL, NULL, NULL, NULL, '\x28b52ffd2094b5030002081a1b70897325b6d4bf881a1c95c8967197aa30129ddc44b2edb3feff8531c62f64c75c7b513c796ddda30f028a3a1224959480245088b19491acb49e6f65cbaddcb4a3b3f3e0f3bccbe1e8fb9439b8d0a86bcf3393e8a33782bbb181b01c7db185ec583bfcfcbe3f010300041b829da18c794d3c', -3571502683398383348, NULL);
INSERT INTO public.expiry VALUES (315360000000, -1354899113171);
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
INSERT INTO public.periods VALUES (1892160000000, false);
INSERT INTO public.positions VALUES ('reenvio.controls', 0, 8);
INSERT INTO public.positions VALUES ('reenvio.history', 0, 50);
INSERT INTO public.positions VALUES ('reenvio.audit', 0, 56);
INSERT INTO public.replay_counts VALUES (1798700912688, 1, 0, 'rpl_663e8b0e8fdf574917cbab8c1', 0, NULL);
INSERT INTO public.replays VALUES (1798700903208, 3, 'rpl_663e8b0649714936191d820fe', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663e8b0649714936191d820fe","created_at":1798700903208,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":3}');
INSERT INTO public.replays VALUES (1798700911885, 3, 'rpl_663e8b0e8fdf574917cbab8c1', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663e8b0e8fdf574917cbab8c1","created_at":1798700911885,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}');
INSERT INTO public.replays VALUES (1798700914458, 3, 'rpl_663e8b110412942e5bcf6c8b7', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_663e8b110412942e5bcf6c8b7","created_at":1798700914458,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}');
INSERT INTO public.requests VALUES (1798700902638, true, 'att_663e8b0696f2b18eef973e9af', 'test:loja_7', 'hook_8ec7ae5ed293643c7a223e82', 'we_663e8afe1a0064cf9e987e5ba', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798700910761, true, 'att_663e8b0d7d7463a58c1fc3231', 'test:loja_7', 'hook_b0da5a4f99479dead58c0806', 'we_663e8afe1a0064cf9e987e5ba', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798700902159, true, 'att_663e8b0e501705eb9be78ba44', 'test:loja_7', 'hook_3f35e6098f1e3d538b1c5fa6', 'we_663e8afe1a0064cf9e987e5ba', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798700902638, true, 'att_663e8b0f4bdddb14226915af6', 'test:loja_7', 'hook_8ec7ae5ed293643c7a223e82', 'we_663e8afe1a0064cf9e987e5ba', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 1, '\x65019fc11f3011e5158992cd0c83d54e', 'test:loja_moved', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 2, '\xd6db8825c74e51d910efb88ec2ab4390', 'test:loja_moved', 'charge.paid', '', 'success', 'event', 'own', NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 3, '\x8c860fb17e75897537b067be7025114f', 'test:loja_filtered', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 5, '\x74de7b29d02c3b911cf7b7e5126e080d', 'test:loja_late', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 4, '\x7e4e8d26e619b0fd86234a529790f734', 'test:loja_late', 'charge.created', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 7, '\x197203d5455ef8ea67607d464f4b341c', 'test:loja_late', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 6, '\x6503bc0f18bd6919105b4853f2797887', 'test:loja_late', 'charge.created', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 8, '\x1c168172a95805670c85728cce55069e', 'test:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 9, '\xda076561df9d72013051f47f22499ae4', 'test:loja_7', 'charge.paid', '', 'dead', 'event', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 10, '\xc14768730d569f81d2bdf2a6ecb265e7', 'test:loja_7', 'charge.paid', 'we_663e8afe1a0064cf9e987e5ba', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:41393', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 11, '\x42715d2da96860bc28abe26bf724a55b', 'test:loja_7', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 12, '\x3d76779b96e9a1ebb4900ae96ffa8a7c', 'test:loja_7', 'charge.refunded', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 13, '\xffd4e89b0b28cbb740db1fe669b45d60', 'test:loja_7', 'charge.refunded', 'we_663e8afe1a0064cf9e987e5ba', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:41393', '127.0.0.1', NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 14, '\x6b9a15267bb30529276e2a08a917f11e', 'test:loja_7', 'ping', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 15, '\xdd32b2a225d96458e3ad4c93baa2bf73', 'test:loja_7', 'ping', 'we_663e8afe1a0064cf9e987e5ba', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:41393', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 16, '\x3ff4f2535cba767476de0b79904a7d07', 'test:loja_7', 'charge.paid', 'we_663e8afe1a0064cf9e987e5ba', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:41393', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 17, '\x9f7482501850a2044a9042541fcbef6e', 'test:loja_7', 'charge.refunded', 'we_663e8afe1a0064cf9e987e5ba', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:41393', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 18, '\xa6ba6ff14daa8adc87dfcbfd0f245142', 'test:loja_7', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 19, '\xed02fca083bfd0a4e6893342b58ba380', 'test:loja_stopped', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 20, '\x2944c6f567eeee2947f78895b4a57799', 'test:loja_stopped', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 21, '\x76deac94de2d96248faf37dba56f7ef6', 'live:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
ALTER TABLE ONLY public.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (scope, hour, endpoint_id);
ALTER TABLE ONLY public.arrivals
    ADD CONSTRAINT arrivals_pkey PRIMARY KEY (scope, partition, record_offset);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (created_at, id);
ALTER TABLE ONLY public.conflicts
    ADD CONSTRAINT conflicts_pkey PRIMARY KEY (scope, noticed_at, event_id, variant, kind);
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
CREATE INDEX delivery_rows_endpoint_bundle ON ONLY public.delivery_rows USING btree (endpoint_bundle, succeeded, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX delivery_rows_1892160000000_endpoint_bundle_succeeded_creat_idx ON public.delivery_rows_1892160000000 USING btree (endpoint_bundle, succeeded, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX delivery_rows_by_postback ON ONLY public.delivery_rows USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_1892160000000_hashtextextended_stream_succeed_idx ON public.delivery_rows_1892160000000 USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_undelivered ON ONLY public.delivery_rows USING btree (indexed_scope, indexed_endpoint_id, event_at, packed_code, GREATEST(event_at, updated_at)) WHERE (NOT succeeded);
CREATE INDEX delivery_rows_1892160000000_indexed_scope_indexed_endpoint__idx ON public.delivery_rows_1892160000000 USING btree (indexed_scope, indexed_endpoint_id, event_at, packed_code, GREATEST(event_at, updated_at)) WHERE (NOT succeeded);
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
CREATE INDEX dictionaries_by_age ON public.dictionaries USING btree (learned_at);
CREATE INDEX event_rows_by_age ON ONLY public.event_rows USING btree (accepted_at);
CREATE INDEX event_rows_1892160000000_accepted_at_idx ON public.event_rows_1892160000000 USING btree (accepted_at);
CREATE INDEX event_rows_cancelled ON ONLY public.event_rows USING btree (accepted_at) WHERE cancelled;
CREATE INDEX event_rows_1892160000000_accepted_at_idx1 ON public.event_rows_1892160000000 USING btree (accepted_at) WHERE cancelled;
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
ALTER INDEX public.event_rows_stream ATTACH PARTITION public.event_rows_1892160000000_stream_created_at_id_idx;
ALTER INDEX public.event_rows_passed_over ATTACH PARTITION public.event_rows_1892160000000_stream_published_at_idx;
ALTER INDEX public.event_rows_too_old ATTACH PARTITION public.event_rows_1892160000000_too_old_scope_created_at_id_idx;
