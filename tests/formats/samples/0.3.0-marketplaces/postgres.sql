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
    child_digest bigint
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
    child_digest bigint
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
    child_digest bigint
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
    (event_rows.child IS NOT NULL) AS of_children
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
ALTER TABLE ONLY public.attempt_rows ATTACH PARTITION public.attempt_rows_1798848000000 FOR VALUES IN ('1798848000000');
ALTER TABLE ONLY public.attempt_rows ATTACH PARTITION public.attempt_rows_1892160000000 FOR VALUES IN ('1892160000000');
ALTER TABLE ONLY public.delivery_rows ATTACH PARTITION public.delivery_rows_1798848000000 FOR VALUES IN ('1798848000000');
ALTER TABLE ONLY public.delivery_rows ATTACH PARTITION public.delivery_rows_1892160000000 FOR VALUES IN ('1892160000000');
ALTER TABLE ONLY public.event_rows ATTACH PARTITION public.event_rows_1798848000000 FOR VALUES IN ('1798848000000');
ALTER TABLE ONLY public.event_rows ATTACH PARTITION public.event_rows_1892160000000 FOR VALUES IN ('1892160000000');
INSERT INTO public.activity VALUES (1798750800000, 1, 0, 1, 4, 1798753318952, NULL, 'test:loja_moved', '', NULL);
INSERT INTO public.activity VALUES (1798750800000, 2, 0, 2, 5, 1798753319836, NULL, 'test:loja_late', '', NULL);
INSERT INTO public.activity VALUES (1798750800000, 1, 1, 2, 4, 1798753323872, 1798753321544, 'live:loja_mailed', 'we_663f4e4c477e5df7fdd04c723', 'http_error');
INSERT INTO public.activity VALUES (1798750800000, 2, 2, 4, 9, 1798753328288, 1798753326263, 'test:loja_recovered', 'we_663f4e50a863315ab81569d59', 'http_error');
INSERT INTO public.activity VALUES (1798750800000, 1, 0, 1, 2, 1798753329511, NULL, 'test:market_3', 'we_663f4e536eb392cb6a102fe2f', NULL);
INSERT INTO public.activity VALUES (1798750800000, 1, 1, 1, 4, 1798753334583, 1798753332168, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798750800000, 2, 0, 2, 3, 1798753334799, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798750800000, 4, 2, 6, 13, 1798753334583, 1798753335463, 'test:loja_7', 'we_663f4e49b8e38eeab396ff8eb', 'http_error');
INSERT INTO public.arrivals VALUES (0, 1798753318928, 0, -938333402842047321, 0, 'test:loja_moved', 'evt_moved');
INSERT INTO public.arrivals VALUES (2, 1798753319237, 1, 297223443094211071, 0, 'test:loja_filtered', 'evt_filtered');
INSERT INTO public.arrivals VALUES (3, 1798753319346, 2, 8975521490329078588, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (4, 1798753319354, 3, 3380136512989829238, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (7, 1798753319793, 2, 8975521490329078588, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (8, 1798753319793, 3, 3380136512989829238, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (16, 1798753326253, 9, 2785279795123681258, 0, 'test:loja_recovered', 'evt_4c88d1b33b22');
INSERT INTO public.arrivals VALUES (17, 1798753326254, 10, 519064744280469320, 0, 'test:loja_recovered', 'evt_2777c01a81d1');
INSERT INTO public.arrivals VALUES (20, 1798753326300, 11, -7770723857095069454, 0, 'test:loja_recovered', 'evt_07726982138c3d2fdc64b31d');
INSERT INTO public.arrivals VALUES (28, 1798753329028, 12, -2896682396307495409, 0, 'test:market_3', 'evt_copied');
INSERT INTO public.arrivals VALUES (30, 1798753329038, 13, -2896682395882743759, 0, 'test:stall_1', 'evt_copied');
INSERT INTO public.arrivals VALUES (31, 1798753329038, 13, -1375134403790440051, 0, 'test:market_3', 'evt_copied');
INSERT INTO public.arrivals VALUES (32, 1798753329045, 14, -2896682396819435265, 0, 'test:stall_2', 'evt_copied');
INSERT INTO public.arrivals VALUES (33, 1798753329045, 14, 7192687475152694527, 0, 'test:market_3', 'evt_copied');
INSERT INTO public.arrivals VALUES (44, 1798753332159, 17, 1119770051214524018, 0, 'test:loja_7', 'evt_resent');
INSERT INTO public.arrivals VALUES (47, 1798753332203, 18, -7770723857699414659, 0, 'test:loja_7', 'evt_6b8fe19d0ca5cc2891643246');
INSERT INTO public.arrivals VALUES (49, 1798753332361, 20, 3606772425175164959, 0, 'test:loja_7', 'evt_replayed');
INSERT INTO public.arrivals VALUES (64, 1798753334578, 21, -9176733277796264825, 0, 'test:loja_7', 'evt_postback');
INSERT INTO public.arrivals VALUES (67, 1798753334782, 22, -6229675623836103898, 0, 'test:loja_stopped', 'evt_cancelled');
INSERT INTO public.arrivals VALUES (69, 1798753334794, 23, 4061669537598806500, 0, 'test:loja_stopped', 'evt_erased');
INSERT INTO public.arrivals VALUES (75, 1798753335455, 24, 6929116727630004279, 0, 'test:loja_7', 'evt_waiting');
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -2486603551824744378, -938333402842047321, 1798753318952, 1798753318928, NULL, 2, NULL, 200, 4, true, '\x1663f4e49d6de250a0a5381d93', '\x20993d996d5a43592eb10aa5ae', 'evt_moved', NULL, 'http://127.0.0.1:43651', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 8975521490329078588, 1798753319836, 1798753319793, NULL, 6, NULL, 200, 1, true, '\x1663f4e4aae42797e7264de049', '\x2044ed91c9deee861ef41e3286', 'evt_shared', NULL, 'http://127.0.0.1:43651', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 3380136512989829238, 1798753319836, 1798753319793, NULL, 7, NULL, 200, 4, true, '\x1663f4e4aaec949833e3441f48', '\x205b9d5af6db205bdaab3c07e6', 'evt_shared', NULL, 'http://127.0.0.1:43651', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -26013410725262529, -6676696928393978279, 1798753321544, 1798753321529, NULL, 9, NULL, 500, 3, false, '\x1663f4e4c4f59bc553689b0021', '\x2073577ddd52b26cbaef876c81', 'evt_f9398d61f26a', NULL, NULL, NULL, 'http_error', '["answered",{"status":"500"},null]', '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -5624542317717025985, 7900463313678712543, 1798753323872, 1798753323864, NULL, 11, NULL, 200, 1, true, '\x1663f4e4e877535b675c1788ac', '\x20a280d2d1e5db04a4936c2672', 'evt_117e6d03ffd8', NULL, NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -3184847135443058718, 519064744280469320, 1798753327319, 1798753326254, NULL, 15, 2, 200, 1, true, '\x1663f4e51cd1f1304ec8ab205e', '\x202637606fa18ed2e1d04877a0', 'evt_2777c01a81d1', 'probe', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -3184847135443058718, 519064744280469320, 1798753326263, 1798753326254, NULL, 13, NULL, 503, 3, true, '\x1663f4e50cfa81274e80bcc953', '\x202637606fa18ed2e1d04877a0', 'evt_2777c01a81d1', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -6851068612904550430, 2785279795123681258, 1798753328288, 1798753326253, NULL, 15, 2, 200, 1, true, '\x1663f4e52bbc8726f82f002125', '\x2018c884923e6fc31c6d5cbcee', 'evt_4c88d1b33b22', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -6851068612904550430, 2785279795123681258, 1798753326263, 1798753326253, NULL, 13, NULL, 503, 4, true, '\x1663f4e50cfc533ee05cdc4184', '\x2018c884923e6fc31c6d5cbcee', 'evt_4c88d1b33b22', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -2896682396307495409, 1798753329033, 1798753329028, NULL, 19, NULL, NULL, NULL, false, '\x1663f4e53732b5e8b08f49732a', '\x20487d88b092bf56d6f99e62bc', 'evt_copied', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -1375134403790440051, 1798753329045, 1798753329038, NULL, 21, NULL, NULL, NULL, false, '\x1663f4e5375eb0f59ac7455228', '\x20b44b2cb7d34c80bc520e3bfe', 'evt_copied', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, 'stall_1');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, 7192687475152694527, 1798753329511, 1798753329045, NULL, 22, 2, 200, 2, true, '\x1663f4e53e68d21ef82f7ae77c', '\x206181052773b7a6eba804e023', 'evt_copied', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, 'stall_2');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, 7192687475152694527, 1798753329048, 1798753329045, NULL, 21, NULL, NULL, NULL, true, '\x1663f4e5376cfbce7fe6506a6b', '\x206181052773b7a6eba804e023', 'evt_copied', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, 'stall_2');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 1119770051214524018, 1798753332168, 1798753332159, NULL, 27, NULL, NULL, NULL, false, '\x1663f4e56708cd3d9cd3e8b512', '\x2046cc29e5e94de013257ae9e4', 'evt_resent', NULL, 'http://a..b/', '', 'invalid_url', '["invalid_url",{},["url_host",{},null]]', NULL, NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 4716559461648478161, -6854306512685414125, 1798753333808, 1798753333773, NULL, 33, NULL, 200, 4, true, '\x1663f4e57f84554ff73621c7e6', '\x20f957874018c3ad06e252154a', 'evt_663f4e57f83c3cc48b74f6434', 'ping', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 1119770051214524018, 1798753333954, 1798753332159, NULL, 34, 2, 200, 2, true, '\x1663f4e5823284a849fa1fedd1', '\x2094968fc96f0c1beac190ccd5', 'evt_resent', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 1119770051214524018, 1798753332168, 1798753332159, 1798753333171, 28, NULL, 500, 1, true, '\x1663f4e5670f50fde3f1cb317e', '\x2094968fc96f0c1beac190ccd5', 'evt_resent', NULL, NULL, NULL, 'http_error', '["answered",{"status":"500"},null]', 'não deu', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772425175164959, 1798753334309, 1798753332361, NULL, 35, 2, 200, 2, true, '\x1663f4e5879e7ecaa91bc4adc4', '\x203b01f24639e8d4421cde3fc6', 'evt_replayed', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772425175164959, 1798753332365, 1798753332361, NULL, 30, NULL, NULL, NULL, true, '\x1663f4e56a0a8668d7d6b0f3b3', '\x203b01f24639e8d4421cde3fc6', 'evt_replayed', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, -9176733277796264825, 1798753334583, 1798753334578, NULL, 34, NULL, 200, 1, true, '\x1663f4e58be727b4aab45be144', '\x204f27440f6365ccdea9785c43', 'evt_postback', NULL, NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, -9176733277796264825, 1798753334583, 1798753334578, NULL, 36, NULL, 200, 4, true, '\x1663f4e58bf3ae46ec1f12fc88', '\x208239d3dca988bf558e68f2a4', 'evt_postback', NULL, 'http://127.0.0.1:43651/pix', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, -6229675623836103898, 1798753334788, 1798753334782, NULL, 38, NULL, 200, 2, true, '\x1663f4e58f0c5214ba7ff9d471', '\x20a120a67ec7465c562a610324', 'evt_cancelled', NULL, 'http://127.0.0.1:43651/pix', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, 4061669537598806500, 1798753334799, 1798753334794, NULL, 38, NULL, 200, 1, true, '\x1663f4e58f2ff3062aec8ecb84', '\x20681af2f728722b1ef2cdf031', 'evt_erased', NULL, 'http://127.0.0.1:43651', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, 6929116727630004279, 1798753335463, 1798753335455, 1798753336467, 28, NULL, 503, 3, false, '\x1663f4e5995aac03524af47306', '\x201b463fca9ed20181d7e9c465', 'evt_waiting', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL, NULL);
INSERT INTO public.audit VALUES (1798753318677, 'aud_663f4e4992bd62b54dd5d896c', 'admin', NULL, 'account.create', 'loja_7', NULL, 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798753318677, 'aud_663f4e4992bf9f947673a56dd', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663f4e4992307ed67973da952', NULL);
INSERT INTO public.audit VALUES (1798753318677, 'aud_663f4e4992c0339fc96710ead', 'admin', NULL, 'key.create', 'loja_7', 'test', 'key_663f4e4992316d2355569e0ce', NULL);
INSERT INTO public.audit VALUES (1798753318695, 'aud_663f4e4997404db7d63ca5194', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663f4e4996b820694eb497e46', NULL);
INSERT INTO public.audit VALUES (1798753318709, 'aud_663f4e499a958b407f827691e', 'admin', NULL, 'key.revoke', 'loja_7', 'live', 'key_663f4e4996b820694eb497e46', NULL);
INSERT INTO public.audit VALUES (1798753318726, 'aud_663f4e499eb0625a897b4c63d', 'admin', NULL, 'portal_link.create', 'loja_7', 'live', 'link_663f4e499ead983cf1e0bbf1b', NULL);
INSERT INTO public.audit VALUES (1798753318761, 'aud_663f4e49a749d3bb52f2c99fa', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663f4e49a700148335b3755bf', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798753318777, 'aud_663f4e49ab1ed4bed2123ea99', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663f4e49aaaed9637bbc3b3e8', 'Ana (monitor)');
INSERT INTO public.audit VALUES (1798753318787, 'aud_663f4e49adaccfff2ef646462', 'admin', NULL, 'token.revoke', NULL, NULL, 'tok_663f4e49a700148335b3755bf', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798753318799, 'aud_663f4e49b07b62723004e153d', 'key_663f4e4992316d2355569e0ce', 'key_663f4e4992316d2355569e0ce', 'postback_secret.rotate', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798753318812, 'aud_663f4e49b39b6c316617ba329', 'key_663f4e4992316d2355569e0ce', 'key_663f4e4992316d2355569e0ce', 'endpoint.create', 'loja_7', 'test', 'we_663f4e49b312f8b8601873731', NULL);
INSERT INTO public.audit VALUES (1798753318825, 'aud_663f4e49b6c791b6119c2c4da', 'key_663f4e4992316d2355569e0ce', 'key_663f4e4992316d2355569e0ce', 'endpoint.delete', 'loja_7', 'test', 'we_663f4e49b312f8b8601873731', NULL);
INSERT INTO public.audit VALUES (1798753318836, 'aud_663f4e49b9819861f9052a4f8', 'key_663f4e4992316d2355569e0ce', 'key_663f4e4992316d2355569e0ce', 'endpoint.create', 'loja_7', 'test', 'we_663f4e49b8e38eeab396ff8eb', NULL);
INSERT INTO public.audit VALUES (1798753318848, 'aud_663f4e49bc846728b0ff28458', 'key_663f4e4992316d2355569e0ce', 'key_663f4e4992316d2355569e0ce', 'endpoint.rotate_secret', 'loja_7', 'test', 'we_663f4e49b8e38eeab396ff8eb', NULL);
INSERT INTO public.audit VALUES (1798753318860, 'aud_663f4e49bf7e541113536c50d', 'admin', NULL, 'format.create', NULL, NULL, 'own', NULL);
INSERT INTO public.audit VALUES (1798753318869, 'aud_663f4e49c1ac2e573cb2bc9b3', 'admin', NULL, 'account.create', 'loja_moved', NULL, 'loja_moved', NULL);
INSERT INTO public.audit VALUES (1798753318869, 'aud_663f4e49c1ad790a4be5c1302', 'admin', NULL, 'key.create', 'loja_moved', 'live', 'key_663f4e49c14ea5959ea151abb', NULL);
INSERT INTO public.audit VALUES (1798753318869, 'aud_663f4e49c1adce0e56b68105a', 'admin', NULL, 'key.create', 'loja_moved', 'test', 'key_663f4e49c14f93e62a0a39cc6', NULL);
INSERT INTO public.audit VALUES (1798753318901, 'aud_663f4e49c95f19cae1aac1868', 'key_663f4e49c14f93e62a0a39cc6', 'key_663f4e49c14f93e62a0a39cc6', 'endpoint.create', 'loja_moved', 'test', 'we_663f4e49c7905e5ac866e250a', NULL);
INSERT INTO public.audit VALUES (1798753319170, 'aud_663f4e4a0b36ad633ae689596', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.paid', NULL);
INSERT INTO public.audit VALUES (1798753319182, 'aud_663f4e4a0ded2ce1e6f2a4715', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798753319188, 'aud_663f4e4a0f93b9690c63c9a4f', 'admin', NULL, 'event_type.delete', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798753319199, 'aud_663f4e4a1235b0f3510bb5eb5', 'admin', NULL, 'account.create', 'loja_filtered', NULL, 'loja_filtered', NULL);
INSERT INTO public.audit VALUES (1798753319199, 'aud_663f4e4a123755d96ac22f138', 'admin', NULL, 'key.create', 'loja_filtered', 'live', 'key_663f4e4a11da3402600ac39f8', NULL);
INSERT INTO public.audit VALUES (1798753319199, 'aud_663f4e4a1237bf487751107f0', 'admin', NULL, 'key.create', 'loja_filtered', 'test', 'key_663f4e4a11dad1df3a163ac35', NULL);
INSERT INTO public.audit VALUES (1798753319220, 'aud_663f4e4a1740b6b1125ef95bb', 'key_663f4e4a11dad1df3a163ac35', 'key_663f4e4a11dad1df3a163ac35', 'endpoint.create', 'loja_filtered', 'test', 'we_663f4e4a152a575260078fbbc', NULL);
INSERT INTO public.audit VALUES (1798753319329, 'aud_663f4e4a31e6f7d9af3b817d2', 'admin', NULL, 'account.create', 'loja_late', NULL, 'loja_late', NULL);
INSERT INTO public.audit VALUES (1798753319329, 'aud_663f4e4a31e95902b3d41a222', 'admin', NULL, 'key.create', 'loja_late', 'live', 'key_663f4e4a314d464d10885eb0d', NULL);
INSERT INTO public.audit VALUES (1798753319329, 'aud_663f4e4a31eaea139c9c7f51c', 'admin', NULL, 'key.create', 'loja_late', 'test', 'key_663f4e4a314e7bdd69fa62789', NULL);
INSERT INTO public.audit VALUES (1798753319555, 'aud_663f4e4a69056fd23fbc6d35a', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'deliver_from');
INSERT INTO public.audit VALUES (1798753319555, 'aud_663f4e4a69078c0d67fb99936', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'send_missed');
INSERT INTO public.audit VALUES (1798753321506, 'aud_663f4e4c456e7afe0620d1803', 'admin', NULL, 'account.create', 'loja_mailed', NULL, 'loja_mailed', NULL);
INSERT INTO public.audit VALUES (1798753321506, 'aud_663f4e4c456fed45993ce8f39', 'admin', NULL, 'key.create', 'loja_mailed', 'live', 'key_663f4e4c44f8b7ad67bca6be4', NULL);
INSERT INTO public.audit VALUES (1798753321506, 'aud_663f4e4c45703ec8fcaa84408', 'admin', NULL, 'key.create', 'loja_mailed', 'test', 'key_663f4e4c44f935d453dc91421', NULL);
INSERT INTO public.audit VALUES (1798753321516, 'aud_663f4e4c47c79aeb4e4348238', 'key_663f4e4c44f8b7ad67bca6be4', 'key_663f4e4c44f8b7ad67bca6be4', 'endpoint.create', 'loja_mailed', 'live', 'we_663f4e4c477e5df7fdd04c723', NULL);
INSERT INTO public.audit VALUES (1798753325935, 'aud_663f4e507e9b150174fc5c910', 'key_663f4e4c44f8b7ad67bca6be4', 'key_663f4e4c44f8b7ad67bca6be4', 'test_mail.send', 'loja_mailed', 'live', 'loja_mailed', NULL);
INSERT INTO public.audit VALUES (1798753326098, 'aud_663f4e50a67d37c51c5288710', 'admin', NULL, 'account.create', 'loja_recovered', NULL, 'loja_recovered', NULL);
INSERT INTO public.audit VALUES (1798753326098, 'aud_663f4e50a67f07f7e79ab6ed4', 'admin', NULL, 'key.create', 'loja_recovered', 'live', 'key_663f4e50a60ca27c05a7ee05f', NULL);
INSERT INTO public.audit VALUES (1798753326098, 'aud_663f4e50a67f80cbb7ea40ac3', 'admin', NULL, 'key.create', 'loja_recovered', 'test', 'key_663f4e50a60dafb450ed4220e', NULL);
INSERT INTO public.audit VALUES (1798753326107, 'aud_663f4e50a8c58387f8d191170', 'key_663f4e50a60dafb450ed4220e', 'key_663f4e50a60dafb450ed4220e', 'endpoint.create', 'loja_recovered', 'test', 'we_663f4e50a863315ab81569d59', NULL);
INSERT INTO public.audit VALUES (1798753328977, 'aud_663f4e5365503534ecd4400ea', 'admin', NULL, 'account.create', 'market_3', NULL, 'market_3', NULL);
INSERT INTO public.audit VALUES (1798753328977, 'aud_663f4e53655190472a476e2b2', 'admin', NULL, 'key.create', 'market_3', 'live', 'key_663f4e5364fa4f00a15e26bd1', NULL);
INSERT INTO public.audit VALUES (1798753328977, 'aud_663f4e536551e6f50e02dec6e', 'admin', NULL, 'key.create', 'market_3', 'test', 'key_663f4e5364fac559dfd2e3ddc', NULL);
INSERT INTO public.audit VALUES (1798753328985, 'aud_663f4e53675bd7c58bf25c98a', 'admin', NULL, 'account.create', 'market_former', NULL, 'market_former', NULL);
INSERT INTO public.audit VALUES (1798753328985, 'aud_663f4e53675d748427a356799', 'admin', NULL, 'key.create', 'market_former', 'live', 'key_663f4e53670924bb848bee9e3', NULL);
INSERT INTO public.audit VALUES (1798753328985, 'aud_663f4e53675de4f5ccf7d99af', 'admin', NULL, 'key.create', 'market_former', 'test', 'key_663f4e536709de716a519a742', NULL);
INSERT INTO public.audit VALUES (1798753328995, 'aud_663f4e5369d2026f5da04c3a7', 'admin', NULL, 'account.create', 'stall_1', NULL, 'stall_1', 'parent: null -> "market_3"');
INSERT INTO public.audit VALUES (1798753328995, 'aud_663f4e5369d37308b2c565e43', 'admin', NULL, 'key.create', 'stall_1', 'live', 'key_663f4e53699048b614b5b9a51', NULL);
INSERT INTO public.audit VALUES (1798753328995, 'aud_663f4e5369d3eba97254febd6', 'admin', NULL, 'key.create', 'stall_1', 'test', 'key_663f4e5369910d88b826f0ea1', NULL);
INSERT INTO public.audit VALUES (1798753329002, 'aud_663f4e536b8c02f1268959c8a', 'admin', NULL, 'account.create', 'stall_2', NULL, 'stall_2', 'parent: null -> "market_former"');
INSERT INTO public.audit VALUES (1798753329002, 'aud_663f4e536b8d6fba8d4b6e5bc', 'admin', NULL, 'key.create', 'stall_2', 'live', 'key_663f4e536b466f1466a670769', NULL);
INSERT INTO public.audit VALUES (1798753329002, 'aud_663f4e536b8dd0f93c92ec24e', 'admin', NULL, 'key.create', 'stall_2', 'test', 'key_663f4e536b472ca4b289e8a49', NULL);
INSERT INTO public.audit VALUES (1798753329009, 'aud_663f4e536d4f618f94a019343', 'admin', NULL, 'account.update', 'stall_2', NULL, 'stall_2', 'parent: "market_former" -> "market_3"');
INSERT INTO public.audit VALUES (1798753329016, 'aud_663f4e536f06d6be40fce3e62', 'key_663f4e5364fac559dfd2e3ddc', 'key_663f4e5364fac559dfd2e3ddc', 'endpoint.create', 'market_3', 'test', 'we_663f4e536eb392cb6a102fe2f', NULL);
INSERT INTO public.audit VALUES (1798753329307, 'aud_663f4e53b5faa21e606c799b2', 'key_663f4e5364fac559dfd2e3ddc', 'key_663f4e5364fac559dfd2e3ddc', 'endpoint.update', 'market_3', 'test', 'we_663f4e536eb392cb6a102fe2f', 'enabled');
INSERT INTO public.audit VALUES (1798753329328, 'aud_663f4e53bb0fab56f7e5d4cd1', 'key_663f4e5364fac559dfd2e3ddc', 'key_663f4e5364fac559dfd2e3ddc', 'replay.create', 'market_3', 'test', 'rpl_663f4e53b828ac5c62fc6a415', NULL);
INSERT INTO public.audit VALUES (1798753329756, 'aud_663f4e542389135c7bd30eb65', 'admin', NULL, 'erasure.create', 'stall_2', 'test', 'era_663f4e542387af8b0ea05cf17', NULL);
INSERT INTO public.audit VALUES (1798753330070, 'aud_663f4e54705bc0b36695bcad5', 'key_663f4e5364fa4f00a15e26bd1', 'key_663f4e5364fa4f00a15e26bd1', 'endpoint.create', 'market_3', 'live', 'we_663f4e546fe2843bae78004d0', NULL);
INSERT INTO public.audit VALUES (1798753332351, 'aud_663f4e569d037ddde34bf9312', 'key_663f4e4992316d2355569e0ce', 'key_663f4e4992316d2355569e0ce', 'endpoint.update', 'loja_7', 'test', 'we_663f4e49b8e38eeab396ff8eb', 'enabled');
INSERT INTO public.audit VALUES (1798753332487, 'aud_663f4e56be4a8159b94f87be3', 'key_663f4e4992316d2355569e0ce', 'key_663f4e4992316d2355569e0ce', 'endpoint.update', 'loja_7', 'test', 'we_663f4e49b8e38eeab396ff8eb', 'enabled');
INSERT INTO public.audit VALUES (1798753332555, 'aud_663f4e56cf04d083d8d4f0e39', 'key_663f4e4992316d2355569e0ce', 'key_663f4e4992316d2355569e0ce', 'replay.create', 'loja_7', 'test', 'rpl_663f4e56cc96d829bfc8d9912', NULL);
INSERT INTO public.audit VALUES (1798753332576, 'aud_663f4e56d3fac99b7a47efa1f', 'key_663f4e4992316d2355569e0ce', 'key_663f4e4992316d2355569e0ce', 'replay.cancel', 'loja_7', 'test', 'rpl_663f4e56cc96d829bfc8d9912', NULL);
INSERT INTO public.audit VALUES (1798753333774, 'aud_663f4e57f879540db3a0cd1b0', 'key_663f4e4992316d2355569e0ce', 'key_663f4e4992316d2355569e0ce', 'endpoint.ping', 'loja_7', 'test', 'we_663f4e49b8e38eeab396ff8eb', 'att_663f4e57f84554ff73621c7e6');
INSERT INTO public.audit VALUES (1798753333949, 'aud_663f4e58232b144ae20a6e73b', 'key_663f4e4992316d2355569e0ce', 'key_663f4e4992316d2355569e0ce', 'delivery.resend', 'loja_7', 'test', 'hook_94968fc96f0c1beac190ccd5', 'att_663f4e5823284a849fa1fedd1');
INSERT INTO public.audit VALUES (1798753334048, 'aud_663f4e583b76d04d1bc772e4c', 'key_663f4e4992316d2355569e0ce', 'key_663f4e4992316d2355569e0ce', 'replay.create', 'loja_7', 'test', 'rpl_663f4e58396d09d1a1bd86249', NULL);
INSERT INTO public.audit VALUES (1798753334761, 'aud_663f4e58e980be3e8e654daa7', 'admin', NULL, 'account.create', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798753334761, 'aud_663f4e58e982aeeb0438e3202', 'admin', NULL, 'key.create', 'loja_stopped', 'live', 'key_663f4e58e91ff250b24563d71', NULL);
INSERT INTO public.audit VALUES (1798753334761, 'aud_663f4e58e983201655cf0a571', 'admin', NULL, 'key.create', 'loja_stopped', 'test', 'key_663f4e58e920b2278b713dc96', NULL);
INSERT INTO public.audit VALUES (1798753334770, 'aud_663f4e58ebd05777e37292563', 'admin', NULL, 'account.create', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798753334770, 'aud_663f4e58ebd1f3d3278e79ba5', 'admin', NULL, 'key.create', 'loja_closed', 'live', 'key_663f4e58eb90b2632fd81d749', NULL);
INSERT INTO public.audit VALUES (1798753334770, 'aud_663f4e58ebd267c452140fe36', 'admin', NULL, 'key.create', 'loja_closed', 'test', 'key_663f4e58eb917ee3a012d21e8', NULL);
INSERT INTO public.audit VALUES (1798753334980, 'aud_663f4e591ef07fe5684a9b522', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663f4e591eee4c5b2e8c7dcd6', NULL);
INSERT INTO public.audit VALUES (1798753334995, 'aud_663f4e5922943b4fc3db6d054', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663f4e5920cacce47e59e0ed1', NULL);
INSERT INTO public.audit VALUES (1798753335001, 'aud_663f4e59241d333e8864e09f5', 'admin', NULL, 'erasure.create', 'loja_stopped', 'test', 'era_663f4e59241b247378dcf667c', NULL);
INSERT INTO public.audit VALUES (1798753335032, 'aud_663f4e592ba35dd74ee6a1439', 'admin', NULL, 'replay.create', 'loja_stopped', 'live', 'rpl_663f4e5928962e70e56c7fbc3', NULL);
INSERT INTO public.audit VALUES (1798753335220, 'aud_663f4e5959760f18d8922c7a6', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663f4e59597294a9cbf747fcf', NULL);
INSERT INTO public.audit VALUES (1798753335227, 'aud_663f4e595b384f62aa2582446', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663f4e595b355f6cb86ecccb2', NULL);
INSERT INTO public.audit VALUES (1798753335233, 'aud_663f4e595ccdaf63987f19f04', 'admin', NULL, 'pause.end', 'loja_stopped', NULL, 'pau_663f4e59597294a9cbf747fcf', NULL);
INSERT INTO public.audit VALUES (1798753335240, 'aud_663f4e595e8354d4a424de03c', 'admin', NULL, 'account.suspend', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798753335240, 'aud_663f4e595e8484ccc16280340', 'admin', NULL, 'account.update', 'loja_stopped', NULL, 'loja_stopped', 'name');
INSERT INTO public.audit VALUES (1798753335249, 'aud_663f4e5960a2262d438a12c9e', 'admin', NULL, 'account.close', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798753335456, 'aud_663f4e599324a6de098ae7c2c', 'key_663f4e4992307ed67973da952', 'key_663f4e4992307ed67973da952', 'endpoint.create', 'loja_7', 'live', 'we_663f4e5992cde94220aaceb13', NULL);
INSERT INTO public.audit VALUES (1798753337964, 'aud_663f4e5bf77b4dfc63f64f70f', 'key_663f4e4992316d2355569e0ce', 'key_663f4e4992316d2355569e0ce', 'postback_secret.read', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.conflicts VALUES (1798753319354, 3380136509747055962, 'test:loja_late', 'evt_shared', 'shared_id', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.conflicts VALUES (1798753319364, 3380136509747055962, 'test:loja_late', 'evt_shared', 'other_data', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, -938333402842047321, 1798753318916, 1798753318916, 1798753318928, 1798753318952, NULL, NULL, NULL, 2, 1, NULL, 200, true, '\x20993d996d5a43592eb10aa5ae', '\x1663f4e49d6de250a0a5381d93', 'evt_moved', NULL, 'http://127.0.0.1:43651', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, 8975521490329078588, 1798753319338, 1798753319338, 1798753319793, 1798753319836, NULL, NULL, NULL, 6, 1, NULL, 200, true, '\x2044ed91c9deee861ef41e3286', '\x1663f4e4aae42797e7264de049', 'evt_shared', NULL, 'http://127.0.0.1:43651', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, 3380136512989829238, 1798753319341, 1798753319341, 1798753319793, 1798753319836, NULL, NULL, NULL, 7, 1, NULL, 200, true, '\x205b9d5af6db205bdaab3c07e6', '\x1663f4e4aaec949833e3441f48', 'evt_shared', NULL, 'http://127.0.0.1:43651', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, -6676696928393978279, 1798753321524, 1798753321524, 1798753321529, 1798753321544, NULL, 1798753321544, NULL, 9, 1, NULL, 500, false, '\x2073577ddd52b26cbaef876c81', '\x1663f4e4c4f59bc553689b0021', 'evt_f9398d61f26a', NULL, NULL, 'http_error', 'live:loja_mailed', 'we_663f4e4c477e5df7fdd04c723', NULL, NULL, '', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 7900463313678712543, 1798753323856, 1798753323856, 1798753323864, 1798753323872, NULL, NULL, NULL, 11, 1, NULL, 200, true, '\x20a280d2d1e5db04a4936c2672', '\x1663f4e4e877535b675c1788ac', 'evt_117e6d03ffd8', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 519064744280469320, 1772820000000, 1798753326238, 1798753326254, 1798753327319, NULL, 1798753326263, NULL, 15, 2, 2, 200, true, '\x202637606fa18ed2e1d04877a0', '\x1663f4e51cd1f1304ec8ab205e', 'evt_2777c01a81d1', NULL, NULL, NULL, 'test:loja_recovered', 'we_663f4e50a863315ab81569d59', NULL, NULL, '', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 2785279795123681258, 1772820001000, 1798753326238, 1798753326253, 1798753328288, NULL, 1798753326263, NULL, 15, 2, 2, 200, true, '\x2018c884923e6fc31c6d5cbcee', '\x1663f4e52bbc8726f82f002125', 'evt_4c88d1b33b22', 'rpl_663f4e524d5e8bda31d1b54ef', NULL, NULL, 'test:loja_recovered', 'we_663f4e50a863315ab81569d59', NULL, NULL, '', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -2896682396307495409, 1798753329022, 1798753329022, 1798753329028, 1798753329033, NULL, 1798753329033, NULL, 19, 1, NULL, NULL, false, '\x20487d88b092bf56d6f99e62bc', '\x1663f4e53732b5e8b08f49732a', 'evt_copied', NULL, NULL, 'endpoint_disabled', 'test:market_3', 'we_663f4e536eb392cb6a102fe2f', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -1375134403790440051, 1798753329026, 1798753329026, 1798753329038, 1798753329045, NULL, 1798753329045, NULL, 21, 1, NULL, NULL, false, '\x20b44b2cb7d34c80bc520e3bfe', '\x1663f4e5375eb0f59ac7455228', 'evt_copied', NULL, NULL, 'endpoint_disabled', 'test:market_3', 'we_663f4e536eb392cb6a102fe2f', NULL, NULL, NULL, 'stall_1');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 7192687475152694527, 1798753329030, 1798753329030, 1798753329045, 1798753329511, NULL, 1798753329048, NULL, 22, 2, 2, 200, true, '\x206181052773b7a6eba804e023', '\x1663f4e53e68d21ef82f7ae77c', 'evt_copied', 'rpl_663f4e53b828ac5c62fc6a415', NULL, NULL, 'test:market_3', 'we_663f4e536eb392cb6a102fe2f', NULL, NULL, NULL, 'stall_2');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 1119770051214524018, 1798753332153, 1798753332153, 1798753332159, 1798753332168, NULL, 1798753332168, NULL, 27, 1, NULL, NULL, false, '\x2046cc29e5e94de013257ae9e4', '\x1663f4e56708cd3d9cd3e8b512', 'evt_resent', NULL, 'http://a..b/', 'invalid_url', 'test:loja_7', '', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -6854306512685414125, 1798753333773, 1798753333773, 1798753333773, 1798753333808, NULL, NULL, NULL, 33, 1, NULL, 200, true, '\x20f957874018c3ad06e252154a', '\x1663f4e57f84554ff73621c7e6', 'evt_663f4e57f83c3cc48b74f6434', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 1119770051214524018, 1798753332153, 1798753332153, 1798753332159, 1798753333954, 1798753332168, NULL, 1798753333171, 34, 2, 2, 200, true, '\x2094968fc96f0c1beac190ccd5', '\x1663f4e5823284a849fa1fedd1', 'evt_resent', NULL, NULL, NULL, 'test:loja_7', 'we_663f4e49b8e38eeab396ff8eb', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3606772425175164959, 1798753332356, 1798753332356, 1798753332361, 1798753334309, NULL, 1798753332365, NULL, 35, 2, 2, 200, true, '\x203b01f24639e8d4421cde3fc6', '\x1663f4e5879e7ecaa91bc4adc4', 'evt_replayed', 'rpl_663f4e58396d09d1a1bd86249', NULL, NULL, 'test:loja_7', 'we_663f4e49b8e38eeab396ff8eb', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -9176733277796264825, 1798753334572, 1798753334572, 1798753334578, 1798753334583, NULL, NULL, NULL, 34, 1, NULL, 200, true, '\x204f27440f6365ccdea9785c43', '\x1663f4e58be727b4aab45be144', 'evt_postback', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -9176733277796264825, 1798753334572, 1798753334572, 1798753334578, 1798753334583, NULL, NULL, NULL, 36, 1, NULL, 200, true, '\x208239d3dca988bf558e68f2a4', '\x1663f4e58bf3ae46ec1f12fc88', 'evt_postback', NULL, 'http://127.0.0.1:43651/pix', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -6229675623836103898, 1798753334777, 1798753334777, 1798753334782, 1798753334788, NULL, NULL, NULL, 38, 1, NULL, 200, true, '\x20a120a67ec7465c562a610324', '\x1663f4e58f0c5214ba7ff9d471', 'evt_cancelled', NULL, 'http://127.0.0.1:43651/pix', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 4061669537598806500, 1798753334781, 1798753334781, 1798753334794, 1798753334799, NULL, NULL, NULL, 38, 1, NULL, 200, true, '\x20681af2f728722b1ef2cdf031', '\x1663f4e58f2ff3062aec8ecb84', 'evt_erased', NULL, 'http://127.0.0.1:43651', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 6929116727630004279, 1798753335450, 1798753335450, 1798753335455, 1798753335463, 1798753335463, NULL, 1798753336467, 28, 1, NULL, 503, false, '\x201b463fca9ed20181d7e9c465', '\x1663f4e5995aac03524af47306', 'evt_waiting', NULL, NULL, 'http_error', 'test:loja_7', 'we_663f4e49b8e38eeab396ff8eb', NULL, NULL, NULL, NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798753318952, 1798753318952, 0, 0, 0, 0, NULL, 'test:loja_moved', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798753319836, 1798753319836, 0, 0, 0, 0, NULL, 'test:loja_late', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798753323872, 1798753323872, 1798753321544, 0, 1, 0, NULL, 'live:loja_mailed', 'we_663f4e4c477e5df7fdd04c723', '', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798753328288, 0, 1798753326263, 1798753327305, 2, 0, NULL, 'test:loja_recovered', 'we_663f4e50a863315ab81569d59', '', 'rpl_663f4e524d5e8bda31d1b54ef');
INSERT INTO public.destinations VALUES (1798761600000, 1798753329511, 1798753329511, 0, 0, 0, 0, NULL, 'test:market_3', 'we_663f4e536eb392cb6a102fe2f', '', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798753334583, 1798753334583, 0, 0, 0, 0, NULL, 'test:loja_7', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798753334583, 1798753334583, 0, 0, 0, 0, NULL, 'test:loja_7', 'we_663f4e49b8e38eeab396ff8eb', '', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798753334799, 1798753334799, 0, 0, 0, 0, NULL, 'test:loja_stopped', '', '127.0.0.1', NULL);
INSERT INTO public.erasures VALUES (1, 'era_663f4e542387af8b0ea05cf17');
INSERT INTO public.erasures VALUES (1, 'era_1f34403d6cee127b43471304');
INSERT INTO public.erasures VALUES (1, 'era_663f4e59241b247378dcf667c');
INSERT INTO public.erasures VALUES (1, 'era_e0430f0794db200a8394081d');
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -2486603551824744378, -938333402842047321, 1798753318916, 1798753318916, 1798753318928, 11, 0, 1082525682, 1, true, false, false, 'evt_moved', 'ch_697e8e85cb77', NULL, '', '{"shown":"http://127.0.0.1:43651"}', NULL, NULL, NULL, '\x28b52ffd20bd950400f2c91f1e60259b0348fd551bdbfbd32aec9a66888e0225fa24aa6ed8032681201c0e55551510b6a56f479acd7e7de923a9b7a32ff6e350a28130c2077cc912bf16a5df5e7976c26b90400c6d026d6ed002836bc37385bbbe3791dccb503c7b47dc72366797cc3e0417a05de2f5fc04f4d9dbe18e0ca0ccb34b9e6693f4c4d74be6540500db317c60e3da190a0ac285d71c03', -938333402743714390, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -1219045598779943532, 297223443094211071, 1798753319230, 1798753319230, 1798753319237, 13, 1, 1082525682, 3, true, false, false, 'evt_filtered', 'ch_ebe8aed6e2d8', NULL, '', NULL, 'filtered', NULL, NULL, '\x28b52ffd20c09d0400628a201e5049a60341d015427f61a959d22684cdcdac242467767b7240e96466761855551549d2167a1f0a72d2cb0b3d519b3b793123ea7ee813f97285795eab80ce4d35f34061382209c00680cd093463706d385ce18cde54f49b979e9977fa1a7d851c336b9311f102299967f4a38435f33edf77830532b35efa1e3404ca22dc686d5c080400db31dc60e3b033d461af9907', 297223441699772136, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, 1035715949392427226, 4036256162456399884, 1798753319353, 1798753319353, 1798753319373, 14, 5, 1082525682, 5, true, false, false, 'evt_d42f79aace95c6ca462ecf2d', 'ch_0ee04ab4e4da', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20d0f50400624b231f5067dc0681ca8450a8f1df1ba3c85a141e51d5143d0cfd94325fc88aaaaa7a5114adf758c27701f110f2e9090f213a1b7a52cf75ec96748b79298d3ea5043e3bf7ea010772180f41e690350076148d15495bedf84e65b9930f7af586b88fe77d08575f270d060b1cb2d1e3d950d057ef02b7f2c0f25c7d1ba3dc12979a28f25833df80696e9526e0e3d779220400db31dc62e3b033d4e1ba941e', 4036256161435500323, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 8975521490329078588, 1798753319338, 1798753319338, 1798753319793, 15, 2, 1082525682, 4, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:43651"}', NULL, NULL, NULL, '\x28b52ffd20a1e5030012481a1c606b75b61d23a8597520a28c1027600d03284d04a1312350a6a308ac31c63cfa5e1a4fd91ff45c8efd9c46bfbdede80782524941a019d04c8654484a649000e9fade75f466b8afe7f6945e862ce1045cc7ae67c6a38fde0b37e305e21dbd315cc7ac76f0f54df1260500071b026a28e5ce5431d586294c3c', 8975521490587867628, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 3380136512989829238, 1798753319341, 1798753319341, 1798753319793, 15, 3, 1082525682, 5, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:43651"}', NULL, NULL, NULL, '\x28b52ffd209ee50300a2881b1c7089da250addc5db4058042924c37f55a14b1aad29d67ca6feff5b02d334a1ca77937018bdba2353da9592f2dababf1730418e412031495c04448c85866001d6f3ad6cb995a1f67b47dccff33accefbbe873f00152a53dcfcfa27fef86bb31c2e0fcbe0ca912b156f0f3bb5c0a0300041b829da18c794d3c', 3380136509747055962, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -26013410725262529, -6676696928393978279, 1798753321524, 1798753321524, 1798753321529, 17, 6, 1082525682, 8, true, false, false, 'evt_f9398d61f26a', 'ch_83a84770f205', NULL, 'we_663f4e4c477e5df7fdd04c723', NULL, NULL, NULL, NULL, '\x28b52ffd20c4cd0400a20a221f60479d03416131aa6b588df0e3653761104c921834dfb72fc7dfcd94280ae25555b5f7dcd2775490a0fdfad2130abd4df862475a364d518e658d8571e0d73ae8b7379e1de048a4704df35097036710e988245b5edfcb44ee650a9e9d0d0fc1f51c25e8ecf1d9a960016a1d783d4f057df68eb8210f044867df241b97c4e519af61dac0d7c7e7870400db315c61e3b033d4c15f930c', -6676696928010903466, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, 1051103884427332415, -7770723858517055093, 1798753321548, 1798753321641, 1798753321646, 17, 7, 984410533, 10, false, false, false, 'evt_421213931f1c15ccccc6d0d8', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd60ac002d0900e6143f205049ab03618a51abf939183a3ec34adcf5d864a6b5ffb66dbbbb07273333a1063500350036004b0f6ebe91172e544e28075ec3805243c20a7fe765a16fde08dc920b127af363cf3629a5940c49349142144a282dd809fefb2a57049363225b4a12db5de79872d0805283bc42f11e3beecd078ec50c745e5a0f2501a400120268e9a4bf7784cb1db9ca9b734239fc9d030a5d16816fbe4a5c0c26a8d120634b13b53d10854cd8093647e99c04399a624c26089b4b2e5e53b506bb23ece580bbe3cdd1219b3b028bc5e295d6cab0d25af9e61c0611091d1b7183de116c2da51e328e710c975040c05bba0d7f3fd4849babe4e43abbd3cd65ec1c2b040d004364046ee3bf66bba461375fc9894d5e822ae074d88d360e4ebb6589e1c43854e4ba5419', -7770723856015209502, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -5624542317717025985, 7900463313678712543, 1798753323856, 1798753323856, 1798753323864, 17, 8, 1082525682, 8, true, false, false, 'evt_117e6d03ffd8', 'ch_4c30c95f5f0e', NULL, 'we_663f4e4c477e5df7fdd04c723', NULL, NULL, NULL, NULL, '\x28b52ffd20c4c50400a2ca211e6027d81ca8feaa45f0b4995ed94d4ec610e4a4af10b814fe649240100e0755553504714bdf8de430fbf5a58fa4de8ebed8b9cd6216486c30128912bf16a5df5e797601a33806d8f411ea5e8083c27382f1dabbbe3791dccb503c3b4f8bc1f52c1de6ec72d96760026895783d3f077df66eb823170c38673fe49cb04983019c4b7ae2ebe5722a0400db315c61e3b033d4c15f930c', 7900463313696358406, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -6851068612904550430, 2785279795123681258, 1772820001000, 1798753326238, 1798753326253, 19, 9, 1082525682, 12, true, false, false, 'evt_4c88d1b33b22', 'ch_ccc37de5aefc', NULL, 'we_663f4e50a863315ab81569d59', NULL, NULL, NULL, NULL, '\x28b52ffd20c4bd0400a28a211f4049b50ddaacef79475e604abab7eb641c052cb86c8648b5e59a8e63180604d334e1713095ef467218bdbaca47526b4757eb5bc01ac04fc0ed2ea2ec952ae4b5f57d9d001109868998061b28707038140ddbf3adc8e35686f6eb1d713fcfcf61befe167d08368054d9e7f949e8af77c3bd7c90385f6f2d712e61cf30160069047efe2d2f040400db315c61e3b033d4c15f930c', 2785279793411247650, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -3184847135443058718, 519064744280469320, 1772820000000, 1798753326238, 1798753326254, 19, 10, 1082525682, 12, true, false, false, 'evt_2777c01a81d1', 'ch_e0776bb36a84', NULL, 'we_663f4e50a863315ab81569d59', NULL, NULL, NULL, NULL, '\x28b52ffd20c4ad0400a20a211e60259b0348e9a85a644fb62e61d73443741448df098551ef0ba74451100755552582b4a56f677a9afdfad24b536f4b5fec81639da128eebde464815f8bd26f6f3cfb2033894ccdd4a3095c0e460eaec8e2fade24722f47f0ec2d715fcff169ce1e9985082644bbc0eb190ae8b3b7c30db9a03c676fb11ddb12bef78aa401f8fac89c0a0400db315c61e3b033d4c15f930c', 519064744755990984, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3183397016306647010, -7770723857095069454, 1798753326267, 1798753326295, 1798753326300, 19, 11, 984410533, 14, false, false, false, 'evt_07726982138c3d2fdc64b31d', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd60ac002d0900f6143f216049ab03a065280ab571116360fa850811f48a2202adb4f684d2c306440000e702360033003500511efc3c2ec7b730397130e0681448c928ac70776e16fae78dc00d9940913f8faa9463c1b8a4a860539a5ab21263e87582ef1e0f5704282aa7c84d77596831b5d22b9092815728dcb737fe5c80ad642ce4d2e13405a8322435ac84d2dd7b5fe45e9ef0e78de0be3b0707d94404fe793c6c63f0c05c066ad4b68a20632cbd4ef0b942120815d4f86049db2e10217c2c6aadd7bdaf9b03eede9fa365ac1d018bc5e253cec96fca39f94721e421127a1bf1a3ee884493524e0d642083250500704d3773778399f0f30489c942b4298ba852ab2d2b040d004364046ee343cd364c43c1be12169b0c0455d6e9001b6d1c9c76cb12c38971a8c875a932', -7770723856015209502, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -2896682396307495409, 1798753329022, 1798753329022, 1798753329028, 25, 12, 1082525682, 16, true, false, false, 'evt_copied', 'ch_1', 'or_1', 'we_663f4e536eb392cb6a102fe2f', NULL, NULL, NULL, NULL, '\x28b52ffd2091950300d207191b606bdbb603f15cb6b4f1455dda3d04f1f27d46faec34122008c40a4dd31c2545fd3898bcb6eeef05c4930c4e622011121000418408f0e0f3ad69b99517f57b2fb89fe76589df77694bf8b0a8a29ee7d6e8df5bc1ad186160bf2fafc6546a063fbfeb4c0300041b829da18c794d3c', -2896682393903823896, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730483381603, -2896682395882743759, 1798753329026, 1798753329026, 1798753329038, 25, 13, 1082525682, 17, true, false, false, 'evt_copied', 'ch_1', 'or_1', '', NULL, 'no_endpoint', NULL, NULL, '\x28b52ffd20919d0300d247191b7069db26e3fba554a21cbcd232faab0a4fadf16583d997fdfff706efbd27b5ac1b4693d7d6fdf940418404502220130a5272603a1444f87cab5a6e6566fdbc13dccff3b6c3cf97a943b8c0e8b29e67b7e89f37827bb181d07ebecc5c5baa15fcfcb237010300041b829da18c794d3c', -2896682393903823896, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -1375134403790440051, 1798753329026, 1798753329026, 1798753329038, 25, 13, 1082525682, 18, false, false, false, 'evt_copied', 'ch_1', 'or_1', 'we_663f4e536eb392cb6a102fe2f', NULL, NULL, NULL, NULL, '\x7b7d', -1375134402628172156, NULL, 'stall_1', -2896682395882743759);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, 7192687475152694527, 1798753329030, 1798753329030, 1798753329045, 25, 14, 1082525682, 18, false, false, true, 'evt_copied', 'ch_1', 'or_1', 'we_663f4e536eb392cb6a102fe2f', NULL, NULL, NULL, NULL, '\x7b7d', 7192687474197525691, NULL, 'stall_2', -2896682396819435265);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730472612927, -2896682396819435265, 1798753329030, 1798753329030, 1798753329045, 25, 14, 1082525682, 20, true, false, true, 'evt_copied', 'ch_1', 'or_1', '', NULL, 'no_endpoint', NULL, NULL, '\x7b226964223a226576745f636f70696564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d33315432313a34323a30392e3033305a222c2264617461223a7b7d7d', -2896682393903823896, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 14300784206242144, -3571502684423138979, 1798753330077, 1798753330077, 1798753330082, 27, 15, 1082525682, 23, true, false, false, 'evt_held_copy', 'ch_held', NULL, '', NULL, 'no_endpoint', NULL, NULL, '\x28b52ffd2097c5030092081b1b70697566b0e2c3062a16511122e1bfaa506d10ba4416cbf4ff0f374dd37c1fb7d5d88bfcba330593d7d6fd390141d08152aa4026354800432543a0907abe752db772c27ece8a7bcff342c4cfd7693cd8906863cf735cfae79de0667c28c09f2f11b2b58fdb6a859f5f77260200d8192ac6d77402', -3571502683398383348, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 14300784198385011, -247689320599964461, 1798753330077, 1798753330077, 1798753330082, 27, 15, 1082525682, 24, false, false, false, 'evt_held_copy', 'ch_held', NULL, 'we_663f4e546fe2843bae78004d0', NULL, NULL, NULL, NULL, '\x7b7d', -247689319869364245, NULL, 'stall_1', -3571502684423138979);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 1119770051214524018, 1798753332153, 1798753332153, 1798753332159, 27, 17, 1082525682, 25, true, false, false, 'evt_resent', 'ch_5297775203ad', 'or_5', 'we_663f4e49b8e38eeab396ff8eb', '{"shown":"http://a..b/","flaw":"url_host"}', NULL, NULL, NULL, '\x28b52ffd20be950400424a201e60b56a0348e958f936aab4d02d4418844912d1ecb0dafd9f4069489200075555198ad256be9f0972f4eb2bffa6d67e5fecab87814892240a220be3bef2db9c5a545e5bf7ec84036905b6c440361cb483c04608d0c0e75b97e55696dcd9fb713fcf0b3967df46a3820d9232ee798e02ba1d1f0ad0d9fbe1c7d2d200fcfc36a7020400b663bc74866234c79ad71c03', 1119770048879132174, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 6620269598846529489, -7770723857699414659, 1798753332169, 1798753332197, 1798753332203, 27, 18, 984410533, 26, false, false, false, 'evt_6b8fe19d0ca5cc2891643246', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd6084007d0800f69239214067aa0e939d2382c6464d7dab5a440821fe8e617bf1e2fba3cf3be28ca228070230002e003000bcb06072c279788d83940dc3047fe7a8a0afde1077e401465edd358634b71685c598683c76596c5018073bc17f5fe78aaec183944dbc42f1aead7bf580c52d83adc7da5b0c602103b6068e1decefad70b99567bc7a4bdc7fe79588abaf0602539b28f1849d6075b612466164e3b2c846e528b8849b01710e762bec08c1dd7af5c60b6b2161c83a78dbc2092f2cc68bc5e2cf9ce03a8f2620e7ef53cec9509a5a5bba5aef1281310c25105ed4ddfcfd99d3d5f34c9023a385f8eaeb6864700d00580760b4f159983d64cdc735797786b5be614e07d868e3e0b45b96184e8c4345ae4b9501', -7770723856015209502, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -1846508393971273775, -1202200434808452171, 1798753332346, 1798753332346, 1798753332351, 27, 19, 1082525682, 25, true, false, false, 'evt_silent', 'ch_0343cf849f13', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20be9d0400428a201e5065aa0e082506f51da3d35ebf1011563c62c654e887eddc0e1f4755d5c0d3341908c294be9bc861f6ea4a3fa3de9e57eb8e29c80b28d03d67240bbcd247794949faed8d5f1f1ccf158d697bca9a8039a231e26846bbbe3789dccb10fc7a4feeeb393accd7a3dca7e002b40bbc9e9f806ec80682f3f56ef82067d2007c7d9497020400b663bc74866234c79ad71c03', -1202200437999624999, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772425175164959, 1798753332356, 1798753332356, 1798753332361, 28, 20, 1082525682, 29, true, false, false, 'evt_replayed', 'ch_9', NULL, 'we_663f4e49b8e38eeab396ff8eb', NULL, NULL, NULL, NULL, '\x28b52ffd20a71d040032491d1c60a973b04110e3fb97848d4992c2109324062e4c71ff8b460e4912e05555b503692bbd4ef434eac52c5898e7b5a8b4ae423313944072b8960e90cd0d5a62b866280e714eaf2ef0ab8fcfccbbf83a7df834d0890c8fc70f5199e7f4a169cdbccea53bbdef89c26366f84915d0e3b2d29d8608530103000a1ba2d75070dba5a0', 3606772428138108247, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 4716559461648478161, -6854306512685414125, 1798753333773, 1798753333773, 1798753333773, 29, 0, 0, 31, false, false, false, 'evt_663f4e57f83c3cc48b74f6434', NULL, NULL, 'we_663f4e49b8e38eeab396ff8eb', NULL, NULL, NULL, NULL, '\x28b52ffd20e385050092cc27215069ab0366a25609fcff215f07a5dce5d8647abd2448452b44868fa84e6666420dcff33c2198ae4d0772204753496118c6bee51d0edb740f7c5fb040383a6437274b287ccc4ed9c1c46285a4178569e4c2779cfdeb278f1ea0ad1d9a56ad4d0a20a94125035388fabe5f22b91f2fe2d1fb80fb7b968cc1d10516a5f99e9b853e7a2fdc91092073f4a58bcdd5a05b316a54371b82d754c6924ee0efa572270400174b8cb1e61118f494b54a0f', -6854306514983141663, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 273674196197879761, -9176733277796264825, 1798753334572, 1798753334572, 1798753334578, 29, 21, 1082525682, 25, true, false, false, 'evt_postback', 'ch_f1c3f092f317', NULL, 'we_663f4e49b8e38eeab396ff8eb', '{"shown":"http://127.0.0.1:43651/pix"}', NULL, NULL, NULL, '\x28b52ffd20c0ad0400620a211f50473607483142fbc003478f1676edbd1933bbe02029e2e43e799a9899d90355551549924bdfd0049ffdfad2c7a9b7e3173b9206d39282315c324ae3be16a5dfde777680860c8823b51d9aad90c6d07220b4a25ddfab3cee65c99dbd23f7f5fce073f6e76c447080b48dbb9ea3823e7b43dc8e051678f601b74b4718294dc0d73fe7540400db31dc60e3b033d461af9907', -9176733275445152393, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, -6229675623836103898, 1798753334777, 1798753334777, 1798753334782, 31, 22, 1082525682, 37, true, true, false, 'evt_cancelled', 'ch_a0e6ece196fc', 'evt_cancelled', '', '{"shown":"http://127.0.0.1:43651/pix"}', NULL, NULL, NULL, '\x28b52ffd20c19d0400728a201e6047a6034171a0387c7fb2a1d34a7220040047f6bdc52dc96492e930ac1555551549d2167a1f0a72d2cb0b3d519b3b7931ebc091b4eb8f17a92ceab50ae8dc7c660e401084301a3a039b036884c1b5e17085337a5379dfbca466dee96bf41fe498f931191127907251a31f1dac99f7f9ea0b042033bf37cdf54955d6e0463fc6850400db31fc60e3b033d489af9907', -6229675626935588043, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, 4061669537598806500, 1798753334781, 1798753334781, 1798753334794, 31, 23, 1082525682, 37, true, false, true, 'evt_erased', 'ch_6cc93ab8bbc0', 'evt_erased', '', '{"shown":"http://127.0.0.1:43651"}', NULL, NULL, NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d33315432313a34323a31342e3738315a222c2264617461223a7b7d7d', 4061669537741218759, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, 6929116727630004279, 1798753335450, 1798753335450, 1798753335455, 33, 24, 1082525682, 25, true, false, false, 'evt_waiting', 'ch_d201ce1561ab', NULL, 'we_663f4e49b8e38eeab396ff8eb', NULL, NULL, NULL, NULL, '\x28b52ffd20bf950400524a201e60259b03c8286b6b83f7107f09bba619a2a340faa3d06bc669a48020040e55553504c9a56f677a9afdfad24b536f4b5feccae66124bf6c0e26ccfb5a947e7be1d907cd280823d5159a4e9081c1e570b8e6aeef4d20f772f4cede12f7f50c9fe6ec302e44f0122df3ae6728a0cfde0ef76382f29c7d7162c70548bac0d7c3782a0400db31bc60e3b033d459af8907', 6929116726731356873, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 7231219632332143973, -3571502683650609725, 1798753335466, 1798753335466, 1798753335482, 34, 25, 1082525682, 39, true, false, false, 'evt_held_1', 'ch_held', NULL, 'we_663f4e5992cde94220aaceb13', NULL, NULL, NULL, NULL, '\x28b52ffd2094bd030002481a1d7035ce018dd852ffad9db891a69092eca4ea718268b8419d4bd6ffbf10cff358933be69a8bc241e7a61ab9b016720c122a0493222481a192b1544019bdc9f49b679a91dfbcc4e8ab9230b2be5c8e1f9874cde82f016be405f8b6230c8a9113d3e48e6d73a3f5d9090300041b829da18c794d3c', -3571502683398383348, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 912748562012241253, -3571502684756021870, 1798753335473, 1798753335473, 1798753335487, 34, 26, 1082525682, 39, true, false, false, 'evt_held_2', 'ch_held', NULL, 'we_663f4e5992cde94220aaceb13', NULL, NULL, NULL, NULL, '\x28b52ffd2094ad030002c8191b6089dba06cc36fc38ad6586999ff290a464e035176b6721400c0b9efbdaf63a6d8ba613c796ddda3179281820452a29209092939301d0204e0f3ad6ab9959b7574769a7b9e77491c7d9b32081f1a65eb7966167df456702f461896a3a35ac74cb5c3cf6ffb130300041b829da18c794d3c', -3571502683398383348, NULL, NULL, NULL);
INSERT INTO public.expiry VALUES (315360000000, -1354846682745);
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
INSERT INTO public.periods VALUES (1798848000000, false);
INSERT INTO public.periods VALUES (1892160000000, false);
INSERT INTO public.positions VALUES ('reenvio.controls', 0, 10);
INSERT INTO public.positions VALUES ('reenvio.history', 0, 79);
INSERT INTO public.positions VALUES ('reenvio.audit', 0, 83);
INSERT INTO public.replay_counts VALUES (1798753328288, 1, 0, 'rpl_663f4e524d5e8bda31d1b54ef', 0, NULL);
INSERT INTO public.replay_counts VALUES (1798753329511, 1, 0, 'rpl_663f4e53b828ac5c62fc6a415', 0, NULL);
INSERT INTO public.replay_counts VALUES (1798753334309, 1, 0, 'rpl_663f4e58396d09d1a1bd86249', 0, NULL);
INSERT INTO public.replays VALUES (1798753327830, 2, 'rpl_663f4e524d5e8bda31d1b54ef', 'test:loja_recovered', 'done', '{"record":"replay/1","account":"loja_recovered","mode":"test","id":"rpl_663f4e524d5e8bda31d1b54ef","created_at":1798753327830,"since":1798753026263,"until":1798753326263,"total":1,"lanes":{},"endpoint_id":"we_663f4e50a863315ab81569d59","status":"done","revision":2,"recovery":{"host":""}}', 253402300799999);
INSERT INTO public.replays VALUES (1798753329316, 3, 'rpl_663f4e53b828ac5c62fc6a415', 'test:market_3', 'done', '{"record":"replay/1","account":"market_3","mode":"test","id":"rpl_663f4e53b828ac5c62fc6a415","created_at":1798753329316,"since":1577836800000,"until":null,"total":1,"lanes":{},"status":"done","revision":3,"about":"stall_2"}', NULL);
INSERT INTO public.replays VALUES (1798753332545, 1, 'rpl_663f4e56cc96d829bfc8d9912', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663f4e56cc96d829bfc8d9912","created_at":1798753332545,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":1}', NULL);
INSERT INTO public.replays VALUES (1798753334040, 3, 'rpl_663f4e58396d09d1a1bd86249', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663f4e58396d09d1a1bd86249","created_at":1798753334040,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}', NULL);
INSERT INTO public.replays VALUES (1798753335019, 3, 'rpl_663f4e5928962e70e56c7fbc3', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_663f4e5928962e70e56c7fbc3","created_at":1798753335019,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}', NULL);
INSERT INTO public.requests VALUES (1798753326254, true, 'att_663f4e51cd1f1304ec8ab205e', 'test:loja_recovered', 'hook_2637606fa18ed2e1d04877a0', 'we_663f4e50a863315ab81569d59', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798753326253, true, 'att_663f4e52bbc8726f82f002125', 'test:loja_recovered', 'hook_18c884923e6fc31c6d5cbcee', 'we_663f4e50a863315ab81569d59', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798753329045, true, 'att_663f4e53e68d21ef82f7ae77c', 'test:market_3', 'hook_6181052773b7a6eba804e023', 'we_663f4e536eb392cb6a102fe2f', NULL, NULL, NULL, 'stall_2');
INSERT INTO public.requests VALUES (1798753333773, true, 'att_663f4e57f84554ff73621c7e6', 'test:loja_7', 'hook_f957874018c3ad06e252154a', 'we_663f4e49b8e38eeab396ff8eb', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798753332159, true, 'att_663f4e5823284a849fa1fedd1', 'test:loja_7', 'hook_94968fc96f0c1beac190ccd5', 'we_663f4e49b8e38eeab396ff8eb', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798753332361, true, 'att_663f4e5879e7ecaa91bc4adc4', 'test:loja_7', 'hook_3b01f24639e8d4421cde3fc6', 'we_663f4e49b8e38eeab396ff8eb', NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1798848000000, 1, '\x65019fc11f3011e5158992cd0c83d54e', 'test:loja_moved', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 2, '\xd6db8825c74e51d910efb88ec2ab4390', 'test:loja_moved', 'charge.paid', '', 'success', 'event', 'own', NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 3, '\x8c860fb17e75897537b067be7025114f', 'test:loja_filtered', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 4, '\x7e4e8d26e619b0fd86234a529790f734', 'test:loja_late', 'charge.created', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 5, '\x74de7b29d02c3b911cf7b7e5126e080d', 'test:loja_late', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 7, '\x197203d5455ef8ea67607d464f4b341c', 'test:loja_late', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 6, '\x6503bc0f18bd6919105b4853f2797887', 'test:loja_late', 'charge.created', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 9, '\xaa08fe9611e3c36b7bbc739b6d1bbd11', 'live:loja_mailed', 'charge.paid', 'we_663f4e4c477e5df7fdd04c723', 'dead', 'event', NULL, 'http://127.0.0.1:33445', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 10, '\x0cac7095534fe083bed258c1a3b82481', 'live:loja_mailed', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 8, '\x1e4d930ff6d84e17da11ff1f1f5afa19', 'live:loja_mailed', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 11, '\xa6fd6401864c9b222a663c41a0250cdc', 'live:loja_mailed', 'charge.paid', 'we_663f4e4c477e5df7fdd04c723', 'success', 'event', NULL, 'http://127.0.0.1:33445', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 12, '\xe68040f5145e4089b5e78c4b6c78cf4a', 'test:loja_recovered', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 13, '\x8a259eacd6ff17529714fbf4d71604e6', 'test:loja_recovered', 'charge.paid', 'we_663f4e50a863315ab81569d59', 'dead', 'event', NULL, 'http://127.0.0.1:33219', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 14, '\x7212eaf85b01e53b1afb8a7d2abe9d94', 'test:loja_recovered', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 15, '\xaa487b00f6e83ada270ddaf50f55679f', 'test:loja_recovered', 'charge.paid', 'we_663f4e50a863315ab81569d59', 'success', 'event', NULL, 'http://127.0.0.1:33219', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 16, '\x721f4c754f3fd146a2ffd345f483e28f', 'test:market_3', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 18, '\x14a8a00ffa4447f97177c6319c9c8ad1', 'test:market_3', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 19, '\xa5ce15b8778085029897fddca748552f', 'test:market_3', 'charge.paid', 'we_663f4e536eb392cb6a102fe2f', 'failed', 'event', NULL, 'http://127.0.0.1:43651', '127.0.0.1', NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 17, '\xd26ecb767a7c15a47ba82b693d800300', 'test:stall_1', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 21, '\x958cadaaba4add7999d06fb98cae1312', 'test:market_3', 'charge.paid', 'we_663f4e536eb392cb6a102fe2f', 'failed', 'event', NULL, 'http://127.0.0.1:43651', '127.0.0.1', NULL, NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 20, '\xc0e97cf24c23b956c15a9b41147bf1ec', 'test:stall_2', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 22, '\xca68d99c5289e8112bfde55ba6bbd38c', 'test:market_3', 'charge.paid', 'we_663f4e536eb392cb6a102fe2f', 'success', 'event', NULL, 'http://127.0.0.1:43651', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 24, '\x61c227184755c94bc56b9dfc58509487', 'live:market_3', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 23, '\xf7068cd39369c569ba261bd00c1a1517', 'live:stall_1', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 25, '\x1c168172a95805670c85728cce55069e', 'test:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 26, '\x42715d2da96860bc28abe26bf724a55b', 'test:loja_7', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 28, '\x7d0caf1210898a6e5e6878a788a96e29', 'test:loja_7', 'charge.paid', 'we_663f4e49b8e38eeab396ff8eb', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:43651', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 27, '\xda076561df9d72013051f47f22499ae4', 'test:loja_7', 'charge.paid', '', 'dead', 'event', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 29, '\x3d76779b96e9a1ebb4900ae96ffa8a7c', 'test:loja_7', 'charge.refunded', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 30, '\xb62f291080f0ce3779965047a3c6f4dc', 'test:loja_7', 'charge.refunded', 'we_663f4e49b8e38eeab396ff8eb', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:43651', '127.0.0.1', NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 31, '\x6b9a15267bb30529276e2a08a917f11e', 'test:loja_7', 'ping', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 33, '\xeeb956285db52a17de593476d2206bc3', 'test:loja_7', 'ping', 'we_663f4e49b8e38eeab396ff8eb', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:43651', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 34, '\xba7482f62f67d6b72f3d4bb078b01913', 'test:loja_7', 'charge.paid', 'we_663f4e49b8e38eeab396ff8eb', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:43651', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 35, '\x3fec84a3660dd0380c38c99e6b483e27', 'test:loja_7', 'charge.refunded', 'we_663f4e49b8e38eeab396ff8eb', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:43651', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 36, '\xa6ba6ff14daa8adc87dfcbfd0f245142', 'test:loja_7', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 37, '\xed02fca083bfd0a4e6893342b58ba380', 'test:loja_stopped', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 38, '\x2944c6f567eeee2947f78895b4a57799', 'test:loja_stopped', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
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
