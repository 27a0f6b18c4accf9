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
    type_bundle bigint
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
    type_bundle bigint,
    dead_host text COLLATE pg_catalog."C"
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
    dead_host text COLLATE pg_catalog."C"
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
    dead_host text COLLATE pg_catalog."C"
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
    delivery_rows.dead_host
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
    endpoint_bundle bigint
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
    endpoint_bundle bigint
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
INSERT INTO public.activity VALUES (1798729200000, 1, 0, 1, 2, 1798732281210, NULL, 'test:loja_moved', '', NULL);
INSERT INTO public.activity VALUES (1798729200000, 2, 0, 2, 7, 1798732282103, NULL, 'test:loja_late', '', NULL);
INSERT INTO public.activity VALUES (1798729200000, 1, 1, 2, 8, 1798732286145, 1798732283815, 'live:loja_mailed', 'we_663effed25c0a97eeab582029', 'http_error');
INSERT INTO public.activity VALUES (1798729200000, 2, 2, 4, 8, 1798732290585, 1798732288470, 'test:loja_recovered', 'we_663efff1781cbb86cf29473cd', 'http_error');
INSERT INTO public.activity VALUES (1798729200000, 1, 1, 1, 4, 1798732295118, 1798732292155, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798729200000, 2, 0, 2, 3, 1798732295331, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798729200000, 4, 2, 6, 12, 1798732295118, 1798732295922, 'test:loja_7', 'we_663effea9bda045050eaa0620', 'http_error');
INSERT INTO public.arrivals VALUES (0, 1798732281199, 0, -7294490690870727321, 0, 'test:loja_moved', 'evt_moved');
INSERT INTO public.arrivals VALUES (2, 1798732281465, 1, 3465593078490742733, 0, 'test:loja_filtered', 'evt_filtered');
INSERT INTO public.arrivals VALUES (3, 1798732281549, 2, 8975521491017390097, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (4, 1798732281558, 3, 3380136509442917994, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (7, 1798732282071, 2, 8975521491017390097, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (8, 1798732282071, 3, 3380136509442917994, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (16, 1798732288464, 9, -4222730074554282305, 0, 'test:loja_recovered', 'evt_0f5e4146bfd4');
INSERT INTO public.arrivals VALUES (17, 1798732288464, 10, 6580935200422941084, 0, 'test:loja_recovered', 'evt_1f29b5531912');
INSERT INTO public.arrivals VALUES (20, 1798732288506, 11, -7770723859390768226, 0, 'test:loja_recovered', 'evt_002b210bd9e450eed13a388e');
INSERT INTO public.arrivals VALUES (28, 1798732292150, 13, 8482465236643592373, 0, 'test:loja_7', 'evt_resent');
INSERT INTO public.arrivals VALUES (31, 1798732292189, 14, -7770723857629209546, 0, 'test:loja_7', 'evt_3c9dbd9ff5793978b0c1ea5e');
INSERT INTO public.arrivals VALUES (33, 1798732292282, 16, 3606772424097698727, 0, 'test:loja_7', 'evt_replayed');
INSERT INTO public.arrivals VALUES (48, 1798732295111, 17, 7451056732750514192, 0, 'test:loja_7', 'evt_postback');
INSERT INTO public.arrivals VALUES (51, 1798732295318, 18, 1800827503501600569, 0, 'test:loja_stopped', 'evt_cancelled');
INSERT INTO public.arrivals VALUES (52, 1798732295327, 19, -1455801205838788110, 0, 'test:loja_stopped', 'evt_erased');
INSERT INTO public.arrivals VALUES (59, 1798732295917, 20, 8538178603800938988, 0, 'test:loja_7', 'evt_waiting');
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -2486603551824744378, -7294490690870727321, 1798732281210, 1798732281199, NULL, 2, NULL, 200, 2, true, '\x1663effeaaefbc6d117a50f019', '\x20ebf0ee002c5eacb0dbd085e8', 'evt_moved', NULL, 'http://127.0.0.1:33873', '127.0.0.1', NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 8975521491017390097, 1798732282103, 1798732282071, NULL, 6, NULL, 200, 3, true, '\x1663effeb89241c0b3c39823b7', '\x2044ed91c9deee861ef41e3286', 'evt_shared', NULL, 'http://127.0.0.1:33873', '127.0.0.1', NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 3380136509442917994, 1798732282103, 1798732282071, NULL, 7, NULL, 200, 4, true, '\x1663effeb8958a20e30ef9f0fc', '\x205b9d5af6db205bdaab3c07e6', 'evt_shared', NULL, 'http://127.0.0.1:33873', '127.0.0.1', NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -4582702877183374529, -7549397424534921295, 1798732283815, 1798732283809, NULL, 9, NULL, 500, 6, false, '\x1663effed2be9eaf24d6158d1e', '\x20257b7af8ac0ec00ede6b0562', 'evt_cb26e986ffe6', NULL, NULL, NULL, 'http_error', '["answered",{"status":"500"},null]', '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 2536854501022960447, 5917495558238167992, 1798732286145, 1798732286140, NULL, 11, NULL, 200, 2, true, '\x1663effef63da1e4bcf74e6c4e', '\x20283425da492d9c6c69555da2', 'evt_8fe208789fee', NULL, NULL, NULL, NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -3816523328026378270, 6580935200422941084, 1798732289625, 1798732288464, NULL, 15, 2, 200, 1, true, '\x1663efff2b2bdac61dc82ffdbd', '\x20eead5f06eb81632c43d05720', 'evt_1f29b5531912', 'probe', NULL, NULL, NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -3816523328026378270, 6580935200422941084, 1798732288470, 1798732288464, NULL, 14, NULL, 503, 3, true, '\x1663efff19bbe4677aea53e32e', '\x20eead5f06eb81632c43d05720', 'evt_1f29b5531912', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 7912677130553458658, -4222730074554282305, 1798732290585, 1798732288464, NULL, 15, 2, 200, 1, true, '\x1663efff39e596cc25648e7078', '\x20c03a47be832c719daf616caf', 'evt_0f5e4146bfd4', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 7912677130553458658, -4222730074554282305, 1798732288470, 1798732288464, NULL, 14, NULL, 503, 3, true, '\x1663efff19bafcfd9cd60c1854', '\x20c03a47be832c719daf616caf', 'evt_0f5e4146bfd4', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 8482465236643592373, 1798732292155, 1798732292150, NULL, 17, NULL, NULL, NULL, false, '\x1663efff51e8a0d5258fb38748', '\x209a14175c8d5fa6a33840739f', 'evt_resent', NULL, 'http://a..b/', '', 'invalid_url', '["invalid_url",{},["url_host",{},null]]', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -643204009820114991, -6854306512702157464, 1798732293985, 1798732293951, NULL, 24, NULL, 200, 4, true, '\x1663efff6d4fbc9e00feaba63a', '\x20be62ecb386381deca35a81bf', 'evt_663efff6d4f27d883814eccf5', 'ping', NULL, NULL, NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 8482465236643592373, 1798732294131, 1798732292150, NULL, 25, 2, 200, 2, true, '\x1663efff6ff9a74f3a3cfa1d56', '\x2016ae0d81d298afc492baaf98', 'evt_resent', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 8482465236643592373, 1798732292155, 1798732292150, 1798732293158, 18, NULL, 500, 1, true, '\x1663efff51f08f449f532089fb', '\x2016ae0d81d298afc492baaf98', 'evt_resent', NULL, NULL, NULL, 'http_error', '["answered",{"status":"500"},null]', 'não deu', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772424097698727, 1798732294837, 1798732292282, NULL, 26, 2, 200, 3, true, '\x1663efff7ac4f43cc17ef0fc89', '\x207e7f5b38bae1e70823a5a6ce', 'evt_replayed', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772424097698727, 1798732292285, 1798732292282, NULL, 21, NULL, NULL, NULL, true, '\x1663efff53e5433601d565db97', '\x207e7f5b38bae1e70823a5a6ce', 'evt_replayed', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 7451056732750514192, 1798732295118, 1798732295111, NULL, 25, NULL, 200, 1, true, '\x1663efff7f26232b7f4cf84658', '\x205f72a65c2bdf0c5347091309', 'evt_postback', NULL, NULL, NULL, NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 7451056732750514192, 1798732295118, 1798732295111, NULL, 27, NULL, 200, 4, true, '\x1663efff7f31f3ebe0d01f607b', '\x2010ae30f36dec6c29cc7a9f31', 'evt_postback', NULL, 'http://127.0.0.1:33873/pix', '127.0.0.1', NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, 1800827503501600569, 1798732295326, 1798732295318, NULL, 29, NULL, 200, 2, true, '\x1663efff82557788d1394a126e', '\x20d5ee29e6c01b9d75cb0857c5', 'evt_cancelled', NULL, 'http://127.0.0.1:33873/pix', '127.0.0.1', NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, -1455801205838788110, 1798732295331, 1798732295327, NULL, 29, NULL, 200, 1, true, '\x1663efff8265f1726e005f20e2', '\x204f4b139195c26f0da9010e6a', 'evt_erased', NULL, 'http://127.0.0.1:33873', '127.0.0.1', NULL, NULL, '', NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, 8538178603800938988, 1798732295922, 1798732295917, 1798732296924, 18, NULL, 503, 1, false, '\x1663efff8b68184c45f9e2fb4c', '\x20784e3fb398bae53c4b24c601', 'evt_waiting', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL);
INSERT INTO public.audit VALUES (1798732281012, 'aud_663effea7e2adbcb59d00cd28', 'admin', NULL, 'account.create', 'loja_7', NULL, 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798732281012, 'aud_663effea7e2d2aa5deb9d7643', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663effea7d5e94b9c243be7b6', NULL);
INSERT INTO public.audit VALUES (1798732281012, 'aud_663effea7e2da5d9e3cf135ca', 'admin', NULL, 'key.create', 'loja_7', 'test', 'key_663effea7d5f547e9a863469f', NULL);
INSERT INTO public.audit VALUES (1798732281034, 'aud_663effea836d09d90dc853ae3', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663effea82779f23db11fb585', NULL);
INSERT INTO public.audit VALUES (1798732281046, 'aud_663effea866a6e6a5fb9fbde4', 'admin', NULL, 'key.revoke', 'loja_7', 'live', 'key_663effea82779f23db11fb585', NULL);
INSERT INTO public.audit VALUES (1798732281059, 'aud_663effea898e3b0064c610f89', 'admin', NULL, 'portal_link.create', 'loja_7', 'live', 'link_663effea898c729938f176cae', NULL);
INSERT INTO public.audit VALUES (1798732281081, 'aud_663effea8eed9eaf337a83eec', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663effea8ebd8b32e1b924644', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798732281094, 'aud_663effea921d37e6d5ec64ee2', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663effea91eb1b1cb26559b8d', 'Ana (monitor)');
INSERT INTO public.audit VALUES (1798732281101, 'aud_663effea93d3c63ce292d1647', 'admin', NULL, 'token.revoke', NULL, NULL, 'tok_663effea8ebd8b32e1b924644', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798732281109, 'aud_663effea95acc8d39f8deb639', 'key_663effea7d5f547e9a863469f', 'key_663effea7d5f547e9a863469f', 'postback_secret.rotate', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798732281119, 'aud_663effea982e74394ad5e8a05', 'key_663effea7d5f547e9a863469f', 'key_663effea7d5f547e9a863469f', 'endpoint.create', 'loja_7', 'test', 'we_663effea97cb27e0dc3255fa6', NULL);
INSERT INTO public.audit VALUES (1798732281128, 'aud_663effea9a7add3c0b6cf4e88', 'key_663effea7d5f547e9a863469f', 'key_663effea7d5f547e9a863469f', 'endpoint.delete', 'loja_7', 'test', 'we_663effea97cb27e0dc3255fa6', NULL);
INSERT INTO public.audit VALUES (1798732281135, 'aud_663effea9c32a90af74c5e897', 'key_663effea7d5f547e9a863469f', 'key_663effea7d5f547e9a863469f', 'endpoint.create', 'loja_7', 'test', 'we_663effea9bda045050eaa0620', NULL);
INSERT INTO public.audit VALUES (1798732281143, 'aud_663effea9dfd1da62860c891a', 'key_663effea7d5f547e9a863469f', 'key_663effea7d5f547e9a863469f', 'endpoint.rotate_secret', 'loja_7', 'test', 'we_663effea9bda045050eaa0620', NULL);
INSERT INTO public.audit VALUES (1798732281151, 'aud_663effeaa01277db399aeb728', 'admin', NULL, 'format.create', NULL, NULL, 'own', NULL);
INSERT INTO public.audit VALUES (1798732281159, 'aud_663effeaa20470df105703444', 'admin', NULL, 'account.create', 'loja_moved', NULL, 'loja_moved', NULL);
INSERT INTO public.audit VALUES (1798732281159, 'aud_663effeaa205cf7af070408e0', 'admin', NULL, 'key.create', 'loja_moved', 'live', 'key_663effeaa1c81c336860d56c4', NULL);
INSERT INTO public.audit VALUES (1798732281159, 'aud_663effeaa20623836745cdd63', 'admin', NULL, 'key.create', 'loja_moved', 'test', 'key_663effeaa1c8dae57dcfccd7f', NULL);
INSERT INTO public.audit VALUES (1798732281182, 'aud_663effeaa788e9d254c462aaa', 'key_663effeaa1c8dae57dcfccd7f', 'key_663effeaa1c8dae57dcfccd7f', 'endpoint.create', 'loja_moved', 'test', 'we_663effeaa601bc88ee2048470', NULL);
INSERT INTO public.audit VALUES (1798732281402, 'aud_663effeadd57e72d847a866df', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.paid', NULL);
INSERT INTO public.audit VALUES (1798732281412, 'aud_663effeadfa2b0a693665e870', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798732281419, 'aud_663effeae1853a96be3373f9b', 'admin', NULL, 'event_type.delete', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798732281429, 'aud_663effeae3de53897b3f0f7e8', 'admin', NULL, 'account.create', 'loja_filtered', NULL, 'loja_filtered', NULL);
INSERT INTO public.audit VALUES (1798732281429, 'aud_663effeae3df9629269485329', 'admin', NULL, 'key.create', 'loja_filtered', 'live', 'key_663effeae39610d2d1362ebb7', NULL);
INSERT INTO public.audit VALUES (1798732281429, 'aud_663effeae3dfe68a4c96bc55e', 'admin', NULL, 'key.create', 'loja_filtered', 'test', 'key_663effeae396ba83fed1006f4', NULL);
INSERT INTO public.audit VALUES (1798732281447, 'aud_663effeae84afbf6a5da67d26', 'key_663effeae396ba83fed1006f4', 'key_663effeae396ba83fed1006f4', 'endpoint.create', 'loja_filtered', 'test', 'we_663effeae62e81aae79b05cb5', NULL);
INSERT INTO public.audit VALUES (1798732281535, 'aud_663effeafdb9f7bb09757c712', 'admin', NULL, 'account.create', 'loja_late', NULL, 'loja_late', NULL);
INSERT INTO public.audit VALUES (1798732281535, 'aud_663effeafdbb365fb56784573', 'admin', NULL, 'key.create', 'loja_late', 'live', 'key_663effeafd70478be6bcf0a2e', NULL);
INSERT INTO public.audit VALUES (1798732281535, 'aud_663effeafdbb81c1754bd7cb3', 'admin', NULL, 'key.create', 'loja_late', 'test', 'key_663effeafd70e21a51dd27d93', NULL);
INSERT INTO public.audit VALUES (1798732281753, 'aud_663effeb330837dda9a3268b4', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'deliver_from');
INSERT INTO public.audit VALUES (1798732281753, 'aud_663effeb330990b34646ba86d', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'send_missed');
INSERT INTO public.audit VALUES (1798732283787, 'aud_663effed23ab89189683b4acd', 'admin', NULL, 'account.create', 'loja_mailed', NULL, 'loja_mailed', NULL);
INSERT INTO public.audit VALUES (1798732283787, 'aud_663effed23ad4c3061b463be4', 'admin', NULL, 'key.create', 'loja_mailed', 'live', 'key_663effed23140ea85b322b356', NULL);
INSERT INTO public.audit VALUES (1798732283787, 'aud_663effed23adcde022d9f24c1', 'admin', NULL, 'key.create', 'loja_mailed', 'test', 'key_663effed2315869a643199f54', NULL);
INSERT INTO public.audit VALUES (1798732283797, 'aud_663effed261a7cced4eee8ee1', 'key_663effed23140ea85b322b356', 'key_663effed23140ea85b322b356', 'endpoint.create', 'loja_mailed', 'live', 'we_663effed25c0a97eeab582029', NULL);
INSERT INTO public.audit VALUES (1798732288211, 'aud_663efff15b91a5ed5fc76c18a', 'key_663effed23140ea85b322b356', 'key_663effed23140ea85b322b356', 'test_mail.send', 'loja_mailed', 'live', 'loja_mailed', NULL);
INSERT INTO public.audit VALUES (1798732288320, 'aud_663efff176568682ba4bae34e', 'admin', NULL, 'account.create', 'loja_recovered', NULL, 'loja_recovered', NULL);
INSERT INTO public.audit VALUES (1798732288320, 'aud_663efff17657e3f4a3de9c4ae', 'admin', NULL, 'key.create', 'loja_recovered', 'live', 'key_663efff175fa60b0a36f1bd8a', NULL);
INSERT INTO public.audit VALUES (1798732288320, 'aud_663efff176583c25f26ef7443', 'admin', NULL, 'key.create', 'loja_recovered', 'test', 'key_663efff175fb0513bc08298af', NULL);
INSERT INTO public.audit VALUES (1798732288329, 'aud_663efff1787ff168b974f3c7a', 'key_663efff175fb0513bc08298af', 'key_663efff175fb0513bc08298af', 'endpoint.create', 'loja_recovered', 'test', 'we_663efff1781cbb86cf29473cd', NULL);
INSERT INTO public.audit VALUES (1798732292274, 'aud_663efff53b870a1555a3e130e', 'key_663effea7d5f547e9a863469f', 'key_663effea7d5f547e9a863469f', 'endpoint.update', 'loja_7', 'test', 'we_663effea9bda045050eaa0620', 'enabled');
INSERT INTO public.audit VALUES (1798732292548, 'aud_663efff57e76b58312c516285', 'key_663effea7d5f547e9a863469f', 'key_663effea7d5f547e9a863469f', 'endpoint.update', 'loja_7', 'test', 'we_663effea9bda045050eaa0620', 'enabled');
INSERT INTO public.audit VALUES (1798732292623, 'aud_663efff590b8b0389250fbd00', 'key_663effea7d5f547e9a863469f', 'key_663effea7d5f547e9a863469f', 'replay.create', 'loja_7', 'test', 'rpl_663efff58d0a32eb1509cd4f2', NULL);
INSERT INTO public.audit VALUES (1798732292648, 'aud_663efff596e265f7a25d525df', 'key_663effea7d5f547e9a863469f', 'key_663effea7d5f547e9a863469f', 'replay.cancel', 'loja_7', 'test', 'rpl_663efff58d0a32eb1509cd4f2', NULL);
INSERT INTO public.audit VALUES (1798732293952, 'aud_663efff6d534af9b8e5104ca9', 'key_663effea7d5f547e9a863469f', 'key_663effea7d5f547e9a863469f', 'endpoint.ping', 'loja_7', 'test', 'we_663effea9bda045050eaa0620', 'att_663efff6d4fbc9e00feaba63a');
INSERT INTO public.audit VALUES (1798732294126, 'aud_663efff6ff9d7cbb8dac50da3', 'key_663effea7d5f547e9a863469f', 'key_663effea7d5f547e9a863469f', 'delivery.resend', 'loja_7', 'test', 'hook_16ae0d81d298afc492baaf98', 'att_663efff6ff9a74f3a3cfa1d56');
INSERT INTO public.audit VALUES (1798732294228, 'aud_663efff718ad6e2c51f1a277c', 'key_663effea7d5f547e9a863469f', 'key_663effea7d5f547e9a863469f', 'replay.create', 'loja_7', 'test', 'rpl_663efff716f19dab95e312214', NULL);
INSERT INTO public.audit VALUES (1798732295301, 'aud_663efff81e7efe8b3c3aacda7', 'admin', NULL, 'account.create', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798732295301, 'aud_663efff81e805dbddf404d185', 'admin', NULL, 'key.create', 'loja_stopped', 'live', 'key_663efff81e2b4aa1b61fdf028', NULL);
INSERT INTO public.audit VALUES (1798732295301, 'aud_663efff81e80b12a9fcb57dbe', 'admin', NULL, 'key.create', 'loja_stopped', 'test', 'key_663efff81e2c1df708f971441', NULL);
INSERT INTO public.audit VALUES (1798732295309, 'aud_663efff8209283bf81ff33cd1', 'admin', NULL, 'account.create', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798732295309, 'aud_663efff82093a8961eda22cf1', 'admin', NULL, 'key.create', 'loja_closed', 'live', 'key_663efff820651da3d6077b923', NULL);
INSERT INTO public.audit VALUES (1798732295309, 'aud_663efff8209402a900c5bf2a2', 'admin', NULL, 'key.create', 'loja_closed', 'test', 'key_663efff8206598b3f64540668', NULL);
INSERT INTO public.audit VALUES (1798732295511, 'aud_663efff851da57d7bcdc75ed0', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663efff851d8667fd47d8a97f', NULL);
INSERT INTO public.audit VALUES (1798732295527, 'aud_663efff855d58bb3186859b15', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663efff8541cc9b41e41edff7', NULL);
INSERT INTO public.audit VALUES (1798732295538, 'aud_663efff8587c225c31eb41b0e', 'admin', NULL, 'erasure.create', 'loja_stopped', 'test', 'era_663efff8587a2aa980835451f', NULL);
INSERT INTO public.audit VALUES (1798732295570, 'aud_663efff8602ad238ed3a2d38d', 'admin', NULL, 'replay.create', 'loja_stopped', 'live', 'rpl_663efff85d2a24009ed06ea08', NULL);
INSERT INTO public.audit VALUES (1798732295755, 'aud_663efff88d533bf0c24a2ba0e', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663efff88d50976c2c84d8437', NULL);
INSERT INTO public.audit VALUES (1798732295760, 'aud_663efff88eaec812af55c210c', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663efff88eac170e49251d397', NULL);
INSERT INTO public.audit VALUES (1798732295765, 'aud_663efff88fe0f77f8eededb1a', 'admin', NULL, 'pause.end', 'loja_stopped', NULL, 'pau_663efff88d50976c2c84d8437', NULL);
INSERT INTO public.audit VALUES (1798732295771, 'aud_663efff891686fdf3b7772c70', 'admin', NULL, 'account.suspend', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798732295771, 'aud_663efff89169b6ea2444c4bc1', 'admin', NULL, 'account.update', 'loja_stopped', NULL, 'loja_stopped', 'name');
INSERT INTO public.audit VALUES (1798732295779, 'aud_663efff8934a710c24d90845d', 'admin', NULL, 'account.close', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798732295915, 'aud_663efff8b48626b427d99750d', 'key_663effea7d5e94b9c243be7b6', 'key_663effea7d5e94b9c243be7b6', 'endpoint.create', 'loja_7', 'live', 'we_663efff8b4329e9ffcd6b4be6', NULL);
INSERT INTO public.audit VALUES (1798732300404, 'aud_663efffcfc7962dec0efafcd0', 'key_663effea7d5f547e9a863469f', 'key_663effea7d5f547e9a863469f', 'postback_secret.read', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.conflicts VALUES (1798732281558, 3380136509747055962, 'test:loja_late', 'evt_shared', 'shared_id', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.conflicts VALUES (1798732281566, 3380136509747055962, 'test:loja_late', 'evt_shared', 'other_data', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, -7294490690870727321, 1798732281189, 1798732281189, 1798732281199, 1798732281210, NULL, NULL, NULL, 2, 1, NULL, 200, true, '\x20ebf0ee002c5eacb0dbd085e8', '\x1663effeaaefbc6d117a50f019', 'evt_moved', NULL, 'http://127.0.0.1:33873', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, 8975521491017390097, 1798732281542, 1798732281542, 1798732282071, 1798732282103, NULL, NULL, NULL, 6, 1, NULL, 200, true, '\x2044ed91c9deee861ef41e3286', '\x1663effeb89241c0b3c39823b7', 'evt_shared', NULL, 'http://127.0.0.1:33873', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, 3380136509442917994, 1798732281544, 1798732281544, 1798732282071, 1798732282103, NULL, NULL, NULL, 7, 1, NULL, 200, true, '\x205b9d5af6db205bdaab3c07e6', '\x1663effeb8958a20e30ef9f0fc', 'evt_shared', NULL, 'http://127.0.0.1:33873', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, -7549397424534921295, 1798732283804, 1798732283804, 1798732283809, 1798732283815, NULL, 1798732283815, NULL, 9, 1, NULL, 500, false, '\x20257b7af8ac0ec00ede6b0562', '\x1663effed2be9eaf24d6158d1e', 'evt_cb26e986ffe6', NULL, NULL, 'http_error', 'live:loja_mailed', 'we_663effed25c0a97eeab582029', NULL, NULL, '');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 5917495558238167992, 1798732286136, 1798732286136, 1798732286140, 1798732286145, NULL, NULL, NULL, 11, 1, NULL, 200, true, '\x20283425da492d9c6c69555da2', '\x1663effef63da1e4bcf74e6c4e', 'evt_8fe208789fee', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 6580935200422941084, 1772820000000, 1798732288453, 1798732288464, 1798732289625, NULL, 1798732288470, NULL, 15, 2, 2, 200, true, '\x20eead5f06eb81632c43d05720', '\x1663efff2b2bdac61dc82ffdbd', 'evt_1f29b5531912', NULL, NULL, NULL, 'test:loja_recovered', 'we_663efff1781cbb86cf29473cd', NULL, NULL, '');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -4222730074554282305, 1772820001000, 1798732288453, 1798732288464, 1798732290585, NULL, 1798732288470, NULL, 15, 2, 2, 200, true, '\x20c03a47be832c719daf616caf', '\x1663efff39e596cc25648e7078', 'evt_0f5e4146bfd4', 'rpl_663efff331500b4abcdadf8be', NULL, NULL, 'test:loja_recovered', 'we_663efff1781cbb86cf29473cd', NULL, NULL, '');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 8482465236643592373, 1798732292141, 1798732292141, 1798732292150, 1798732292155, NULL, 1798732292155, NULL, 17, 1, NULL, NULL, false, '\x209a14175c8d5fa6a33840739f', '\x1663efff51e8a0d5258fb38748', 'evt_resent', NULL, 'http://a..b/', 'invalid_url', 'test:loja_7', '', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -6854306512702157464, 1798732293951, 1798732293951, 1798732293951, 1798732293985, NULL, NULL, NULL, 24, 1, NULL, 200, true, '\x20be62ecb386381deca35a81bf', '\x1663efff6d4fbc9e00feaba63a', 'evt_663efff6d4f27d883814eccf5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 8482465236643592373, 1798732292141, 1798732292141, 1798732292150, 1798732294131, 1798732292155, NULL, 1798732293158, 25, 2, 2, 200, true, '\x2016ae0d81d298afc492baaf98', '\x1663efff6ff9a74f3a3cfa1d56', 'evt_resent', NULL, NULL, NULL, 'test:loja_7', 'we_663effea9bda045050eaa0620', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3606772424097698727, 1798732292280, 1798732292280, 1798732292282, 1798732294837, NULL, 1798732292285, NULL, 26, 2, 2, 200, true, '\x207e7f5b38bae1e70823a5a6ce', '\x1663efff7ac4f43cc17ef0fc89', 'evt_replayed', 'rpl_663efff716f19dab95e312214', NULL, NULL, 'test:loja_7', 'we_663effea9bda045050eaa0620', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 7451056732750514192, 1798732295105, 1798732295105, 1798732295111, 1798732295118, NULL, NULL, NULL, 25, 1, NULL, 200, true, '\x205f72a65c2bdf0c5347091309', '\x1663efff7f26232b7f4cf84658', 'evt_postback', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 7451056732750514192, 1798732295105, 1798732295105, 1798732295111, 1798732295118, NULL, NULL, NULL, 27, 1, NULL, 200, true, '\x2010ae30f36dec6c29cc7a9f31', '\x1663efff7f31f3ebe0d01f607b', 'evt_postback', NULL, 'http://127.0.0.1:33873/pix', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 1800827503501600569, 1798732295314, 1798732295314, 1798732295318, 1798732295326, NULL, NULL, NULL, 29, 1, NULL, 200, true, '\x20d5ee29e6c01b9d75cb0857c5', '\x1663efff82557788d1394a126e', 'evt_cancelled', NULL, 'http://127.0.0.1:33873/pix', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -1455801205838788110, 1798732295317, 1798732295317, 1798732295327, 1798732295331, NULL, NULL, NULL, 29, 1, NULL, 200, true, '\x204f4b139195c26f0da9010e6a', '\x1663efff8265f1726e005f20e2', 'evt_erased', NULL, 'http://127.0.0.1:33873', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 8538178603800938988, 1798732295911, 1798732295911, 1798732295917, 1798732295922, 1798732295922, NULL, 1798732296924, 18, 1, NULL, 503, false, '\x20784e3fb398bae53c4b24c601', '\x1663efff8b68184c45f9e2fb4c', 'evt_waiting', NULL, NULL, 'http_error', 'test:loja_7', 'we_663effea9bda045050eaa0620', NULL, NULL, NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798732281210, 1798732281210, 0, 0, 0, 0, NULL, 'test:loja_moved', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798732282103, 1798732282103, 0, 0, 0, 0, NULL, 'test:loja_late', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798732286145, 1798732286145, 1798732283815, 0, 1, 0, NULL, 'live:loja_mailed', 'we_663effed25c0a97eeab582029', '', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798732290585, 0, 1798732288470, 1798732289617, 2, 0, NULL, 'test:loja_recovered', 'we_663efff1781cbb86cf29473cd', '', 'rpl_663efff331500b4abcdadf8be');
INSERT INTO public.destinations VALUES (1798761600000, 1798732295118, 1798732295118, 0, 0, 0, 0, NULL, 'test:loja_7', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798732295118, 1798732295118, 0, 0, 0, 0, NULL, 'test:loja_7', 'we_663effea9bda045050eaa0620', '', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798732295331, 1798732295331, 0, 0, 0, 0, NULL, 'test:loja_stopped', '', '127.0.0.1', NULL);
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.erasures VALUES (1, 'era_663efff8587a2aa980835451f');
INSERT INTO public.erasures VALUES (1, 'era_8e75ecaff5661ac93c5725d8');
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -2486603551824744378, -7294490690870727321, 1798732281189, 1798732281189, 1798732281199, 11, 0, 3981817821, 1, true, false, false, 'evt_moved', 'ch_1fe1f669fd42', NULL, '', '{"shown":"http://127.0.0.1:33873"}', NULL, NULL, NULL, '\x28b52ffd20bd950400f2c91f1e60b5ce01488b2c5693ea1eba85766143d2610052fcd638f74f260904e170555519cee5d2b723c566bfbef491d4dbd1177b1340c5218892ac64b2bcaf45e9b7179ebde0065964d33cf4484206889604d28c767d6f02b997a177f68eb8616cce0e997d0a3e40bbbcebf909e8b3b7c3fd18c010cf0e798a4dd2135f0f9953010500db317c60e3da190a0ac285d71c03', -7294490690961079123, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -1219045598779943532, 3465593078490742733, 1798732281454, 1798732281454, 1798732281465, 13, 1, 3981817821, 3, true, false, false, 'evt_filtered', 'ch_e86ccefc7513', NULL, '', NULL, 'filtered', NULL, NULL, '\x28b52ffd20c0ad0400620a211f50656c0e0825b3561865d2a051684b358fa86a24a809fdf1e309d3c4cccc1ed775198a924cdf50153d7b76a6a7aadea6ceda8f7c02c83084c98097069e314bbfbdf1ed05e421453acda72f0979102e89c419eefade25722f4ff0ed4d715fcf317ade1e9d950a3e4cdbc0eb591ae8b737c40d19c010bd3df2c41de0304b0bf0f5d1b9150400db31dc60e3b033d461af9907', 3465593078580085600, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, 1621522534459373786, 6515471162430367057, 1798732281552, 1798732281552, 1798732281574, 14, 5, 3981817821, 5, true, false, false, 'evt_6726fd8488e78ec33b870ff9', 'ch_b81644d965f7', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20d0150500624b24205067ac0381ca08a150e37f618c5252725c6e662559b2fda7250c388eaa6a8001cff31c102aa4ef02a221ecd191de41f4b67394ee266b502649536f5198788412faed954f0f588c196aa962ca1480428aa58ab68e757daf22b9970ff1e9ed705fcfb2213c5d0ed660b0c06199783d1b0afae95de08e3cb0344f87731eee2d0812f9397e2f7972b6e59ad2047cbd1c3c110400db31dc62e3b033d4e1ba941e', 6515471163606451798, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 8975521491017390097, 1798732281542, 1798732281542, 1798732282071, 15, 2, 3981817821, 4, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:33873"}', NULL, NULL, NULL, '\x28b52ffd20a1dd030012081a1c606bdbb69d11552424049eb465fa872087779ca131138d1c9224c0014dd3e4d1b7b270c9fee053b5f57318fdf6b2e30b489090449a4953123270a03c060880aeef55c7f7c27d3d3397f4f25b081fdeb6753d2b1a7d7c2bdc8b1306773ce3b76d51cde0eb19e24c0500071b026a28e5ce5431d586294c3c', 8975521490587867628, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 3380136509442917994, 1798732281544, 1798732281544, 1798732282071, 15, 3, 3981817821, 5, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:33873"}', NULL, NULL, NULL, '\x28b52ffd209eed0300a2c81b1d70356a038da08a5dfe0f800dde4225f25dd5730ae823c1defbd4ff7f4b511461caf79260147dba2343da5382f2dababf178e6319a812572e24a0a050580c54403ddfca965bd969bff7c3fd3c2fa3fcbe8936061f1c45daf3dc04f4efbd7037461898df971d451ed600fcfc2687020300041b829da18c794d3c', 3380136509747055962, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -4582702877183374529, -7549397424534921295, 1798732283804, 1798732283804, 1798732283809, 17, 6, 3981817821, 8, true, false, false, 'evt_cb26e986ffe6', 'ch_e0f1ff1911a2', NULL, 'we_663effed25c0a97eeab582029', NULL, NULL, NULL, NULL, '\x28b52ffd20c4dd0400020b23206067ab03463142898e8f5aed189426c48020001c923f7afc456604ca74148115cff3a8d612e9dba0680a7b74a44f287a3b7194be36b3258409152f0477a47ff10e72f4dbfb9e1e3050ca812ccd44930448c45869b0a5d6f5bdcbe35e46b8a7f322125ccfaf293cfdc53d1c2c805882bb9e0f05fdf436703b1e609aa7338690298dd962dcd20bbefec53b010300b6633c768632f86b9201', -7549397424695242467, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -1656431246704440513, -7770723858157201817, 1798732283822, 1798732283918, 1798732283923, 17, 7, 97640788, 10, false, false, false, 'evt_4c79d263397c1eddc58197eb', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd60ac00150900e6543e206049ab03a065280ab57104461b0e1bd99cfe290a1699911d4676d8800400705c3400340034002a117cacf0fa18e6150ce26a1c487950be60e7370cebe34df8c61b28d2c7ca5b929015559f624b8e83294d5a1478abb89d95f122d723148f224416d894b6d43b90f210bd5838c385ea6302a510e3502e2db7d2403a005402600a293b2f7cfa859fd1c75730083b3f8c6c34e13e560636c60b263c44f665614872a694f856f1e3274556622aa016f8e48ad22fcb0fc6de2e7cdb207c17fa58b18514160d0d0d9e72cebf29e7bc0f42eb2514166ec22739271692dae192810c64349502025cb37bb033622af8385148214b817f4b208aeb0b010d004364046ee3bf66bba461375fc9894d5e822ae074d88d360e4ebb6589e1c43854e4ba5419', -7770723856015209502, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 2536854501022960447, 5917495558238167992, 1798732286136, 1798732286136, 1798732286140, 17, 8, 3981817821, 8, true, false, false, 'evt_8fe208789fee', 'ch_42073c15ab42', NULL, 'we_663effed25c0a97eeab582029', NULL, NULL, NULL, NULL, '\x28b52ffd20c4c50400a2ca211e5045370708d511501a06f1ac854d55b888aa4689f46e22f6c1696466420f59963d45814ddf912541fbf6a6afacdeaededc63c1ac012581bc582c8e7c6b987e7be7dd07070187232a34d480024808110a477cf1fade65722f53f2ee7c3d02d7f394a0bbcf67a78101a875e4f53c0df4dd3be2961cc04877676e9404495ee42659fae2ebe7732c0400db315c61e3b033d4c15f930c', 5917495556864124947, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 7912677130553458658, -4222730074554282305, 1772820001000, 1798732288453, 1798732288464, 19, 9, 3981817821, 12, true, false, false, 'evt_0f5e4146bfd4', 'ch_a916d022fc20', NULL, 'we_663efff1781cbb86cf29473cd', NULL, NULL, NULL, NULL, '\x28b52ffd20c4ad0400a20a211e60b5ce0148e9b058ae9aa0a3c976851026490ca1ba78dd45dbcd94280ae25555e571b4a56f677a9afdfad24b536f4b5fece9a0e25cc6d78e4516f8b528fdf6c6b31732b368a9993a688497442089e7d25ddf8b44eee5089ebd25eeeb393ecdd923b350c1866817783d43017df676b8211f92e7ec465492673483054a220dc0d747e6540400db315c61e3b033d4c15f930c', -4222730076736339266, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -3816523328026378270, 6580935200422941084, 1772820000000, 1798732288453, 1798732288464, 19, 10, 3981817821, 12, true, false, false, 'evt_1f29b5531912', 'ch_3c9e41338885', NULL, 'we_663efff1781cbb86cf29473cd', NULL, NULL, NULL, NULL, '\x28b52ffd20c4bd0400a28a211f60479d0341b111b15c35431c23dc0af10c4107e4f8adb475138d1c9224c0015114e57b2be99b2134cb3e3de921426f434fea8573aeb505c00fb623814fa9a0dfde787581cc24323553dd0a30726839182cd9f5bd47e45e7ee0d51be2be9e63b35c3d2aeb104cf06c02af67e7a0afde0c37e402a4b93a5b6fb5a2401e1b58471bf0f55179210400db315c61e3b033d4c15f930c', 6580935202308430758, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3648834282404642786, -7770723859390768226, 1798732288474, 1798732288502, 1798732288506, 19, 11, 97640788, 13, false, false, false, 'evt_002b210bd9e450eed13a388e', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd60ac00250900e6d43e214069ab0371ce586278db30ea3fb66406d0318e022304166dbb03ca2563188601013400340035004b0b7ebe90f725544e3004bcc681d22532c2ddb949e89fb701b7e481487fce49b2e04acb8c0ec6ca4694545408bd4ef0dd97b92213ae9210a956c211617021f90e942ef20a853b6cb83f0f60083312e5d2e18e04905641a5425348ddbde15b6ec855febc11dc77e7080c6dd6807fbe0c6c0c16a870913b636389f131d1eb049fb3234912b595ca4e396154d29c93576baf1bbe6e0ab81bfe7c42d9520b8bc5e295d6caafd25af967a1e3210e1a36e227b92310b41a73c940063210950c06d7742f7727a8073f5fb910a6a8295b12a34c09c2010d004364046ee343cd364c43c1be12169b0c04b5cbe9581b6d329c76f512c38971a8c875a932', -7770723856015209502, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 8482465236643592373, 1798732292141, 1798732292141, 1798732292150, 19, 13, 3981817821, 16, true, false, false, 'evt_resent', 'ch_c72fd8ce8af9', 'or_5', 'we_663effea9bda045050eaa0620', '{"shown":"http://a..b/","flaw":"url_host"}', NULL, NULL, NULL, '\x28b52ffd20be850400e2491f1d50c9e640d7a80611d23050b8e97573332b0995661a7e3c619a9899d903d7751dcb924cdf5125417b76a68f556fc7b3f6a559859f021b27788cf3ce98a5df5ef8764202d2708866a2490e12295c160177b8eb7b19c8bd4cbdb777e4be9ea104bd1d3e3b196ca0d679d7f394e87e7c28486fef8823534c23f87af8dc0a0500db319c60e3a43394a339d6bce618', 8482465235070609491, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -5429616945205825583, -7770723857629209546, 1798732292156, 1798732292184, 1798732292189, 19, 14, 97640788, 19, false, false, false, 'evt_3c9dbd9ff5793978b0c1ea5e', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd608400850800f6d2392050679d0381b50639393d5efc6644b2e485d355d5f2f8deacd76a0e38aaaac21a30002f003100bcb06072f540bc85414a876182bfb354d05fef88bbe101467e9d9d326b0c464996b6242ec665995d9a06bbe2bfef7344ba4083944e7304e25d5bf7eb018863c5d11e73cf3100d606071b208771fcbd152eb7f26cbede13f7df79e5e1ebab0102539d66e209bbe275a590288d898a3bdc1aaa307331466e0802bb15b674e06efd7a5c5a621494d614d1e856695cc20a2c8944e2d0a4e03e9056d1f3f729e7643851ad3d7db1f789c0148512084fea76fe0e4dea0b82a8e891d246fcf57d542a380d00580760b4f159983d64cdc735797786b5be614e07d868e3e0b45b96184e8c4345ae4b9501', -7770723856015209502, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -1846508393971273775, 1609346355715382908, 1798732292269, 1798732292269, 1798732292273, 19, 15, 3981817821, 16, true, false, false, 'evt_silent', 'ch_f9659edc1a10', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20be850400e2491f1e60b5ce0148e930355dab117e54d94d188449128366bbadf9279304827038d33431e752e9bb891c66afaef431eaed78b5ce72f3417607e20889f2ae94a4df5ef87581435ad10ccd438f0ca441b42490c6daf5bd09e45e86ded73b725fcfd061be0e977d0a2e40abbcebf909e87e6c18385fef860f4b4c1a80af87cba50500db319c60e3a43394a339d6bce618', 1609346354456447574, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772424097698727, 1798732292280, 1798732292280, 1798732292282, 20, 16, 3981817821, 20, true, false, false, 'evt_replayed', 'ch_9', NULL, 'we_663effea9bda045050eaa0620', NULL, NULL, NULL, NULL, '\x28b52ffd20a71d040032491d1c60a973b04110e3fb97848d4992c21093240659bb8cc1be704a1405715555b503692bbd4ef434eac52c5898e7b5a8b4ae42331390803b5c924d49a50d5a62b866001ce29c5e5de0571f9f9977f175faf069a013191e8f1fa232cfe943d39a799d4b777adf1385c7ccf0932aa0c765a53b0d11a60203000a1ba2d75070dba5a0', 3606772428138108247, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -643204009820114991, -6854306512702157464, 1798732293951, 1798732293951, 1798732293951, 21, 0, 0, 22, false, false, false, 'evt_663efff6d4f27d883814eccf5', NULL, NULL, 'we_663effea9bda045050eaa0620', NULL, NULL, NULL, NULL, '\x28b52ffd20e385050092cc272150699c03a59aa688f793a81d4d428da46e6e565215f4736df74a745a9dcccc981a51149d250a63aa8e3cf248964a1886a11bf770d0a77be0fa8205c2d373b9dce56cd990dca7402cb3c2d2b1719e17f910a4dfdef7f400d5100763aa9a3605a0986129835bb9aeef5d1ef7f282797a1f705fcfcf3178ba406c9eebf959e8a777e4669840e13cbd41866144294c515eb220f21c849099734b27f0f5af39140400174b8cb1e61118f494b54a0f', -6854306514983141663, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 7451056732750514192, 1798732295105, 1798732295105, 1798732295111, 21, 17, 3981817821, 16, true, false, false, 'evt_postback', 'ch_aef775afc559', NULL, 'we_663effea9bda045050eaa0620', '{"shown":"http://127.0.0.1:33873/pix"}', NULL, NULL, NULL, '\x28b52ffd20c09d0400628a201e60259b0348e968f5b0d8df5ab7b06b9a213a0ae426121b385e38258a823855551549d296bea1093efbf5a58f536fc72ff624d3319b08c2f02a8dfb5a947e7bdfd9095934220f6da9d906ed188c36088cc2b8be5779dccb923b7b47eeebf9c1e7eccfd988e082b48dbb9ea3813e7b43dc8e011678f600b74b4718292dc0d73fe7540400db31dc60e3b033d461af9907', 7451056728695149282, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, 1800827503501600569, 1798732295314, 1798732295314, 1798732295318, 23, 18, 3981817821, 28, true, true, false, 'evt_cancelled', 'ch_0662cd2a4903', 'evt_cancelled', '', '{"shown":"http://127.0.0.1:33873/pix"}', NULL, NULL, NULL, '\x28b52ffd20c1a5040072ca201e60259b0348e9a85a0451b2754922c999213a0aa43f06ed1ebb991245411c55553504712bdfcef434faf59597a6d696bed861430a7d71df71b444d9af45e5b5359e5d50384818309d91860b38383c371cafbde75b93c8ad1cedd95be27e9ee3d39c3d2e0a114c8854d9e7190ae8b3b7c3bd5c183c678fcc30bc8e6ed200fc7c5c4e050400db31fc60e3b033d489af9907', 1800827504334968955, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, -1455801205838788110, 1798732295317, 1798732295317, 1798732295327, 23, 19, 3981817821, 28, true, false, true, 'evt_erased', 'ch_df805a3898be', 'evt_erased', '', '{"shown":"http://127.0.0.1:33873"}', NULL, NULL, NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d33315431353a35313a33352e3331375a222c2264617461223a7b7d7d', -1455801203247509285, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, 8538178603800938988, 1798732295911, 1798732295911, 1798732295917, 25, 20, 3981817821, 16, true, false, false, 'evt_waiting', 'ch_d1238d4fee0e', NULL, 'we_663effea9bda045050eaa0620', NULL, NULL, NULL, NULL, '\x28b52ffd20bfa5040052ca201f6047d506686a03750c358c88238508336c92446c51b1b1096e03260241381c55551949822bdfcef434faf59597a6d696bed8d9600e186ce168b80ae3be1695d7d63dfb01312990231149040d78100d094233daf3adca722b47eeec2d713fcffb3467dfa750c14ba48c7b9ea1823e7b3bdc8e05009eb32fceeba7044a0ff0f3fb4e050400db31bc60e3b033d459af8907', 8538178603846311050, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 7231219632332143973, -3571502683667076967, 1798732295924, 1798732295924, 1798732295929, 26, 21, 3981817821, 30, true, false, false, 'evt_held_1', 'ch_held', NULL, 'we_663efff8b4329e9ffcd6b4be6', NULL, NULL, NULL, NULL, '\x28b52ffd2094ad030002c8191b70897325b6d4bff0c2473485c8b84b55182741340e752cb3fe3f8451145997bff69c0d0342e7a63ab91058038425a818324550c9b1d421588065f466d36fde714efea32c465f99849355c906f9c1c9e78c7eb35827afe2eb8e30304e564d97bfb6cf8d56c5500300041b829da18c794d3c', -3571502683398383348, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 912748562012241253, -3571502684322489075, 1798732295928, 1798732295928, 1798732295935, 26, 22, 3981817821, 30, true, false, false, 'evt_held_2', 'ch_held', NULL, 'we_663efff8b4329e9ffcd6b4be6', NULL, NULL, NULL, NULL, '\x28b52ffd2094ad030002c8191b70897325b6d4bff0c2473485c8b84b55180941350e752cb3fe3f8451145997bff69c0d0342e7a63ab92058038425a818324550c9b1d411588065f466d36fde714efea32c465f99849355c906f9c1c9e78c7eb35827afe2eb8e30304e5e4d97bfb6cf8d56c5500300041b829da18c794d3c', -3571502683398383348, NULL);
INSERT INTO public.expiry VALUES (315360000000, -1354867720448);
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
INSERT INTO public.periods VALUES (1798848000000, false);
INSERT INTO public.periods VALUES (1892160000000, false);
INSERT INTO public.positions VALUES ('reenvio.controls', 0, 8);
INSERT INTO public.positions VALUES ('reenvio.history', 0, 63);
INSERT INTO public.positions VALUES ('reenvio.audit', 0, 65);
INSERT INTO public.replay_counts VALUES (1798732290585, 1, 0, 'rpl_663efff331500b4abcdadf8be', 0, NULL);
INSERT INTO public.replay_counts VALUES (1798732294837, 1, 0, 'rpl_663efff716f19dab95e312214', 0, NULL);
INSERT INTO public.replays VALUES (1798732290135, 2, 'rpl_663efff331500b4abcdadf8be', 'test:loja_recovered', 'done', '{"record":"replay/1","account":"loja_recovered","mode":"test","id":"rpl_663efff331500b4abcdadf8be","created_at":1798732290135,"since":1798731988470,"until":1798732288470,"total":1,"lanes":{},"endpoint_id":"we_663efff1781cbb86cf29473cd","status":"done","revision":2,"recovery":{"host":""}}', 253402300799999);
INSERT INTO public.replays VALUES (1798732292608, 1, 'rpl_663efff58d0a32eb1509cd4f2', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663efff58d0a32eb1509cd4f2","created_at":1798732292608,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":1}', NULL);
INSERT INTO public.replays VALUES (1798732294221, 3, 'rpl_663efff716f19dab95e312214', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663efff716f19dab95e312214","created_at":1798732294221,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}', NULL);
INSERT INTO public.replays VALUES (1798732295557, 3, 'rpl_663efff85d2a24009ed06ea08', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_663efff85d2a24009ed06ea08","created_at":1798732295557,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}', NULL);
INSERT INTO public.requests VALUES (1798732288464, true, 'att_663efff2b2bdac61dc82ffdbd', 'test:loja_recovered', 'hook_eead5f06eb81632c43d05720', 'we_663efff1781cbb86cf29473cd', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798732288464, true, 'att_663efff39e596cc25648e7078', 'test:loja_recovered', 'hook_c03a47be832c719daf616caf', 'we_663efff1781cbb86cf29473cd', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798732293951, true, 'att_663efff6d4fbc9e00feaba63a', 'test:loja_7', 'hook_be62ecb386381deca35a81bf', 'we_663effea9bda045050eaa0620', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798732292150, true, 'att_663efff6ff9a74f3a3cfa1d56', 'test:loja_7', 'hook_16ae0d81d298afc492baaf98', 'we_663effea9bda045050eaa0620', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798732292282, true, 'att_663efff7ac4f43cc17ef0fc89', 'test:loja_7', 'hook_7e7f5b38bae1e70823a5a6ce', 'we_663effea9bda045050eaa0620', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1798848000000, 1, '\x65019fc11f3011e5158992cd0c83d54e', 'test:loja_moved', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1798848000000, 2, '\xd6db8825c74e51d910efb88ec2ab4390', 'test:loja_moved', 'charge.paid', '', 'success', 'event', 'own', NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1798848000000, 3, '\x8c860fb17e75897537b067be7025114f', 'test:loja_filtered', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1798848000000, 5, '\x74de7b29d02c3b911cf7b7e5126e080d', 'test:loja_late', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1798848000000, 4, '\x7e4e8d26e619b0fd86234a529790f734', 'test:loja_late', 'charge.created', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1798848000000, 7, '\x197203d5455ef8ea67607d464f4b341c', 'test:loja_late', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1798848000000, 6, '\x6503bc0f18bd6919105b4853f2797887', 'test:loja_late', 'charge.created', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1798848000000, 9, '\x7c959b3a2980a81e1968a4004060dfc4', 'live:loja_mailed', 'charge.paid', 'we_663effed25c0a97eeab582029', 'dead', 'event', NULL, 'http://127.0.0.1:37185', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1798848000000, 10, '\x0cac7095534fe083bed258c1a3b82481', 'live:loja_mailed', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 8, '\x1e4d930ff6d84e17da11ff1f1f5afa19', 'live:loja_mailed', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 11, '\x25cd6a589a18a8d3a71e6fe0a830fdf2', 'live:loja_mailed', 'charge.paid', 'we_663effed25c0a97eeab582029', 'success', 'event', NULL, 'http://127.0.0.1:37185', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 12, '\xe68040f5145e4089b5e78c4b6c78cf4a', 'test:loja_recovered', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 14, '\x5ac8fda44269dcddf043e034308ab5e1', 'test:loja_recovered', 'charge.paid', 'we_663efff1781cbb86cf29473cd', 'dead', 'event', NULL, 'http://127.0.0.1:46307', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 13, '\x7212eaf85b01e53b1afb8a7d2abe9d94', 'test:loja_recovered', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 15, '\x9963304c157e9c5132d113515f0607d3', 'test:loja_recovered', 'charge.paid', 'we_663efff1781cbb86cf29473cd', 'success', 'event', NULL, 'http://127.0.0.1:46307', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 16, '\x1c168172a95805670c85728cce55069e', 'test:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 18, '\xc80973eab0f2e45127e4e60c3af47a86', 'test:loja_7', 'charge.paid', 'we_663effea9bda045050eaa0620', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:33873', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 17, '\xda076561df9d72013051f47f22499ae4', 'test:loja_7', 'charge.paid', '', 'dead', 'event', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 19, '\x42715d2da96860bc28abe26bf724a55b', 'test:loja_7', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 20, '\x3d76779b96e9a1ebb4900ae96ffa8a7c', 'test:loja_7', 'charge.refunded', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 21, '\x88cb9087a0a9a2aad77f95e105952236', 'test:loja_7', 'charge.refunded', 'we_663effea9bda045050eaa0620', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:33873', '127.0.0.1', NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 22, '\x6b9a15267bb30529276e2a08a917f11e', 'test:loja_7', 'ping', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 24, '\x029bf3e90aff59418693912e84f8230f', 'test:loja_7', 'ping', 'we_663effea9bda045050eaa0620', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:33873', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 25, '\x53e704cf75dcd0fe8e158b43da475dd9', 'test:loja_7', 'charge.paid', 'we_663effea9bda045050eaa0620', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:33873', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 26, '\xa927b44a07e227e97281636ca8859c12', 'test:loja_7', 'charge.refunded', 'we_663effea9bda045050eaa0620', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:33873', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 27, '\xa6ba6ff14daa8adc87dfcbfd0f245142', 'test:loja_7', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 28, '\xed02fca083bfd0a4e6893342b58ba380', 'test:loja_stopped', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 29, '\x2944c6f567eeee2947f78895b4a57799', 'test:loja_stopped', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1892160000000, 30, '\x76deac94de2d96248faf37dba56f7ef6', 'live:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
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
CREATE INDEX attempt_rows_1892160000000_endpoint_bundle_resolved_created_idx ON public.attempt_rows_1892160000000 USING btree (endpoint_bundle, resolved, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX attempt_rows_1892160000000_event_key_digest_idx ON public.attempt_rows_1892160000000 USING btree (event_key, digest);
CREATE UNIQUE INDEX attempt_rows_1892160000000_packed_id_period_idx ON public.attempt_rows_1892160000000 USING btree (packed_id, period);
ALTER TABLE ONLY public.attempt_rows_1892160000000 REPLICA IDENTITY USING INDEX attempt_rows_1892160000000_packed_id_period_idx;
CREATE INDEX attempt_rows_1892160000000_stream_resolved_created_at_idx ON public.attempt_rows_1892160000000 USING btree (stream, resolved, created_at);
CREATE INDEX attempt_rows_1892160000000_type_bundle_resolved_created_at_idx ON public.attempt_rows_1892160000000 USING btree (type_bundle, resolved, created_at) WHERE (type_bundle IS NOT NULL);
CREATE INDEX audit_by_account ON public.audit USING btree (account, created_at, id);
CREATE INDEX audit_by_actor ON public.audit USING btree (actor, created_at, id);
CREATE INDEX conflicts_by_age ON public.conflicts USING btree (noticed_at);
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
CREATE INDEX event_rows_stream ON ONLY public.event_rows USING btree (stream, created_at, id);
CREATE INDEX event_rows_1798848000000_stream_created_at_id_idx ON public.event_rows_1798848000000 USING btree (stream, created_at, id);
CREATE INDEX event_rows_passed_over ON ONLY public.event_rows USING btree (stream, published_at) WHERE (not_sent_reason = ANY (ARRAY['too_old'::text, 'outside_window'::text]));
CREATE INDEX event_rows_1798848000000_stream_published_at_idx ON public.event_rows_1798848000000 USING btree (stream, published_at) WHERE (not_sent_reason = ANY (ARRAY['too_old'::text, 'outside_window'::text]));
CREATE INDEX event_rows_too_old ON ONLY public.event_rows USING btree (too_old_scope, created_at, id) WHERE (too_old_scope IS NOT NULL);
CREATE INDEX event_rows_1798848000000_too_old_scope_created_at_id_idx ON public.event_rows_1798848000000 USING btree (too_old_scope, created_at, id) WHERE (too_old_scope IS NOT NULL);
CREATE INDEX event_rows_1892160000000_accepted_at_idx ON public.event_rows_1892160000000 USING btree (accepted_at);
CREATE INDEX event_rows_1892160000000_accepted_at_idx1 ON public.event_rows_1892160000000 USING btree (accepted_at) WHERE cancelled;
CREATE INDEX event_rows_1892160000000_endpoint_bundle_created_at_id_idx ON public.event_rows_1892160000000 USING btree (endpoint_bundle, created_at, id) WHERE (endpoint_bundle IS NOT NULL);
CREATE UNIQUE INDEX event_rows_1892160000000_event_key_digest_period_stream_idx ON public.event_rows_1892160000000 USING btree (event_key, digest, period, stream);
ALTER TABLE ONLY public.event_rows_1892160000000 REPLICA IDENTITY USING INDEX event_rows_1892160000000_event_key_digest_period_stream_idx;
CREATE INDEX event_rows_1892160000000_hashtextextended_idx ON public.event_rows_1892160000000 USING btree (hashtextextended(charge_code, (0)::bigint)) WHERE (charge_code IS NOT NULL);
CREATE INDEX event_rows_1892160000000_hashtextextended_idx1 ON public.event_rows_1892160000000 USING btree (hashtextextended(order_code, (0)::bigint)) WHERE (order_code IS NOT NULL);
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
ALTER INDEX public.event_rows_stream ATTACH PARTITION public.event_rows_1798848000000_stream_created_at_id_idx;
ALTER INDEX public.event_rows_passed_over ATTACH PARTITION public.event_rows_1798848000000_stream_published_at_idx;
ALTER INDEX public.event_rows_too_old ATTACH PARTITION public.event_rows_1798848000000_too_old_scope_created_at_id_idx;
ALTER INDEX public.event_rows_by_age ATTACH PARTITION public.event_rows_1892160000000_accepted_at_idx;
ALTER INDEX public.event_rows_cancelled ATTACH PARTITION public.event_rows_1892160000000_accepted_at_idx1;
ALTER INDEX public.event_rows_endpoint_bundle ATTACH PARTITION public.event_rows_1892160000000_endpoint_bundle_created_at_id_idx;
ALTER INDEX public.event_rows_key ATTACH PARTITION public.event_rows_1892160000000_event_key_digest_period_stream_idx;
ALTER INDEX public.event_rows_by_charge ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_idx;
ALTER INDEX public.event_rows_by_order ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_idx1;
ALTER INDEX public.event_rows_stream ATTACH PARTITION public.event_rows_1892160000000_stream_created_at_id_idx;
ALTER INDEX public.event_rows_passed_over ATTACH PARTITION public.event_rows_1892160000000_stream_published_at_idx;
ALTER INDEX public.event_rows_too_old ATTACH PARTITION public.event_rows_1892160000000_too_old_scope_created_at_id_idx;
