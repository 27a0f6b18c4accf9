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
INSERT INTO public.activity VALUES (1798750800000, 1, 0, 1, 4, 1798751957949, NULL, 'test:loja_moved', '', NULL);
INSERT INTO public.activity VALUES (1798750800000, 2, 0, 2, 10, 1798751958938, NULL, 'test:loja_late', '', NULL);
INSERT INTO public.activity VALUES (1798750800000, 1, 1, 2, 6, 1798751962820, 1798751960481, 'live:loja_mailed', 'we_663f493a4361b712919da385c', 'http_error');
INSERT INTO public.activity VALUES (1798750800000, 2, 2, 4, 16, 1798751967417, 1798751965225, 'test:loja_recovered', 'we_663f493eaa3f7db8d5a44f728', 'http_error');
INSERT INTO public.activity VALUES (1798750800000, 1, 0, 1, 2, 1798751968681, NULL, 'test:market_3', 'we_663f4941ad1583d225937117d', NULL);
INSERT INTO public.activity VALUES (1798750800000, 1, 1, 1, 5, 1798751973811, 1798751970952, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798750800000, 2, 0, 2, 2, 1798751974033, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798750800000, 4, 2, 6, 11, 1798751973811, 1798751974686, 'test:loja_7', 'we_663f4937c02f78c3f78431157', 'http_error');
INSERT INTO public.arrivals VALUES (0, 1798751957923, 0, -8602187366505219188, 0, 'test:loja_moved', 'evt_moved');
INSERT INTO public.arrivals VALUES (2, 1798751958297, 1, 8028184896277747420, 0, 'test:loja_filtered', 'evt_filtered');
INSERT INTO public.arrivals VALUES (3, 1798751958410, 2, 8975521491053261025, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (4, 1798751958419, 3, 3380136512325471711, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (7, 1798751958895, 2, 8975521491053261025, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (8, 1798751958895, 3, 3380136512325471711, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (16, 1798751965210, 9, 7973273057461049545, 0, 'test:loja_recovered', 'evt_24733f20b8c7');
INSERT INTO public.arrivals VALUES (17, 1798751965210, 10, 2823816754200995888, 0, 'test:loja_recovered', 'evt_f529a833fe22');
INSERT INTO public.arrivals VALUES (20, 1798751965268, 11, -7770723859124754549, 0, 'test:loja_recovered', 'evt_76110e3db2427010996a2598');
INSERT INTO public.arrivals VALUES (28, 1798751968245, 12, -2896682394829505071, 0, 'test:market_3', 'evt_copied');
INSERT INTO public.arrivals VALUES (30, 1798751968267, 13, -2896682396502214814, 0, 'test:stall_1', 'evt_copied');
INSERT INTO public.arrivals VALUES (31, 1798751968267, 13, -1375134404383871833, 0, 'test:market_3', 'evt_copied');
INSERT INTO public.arrivals VALUES (32, 1798751968275, 14, -2896682394102626358, 0, 'test:stall_2', 'evt_copied');
INSERT INTO public.arrivals VALUES (33, 1798751968275, 14, 7192687475078057570, 0, 'test:market_3', 'evt_copied');
INSERT INTO public.arrivals VALUES (44, 1798751970944, 17, -7047816786644753849, 0, 'test:loja_7', 'evt_resent');
INSERT INTO public.arrivals VALUES (47, 1798751970990, 18, -7770723856738160290, 0, 'test:loja_7', 'evt_021e12b5879afacb98b5c021');
INSERT INTO public.arrivals VALUES (49, 1798751971160, 20, 3606772427983167427, 0, 'test:loja_7', 'evt_replayed');
INSERT INTO public.arrivals VALUES (64, 1798751973805, 21, -1460943154124227500, 0, 'test:loja_7', 'evt_postback');
INSERT INTO public.arrivals VALUES (67, 1798751974017, 22, 7319322609886250771, 0, 'test:loja_stopped', 'evt_cancelled');
INSERT INTO public.arrivals VALUES (69, 1798751974028, 23, -5030614386904096620, 0, 'test:loja_stopped', 'evt_erased');
INSERT INTO public.arrivals VALUES (75, 1798751974673, 24, 6522527600771365429, 0, 'test:loja_7', 'evt_waiting');
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -2486603551824744378, -8602187366505219188, 1798751957949, 1798751957923, NULL, 2, NULL, 200, 4, true, '\x1663f4937e2de779651ca687d4', '\x20b3673561ea61fd1771075c5f', 'evt_moved', NULL, 'http://127.0.0.1:37265', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 8975521491053261025, 1798751958937, 1798751958895, NULL, 6, NULL, 200, 4, true, '\x1663f4938d41b950f4f8904791', '\x2044ed91c9deee861ef41e3286', 'evt_shared', NULL, 'http://127.0.0.1:37265', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 3380136512325471711, 1798751958938, 1798751958895, NULL, 7, NULL, 200, 6, true, '\x1663f4938d4d4ae0daad635598', '\x205b9d5af6db205bdaab3c07e6', 'evt_shared', NULL, 'http://127.0.0.1:37265', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -859937522265683137, -7684943742409386506, 1798751960481, 1798751960469, NULL, 9, NULL, 500, 4, false, '\x1663f493a4d057d5ced1f851e0', '\x20c636f824495eb3c222fe3eab', 'evt_39e13dd143a4', NULL, NULL, NULL, 'http_error', '["answered",{"status":"500"},null]', '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -6909485276518479041, 3155468870011569714, 1798751962820, 1798751962808, NULL, 11, NULL, 200, 2, true, '\x1663f493c87a5f9c980d190abb', '\x209868c6e7207aac6bd38c4eb0', 'evt_c07876f7fe9e', NULL, NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 2873610147505045474, 2823816754200995888, 1798751966458, 1798751965210, NULL, 15, 2, 200, 2, true, '\x1663f493ffb7e44b3ebee1cb87', '\x20f1fc2a7594f381e56ef80389', 'evt_f529a833fe22', 'probe', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 2873610147505045474, 2823816754200995888, 1798751965225, 1798751965210, NULL, 14, NULL, 503, 5, true, '\x1663f493ed352f6390f56589f6', '\x20f1fc2a7594f381e56ef80389', 'evt_f529a833fe22', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8706373839749185566, 7973273057461049545, 1798751967417, 1798751965210, NULL, 15, 2, 200, 3, true, '\x1663f4940e6c56718ea7c95f0e', '\x202b2d6be91c42151b4c53cea6', 'evt_24733f20b8c7', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8706373839749185566, 7973273057461049545, 1798751965225, 1798751965210, NULL, 14, NULL, 503, 6, true, '\x1663f493ed3ac0e7f3c43d7a72', '\x202b2d6be91c42151b4c53cea6', 'evt_24733f20b8c7', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -2896682394829505071, 1798751968257, 1798751968245, NULL, 20, NULL, NULL, NULL, false, '\x1663f4941b65c3e23195f3ac16', '\x205657b52ad105de045b7e47fe', 'evt_copied', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -1375134404383871833, 1798751968274, 1798751968267, NULL, 21, NULL, NULL, NULL, false, '\x1663f4941ba6d8664db8e998ab', '\x2096fc64e0ea1f03a0d293e2fb', 'evt_copied', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, 'stall_1');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, 7192687475078057570, 1798751968681, 1798751968275, NULL, 22, 2, 200, 2, true, '\x1663f49421c097755bf2ccb5e7', '\x20e93cb50c437d143addd34550', 'evt_copied', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, 'stall_2');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, 7192687475078057570, 1798751968280, 1798751968275, NULL, 21, NULL, NULL, NULL, true, '\x1663f4941bc157850543dc26ab', '\x20e93cb50c437d143addd34550', 'evt_copied', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, 'stall_2');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, -7047816786644753849, 1798751970952, 1798751970944, NULL, 26, NULL, NULL, NULL, false, '\x1663f4944484c25f99fc4e08b3', '\x2076fde76864357a46fdf529f4', 'evt_resent', NULL, 'http://a..b/', '', 'invalid_url', '["invalid_url",{},["url_host",{},null]]', NULL, NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -2344249382660952111, -6854306515584789812, 1798751972801, 1798751972762, NULL, 33, NULL, 200, 4, true, '\x1663f494602523a0bdbff615cf', '\x20b042c60e820c0147ef73459a', 'evt_663f49460245efe6fb8bf58b1', 'ping', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, -7047816786644753849, 1798751972951, 1798751970944, NULL, 34, 2, 200, 1, true, '\x1663f49462ed32161eb7d8e510', '\x2095a45950fc7dbe58e259c62e', 'evt_resent', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, -7047816786644753849, 1798751970952, 1798751970944, 1798751971956, 27, NULL, 500, 2, true, '\x1663f494449163b6063674cb2c', '\x2095a45950fc7dbe58e259c62e', 'evt_resent', NULL, NULL, NULL, 'http_error', '["answered",{"status":"500"},null]', 'não deu', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772427983167427, 1798751973556, 1798751971160, NULL, 35, 2, 200, 2, true, '\x1663f4946c2fba99e340ba5bd1', '\x20cf3e7915fc22a978c38bb39b', 'evt_replayed', 'manual', NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772427983167427, 1798751971170, 1798751971160, NULL, 30, NULL, NULL, NULL, true, '\x1663f49447d8ee2f80a5d19cae', '\x20cf3e7915fc22a978c38bb39b', 'evt_replayed', NULL, NULL, NULL, 'endpoint_disabled', '["endpoint_disabled",{},null]', NULL, NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, -1460943154124227500, 1798751973811, 1798751973805, NULL, 34, NULL, 200, 1, true, '\x1663f494702c886b25e2f4e04f', '\x20436c59fade23d238d04cb0be', 'evt_postback', NULL, NULL, NULL, NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, -1460943154124227500, 1798751973811, 1798751973805, NULL, 36, NULL, 200, 5, true, '\x1663f49470383c6af9b6ab0035', '\x20d45ef3287f0fb1f6d36a4da1', 'evt_postback', NULL, 'http://127.0.0.1:37265/pix', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, 7319322609886250771, 1798751974025, 1798751974017, NULL, 38, NULL, 200, 1, true, '\x1663f494736debd1aebd06f003', '\x20d3f2a661f19035a7702dc232', 'evt_cancelled', NULL, 'http://127.0.0.1:37265/pix', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, -5030614386904096620, 1798751974033, 1798751974028, NULL, 38, NULL, 200, 1, true, '\x1663f494738edb7f477ab5e446', '\x2093dbeca6a877680491142a18', 'evt_erased', NULL, 'http://127.0.0.1:37265', '127.0.0.1', NULL, NULL, '', NULL, NULL, NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, 6522527600771365429, 1798751974686, 1798751974673, 1798751975689, 27, NULL, 503, 1, false, '\x1663f4947d86d169a2ae294b67', '\x2045a31e06a182d865385db5c5', 'evt_waiting', NULL, NULL, NULL, 'http_error', '["answered",{"status":"503"},null]', '', NULL, NULL, NULL);
INSERT INTO public.audit VALUES (1798751957578, 'aud_663f4937874a9ff468bd15b09', 'admin', NULL, 'account.create', 'loja_7', NULL, 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798751957578, 'aud_663f4937874d9b383a86df6c9', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663f493785e4585ea2da01272', NULL);
INSERT INTO public.audit VALUES (1798751957578, 'aud_663f4937874e2212d311d8f92', 'admin', NULL, 'key.create', 'loja_7', 'test', 'key_663f493785e4fed27493ce381', NULL);
INSERT INTO public.audit VALUES (1798751957610, 'aud_663f49378f180ddae6d128dfe', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663f49378d835441d74a28187', NULL);
INSERT INTO public.audit VALUES (1798751957640, 'aud_663f493796524e9bb9b8dbbc1', 'admin', NULL, 'key.revoke', 'loja_7', 'live', 'key_663f49378d835441d74a28187', NULL);
INSERT INTO public.audit VALUES (1798751957669, 'aud_663f49379d5a7af871f646b7d', 'admin', NULL, 'portal_link.create', 'loja_7', 'live', 'link_663f49379d55adce0b8714fd8', NULL);
INSERT INTO public.audit VALUES (1798751957715, 'aud_663f4937a8b459cdf26aa1531', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663f4937a81b8e6aab6960c2b', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798751957734, 'aud_663f4937ad5266ce3640dfb52', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663f4937acb43f442ce5f77f5', 'Ana (monitor)');
INSERT INTO public.audit VALUES (1798751957750, 'aud_663f4937b13b067f79c40d45b', 'admin', NULL, 'token.revoke', NULL, NULL, 'tok_663f4937a81b8e6aab6960c2b', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798751957767, 'aud_663f4937b53fb6ec2f9e457f1', 'key_663f493785e4fed27493ce381', 'key_663f493785e4fed27493ce381', 'postback_secret.rotate', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798751957785, 'aud_663f4937b9cfd20404185a9ff', 'key_663f493785e4fed27493ce381', 'key_663f493785e4fed27493ce381', 'endpoint.create', 'loja_7', 'test', 'we_663f4937b8e4b79288ebc03e9', NULL);
INSERT INTO public.audit VALUES (1798751957801, 'aud_663f4937bda543b7b38302dc5', 'key_663f493785e4fed27493ce381', 'key_663f493785e4fed27493ce381', 'endpoint.delete', 'loja_7', 'test', 'we_663f4937b8e4b79288ebc03e9', NULL);
INSERT INTO public.audit VALUES (1798751957814, 'aud_663f4937c0e191b452decabb1', 'key_663f493785e4fed27493ce381', 'key_663f493785e4fed27493ce381', 'endpoint.create', 'loja_7', 'test', 'we_663f4937c02f78c3f78431157', NULL);
INSERT INTO public.audit VALUES (1798751957830, 'aud_663f4937c498a3144907d34a1', 'key_663f493785e4fed27493ce381', 'key_663f493785e4fed27493ce381', 'endpoint.rotate_secret', 'loja_7', 'test', 'we_663f4937c02f78c3f78431157', NULL);
INSERT INTO public.audit VALUES (1798751957844, 'aud_663f4937c81a6e22dd79d860a', 'admin', NULL, 'format.create', NULL, NULL, 'own', NULL);
INSERT INTO public.audit VALUES (1798751957854, 'aud_663f4937caa2a13bddaf8b7b3', 'admin', NULL, 'account.create', 'loja_moved', NULL, 'loja_moved', NULL);
INSERT INTO public.audit VALUES (1798751957854, 'aud_663f4937caa433333053e8626', 'admin', NULL, 'key.create', 'loja_moved', 'live', 'key_663f4937ca41ef4e07d96b5c0', NULL);
INSERT INTO public.audit VALUES (1798751957854, 'aud_663f4937caa51abfc65379ca5', 'admin', NULL, 'key.create', 'loja_moved', 'test', 'key_663f4937ca42e56956a3d9ba9', NULL);
INSERT INTO public.audit VALUES (1798751957892, 'aud_663f4937d3d0821d56a7fa279', 'key_663f4937ca42e56956a3d9ba9', 'key_663f4937ca42e56956a3d9ba9', 'endpoint.create', 'loja_moved', 'test', 'we_663f4937d1c4b3570163351d3', NULL);
INSERT INTO public.audit VALUES (1798751958213, 'aud_663f49382240bdf57fb0a06eb', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.paid', NULL);
INSERT INTO public.audit VALUES (1798751958227, 'aud_663f493825b5d20b4fe68c77f', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798751958239, 'aud_663f493828910b5cb629d8402', 'admin', NULL, 'event_type.delete', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798751958252, 'aud_663f49382bac2a3a27ca07125', 'admin', NULL, 'account.create', 'loja_filtered', NULL, 'loja_filtered', NULL);
INSERT INTO public.audit VALUES (1798751958252, 'aud_663f49382baea18db1ee5ee69', 'admin', NULL, 'key.create', 'loja_filtered', 'live', 'key_663f49382b2fdb9682a6a8a98', NULL);
INSERT INTO public.audit VALUES (1798751958252, 'aud_663f49382baf3178652a5e937', 'admin', NULL, 'key.create', 'loja_filtered', 'test', 'key_663f49382b3102e7883518952', NULL);
INSERT INTO public.audit VALUES (1798751958277, 'aud_663f493831d34c8ce8d01c8ac', 'key_663f49382b3102e7883518952', 'key_663f49382b3102e7883518952', 'endpoint.create', 'loja_filtered', 'test', 'we_663f49382fa960b71498f46eb', NULL);
INSERT INTO public.audit VALUES (1798751958390, 'aud_663f49384d75cfd8b29004ef7', 'admin', NULL, 'account.create', 'loja_late', NULL, 'loja_late', NULL);
INSERT INTO public.audit VALUES (1798751958390, 'aud_663f49384d778e6bd111e1608', 'admin', NULL, 'key.create', 'loja_late', 'live', 'key_663f49384cfce38848e363930', NULL);
INSERT INTO public.audit VALUES (1798751958390, 'aud_663f49384d77fe77cc37e25b5', 'admin', NULL, 'key.create', 'loja_late', 'test', 'key_663f49384cfdadb4d181714b1', NULL);
INSERT INTO public.audit VALUES (1798751958708, 'aud_663f49389aff9a4827ed5613c', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'deliver_from');
INSERT INTO public.audit VALUES (1798751958708, 'aud_663f49389b044d96dec7aa65e', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'send_missed');
INSERT INTO public.audit VALUES (1798751960430, 'aud_663f493a3f780aa4d64d12a0a', 'admin', NULL, 'account.create', 'loja_mailed', NULL, 'loja_mailed', NULL);
INSERT INTO public.audit VALUES (1798751960430, 'aud_663f493a3f79caa4f1c7f87bb', 'admin', NULL, 'key.create', 'loja_mailed', 'live', 'key_663f493a3e909027d4a1a2364', NULL);
INSERT INTO public.audit VALUES (1798751960430, 'aud_663f493a3f7a3a00600f05b29', 'admin', NULL, 'key.create', 'loja_mailed', 'test', 'key_663f493a3e918102e22ec9c9d', NULL);
INSERT INTO public.audit VALUES (1798751960449, 'aud_663f493a440d4309ea2a8b0b8', 'key_663f493a3e909027d4a1a2364', 'key_663f493a3e909027d4a1a2364', 'endpoint.create', 'loja_mailed', 'live', 'we_663f493a4361b712919da385c', NULL);
INSERT INTO public.audit VALUES (1798751964883, 'aud_663f493e7ebae92995bcf5e4d', 'key_663f493a3e909027d4a1a2364', 'key_663f493a3e909027d4a1a2364', 'test_mail.send', 'loja_mailed', 'live', 'loja_mailed', NULL);
INSERT INTO public.audit VALUES (1798751965050, 'aud_663f493ea76a51a7cde6c7290', 'admin', NULL, 'account.create', 'loja_recovered', NULL, 'loja_recovered', NULL);
INSERT INTO public.audit VALUES (1798751965050, 'aud_663f493ea76ca5b653f453718', 'admin', NULL, 'key.create', 'loja_recovered', 'live', 'key_663f493ea6f562b2cdc8b140d', NULL);
INSERT INTO public.audit VALUES (1798751965050, 'aud_663f493ea76d0aedd5615dc93', 'admin', NULL, 'key.create', 'loja_recovered', 'test', 'key_663f493ea6f5f184acb8cf8c5', NULL);
INSERT INTO public.audit VALUES (1798751965064, 'aud_663f493eaad9af0e53db30546', 'key_663f493ea6f5f184acb8cf8c5', 'key_663f493ea6f5f184acb8cf8c5', 'endpoint.create', 'loja_recovered', 'test', 'we_663f493eaa3f7db8d5a44f728', NULL);
INSERT INTO public.audit VALUES (1798751968150, 'aud_663f49419c2ef966651bb8b4d', 'admin', NULL, 'account.create', 'market_3', NULL, 'market_3', NULL);
INSERT INTO public.audit VALUES (1798751968150, 'aud_663f49419c3164e50ae40af2c', 'admin', NULL, 'key.create', 'market_3', 'live', 'key_663f49419b9656ff9d148052d', NULL);
INSERT INTO public.audit VALUES (1798751968150, 'aud_663f49419c3514b44b097658d', 'admin', NULL, 'key.create', 'market_3', 'test', 'key_663f49419b977198a86d9968b', NULL);
INSERT INTO public.audit VALUES (1798751968165, 'aud_663f49419fcacb439bf253ecc', 'admin', NULL, 'account.create', 'market_former', NULL, 'market_former', NULL);
INSERT INTO public.audit VALUES (1798751968165, 'aud_663f49419fccd85d0aa7dc357', 'admin', NULL, 'key.create', 'market_former', 'live', 'key_663f49419f4658a80ba2d8348', NULL);
INSERT INTO public.audit VALUES (1798751968165, 'aud_663f49419fcd700e5d14bb948', 'admin', NULL, 'key.create', 'market_former', 'test', 'key_663f49419f474672916f98851', NULL);
INSERT INTO public.audit VALUES (1798751968180, 'aud_663f4941a38179e186b647cfb', 'admin', NULL, 'account.create', 'stall_1', NULL, 'stall_1', 'parent: null -> "market_3"');
INSERT INTO public.audit VALUES (1798751968180, 'aud_663f4941a3836d9204bc5c54a', 'admin', NULL, 'key.create', 'stall_1', 'live', 'key_663f4941a2ee1f7a59030c3a2', NULL);
INSERT INTO public.audit VALUES (1798751968180, 'aud_663f4941a383e18246cd0defe', 'admin', NULL, 'key.create', 'stall_1', 'test', 'key_663f4941a2eefaa9e80700a07', NULL);
INSERT INTO public.audit VALUES (1798751968191, 'aud_663f4941a63c20bc88c1d3473', 'admin', NULL, 'account.create', 'stall_2', NULL, 'stall_2', 'parent: null -> "market_former"');
INSERT INTO public.audit VALUES (1798751968191, 'aud_663f4941a643530e8c2cf8469', 'admin', NULL, 'key.create', 'stall_2', 'live', 'key_663f4941a5c91a0c2496abe50', NULL);
INSERT INTO public.audit VALUES (1798751968191, 'aud_663f4941a643f2cc2e2b4644d', 'admin', NULL, 'key.create', 'stall_2', 'test', 'key_663f4941a5c9ee62b49984129', NULL);
INSERT INTO public.audit VALUES (1798751968208, 'aud_663f4941aa4a3a571de634afd', 'admin', NULL, 'account.update', 'stall_2', NULL, 'stall_2', 'parent: "market_former" -> "market_3"');
INSERT INTO public.audit VALUES (1798751968222, 'aud_663f4941adc102bb51b31e686', 'key_663f49419b977198a86d9968b', 'key_663f49419b977198a86d9968b', 'endpoint.create', 'market_3', 'test', 'we_663f4941ad1583d225937117d', NULL);
INSERT INTO public.audit VALUES (1798751968398, 'aud_663f4941d8ad0c64739e9255d', 'key_663f49419b977198a86d9968b', 'key_663f49419b977198a86d9968b', 'endpoint.update', 'market_3', 'test', 'we_663f4941ad1583d225937117d', 'enabled');
INSERT INTO public.audit VALUES (1798751968430, 'aud_663f4941e09e40eae67d3a07a', 'key_663f49419b977198a86d9968b', 'key_663f49419b977198a86d9968b', 'replay.create', 'market_3', 'test', 'rpl_663f4941db8565048a9b39b27', NULL);
INSERT INTO public.audit VALUES (1798751968965, 'aud_663f4942631e24969af6fcef4', 'admin', NULL, 'erasure.create', 'stall_2', 'test', 'era_663f4942631c186534d607171', NULL);
INSERT INTO public.audit VALUES (1798751969207, 'aud_663f49429e400039c223ff8d1', 'key_663f49419b9656ff9d148052d', 'key_663f49419b9656ff9d148052d', 'endpoint.create', 'market_3', 'live', 'we_663f49429db86e73b3571cc82', NULL);
INSERT INTO public.audit VALUES (1798751971143, 'aud_663f494476f11464fbfc9f07d', 'key_663f493785e4fed27493ce381', 'key_663f493785e4fed27493ce381', 'endpoint.update', 'loja_7', 'test', 'we_663f4937c02f78c3f78431157', 'enabled');
INSERT INTO public.audit VALUES (1798751971358, 'aud_663f4944ab6cbbf2dcb6c506b', 'key_663f493785e4fed27493ce381', 'key_663f493785e4fed27493ce381', 'endpoint.update', 'loja_7', 'test', 'we_663f4937c02f78c3f78431157', 'enabled');
INSERT INTO public.audit VALUES (1798751971432, 'aud_663f4944bd9b35e7e5dd12704', 'key_663f493785e4fed27493ce381', 'key_663f493785e4fed27493ce381', 'replay.create', 'loja_7', 'test', 'rpl_663f4944bab20a161620c289c', NULL);
INSERT INTO public.audit VALUES (1798751971458, 'aud_663f4944c3cb90cc74e011fa1', 'key_663f493785e4fed27493ce381', 'key_663f493785e4fed27493ce381', 'replay.cancel', 'loja_7', 'test', 'rpl_663f4944bab20a161620c289c', NULL);
INSERT INTO public.audit VALUES (1798751972763, 'aud_663f494602823bafeda0f2248', 'key_663f493785e4fed27493ce381', 'key_663f493785e4fed27493ce381', 'endpoint.ping', 'loja_7', 'test', 'we_663f4937c02f78c3f78431157', 'att_663f494602523a0bdbff615cf');
INSERT INTO public.audit VALUES (1798751972945, 'aud_663f49462ed6f426dc598d417', 'key_663f493785e4fed27493ce381', 'key_663f493785e4fed27493ce381', 'delivery.resend', 'loja_7', 'test', 'hook_95a45950fc7dbe58e259c62e', 'att_663f49462ed32161eb7d8e510');
INSERT INTO public.audit VALUES (1798751973051, 'aud_663f494648a90b8acdd4ef46f', 'key_663f493785e4fed27493ce381', 'key_663f493785e4fed27493ce381', 'replay.create', 'loja_7', 'test', 'rpl_663f4946464aee2b19e37ad1e', NULL);
INSERT INTO public.audit VALUES (1798751973992, 'aud_663f49472e66bcea8d23186ca', 'admin', NULL, 'account.create', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798751973992, 'aud_663f49472e687752a99ec5d37', 'admin', NULL, 'key.create', 'loja_stopped', 'live', 'key_663f49472e065877d66e63368', NULL);
INSERT INTO public.audit VALUES (1798751973992, 'aud_663f49472e68db0be1013178b', 'admin', NULL, 'key.create', 'loja_stopped', 'test', 'key_663f49472e06f04112605126f', NULL);
INSERT INTO public.audit VALUES (1798751974004, 'aud_663f494731762c73fa975693e', 'admin', NULL, 'account.create', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798751974004, 'aud_663f49473177ccb3851458f66', 'admin', NULL, 'key.create', 'loja_closed', 'live', 'key_663f4947312b871b66bd88c75', NULL);
INSERT INTO public.audit VALUES (1798751974004, 'aud_663f494731781c632027a9236', 'admin', NULL, 'key.create', 'loja_closed', 'test', 'key_663f4947312c17bb3c61156df', NULL);
INSERT INTO public.audit VALUES (1798751974219, 'aud_663f494765e8b51647d14dd53', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663f494765e6e241203b3839a', NULL);
INSERT INTO public.audit VALUES (1798751974242, 'aud_663f49476b72d29b3e7c4f890', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663f494768a133dad9011a58b', NULL);
INSERT INTO public.audit VALUES (1798751974251, 'aud_663f49476dbb57601846facbb', 'admin', NULL, 'erasure.create', 'loja_stopped', 'test', 'era_663f49476db9742dad2008920', NULL);
INSERT INTO public.audit VALUES (1798751974283, 'aud_663f49477580f283b96290e6e', 'admin', NULL, 'replay.create', 'loja_stopped', 'live', 'rpl_663f4947729c68bf0b4ddec15', NULL);
INSERT INTO public.audit VALUES (1798751974474, 'aud_663f4947a44e4597cd7c2954e', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663f4947a44a7fa1ac136759d', NULL);
INSERT INTO public.audit VALUES (1798751974483, 'aud_663f4947a666b4df836a60b1b', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663f4947a663e1de272dc9842', NULL);
INSERT INTO public.audit VALUES (1798751974494, 'aud_663f4947a908b0b8e5003c10c', 'admin', NULL, 'pause.end', 'loja_stopped', NULL, 'pau_663f4947a44a7fa1ac136759d', NULL);
INSERT INTO public.audit VALUES (1798751974504, 'aud_663f4947ab902fd85cc9c097a', 'admin', NULL, 'account.suspend', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798751974504, 'aud_663f4947ab91bca159b5641ab', 'admin', NULL, 'account.update', 'loja_stopped', NULL, 'loja_stopped', 'name');
INSERT INTO public.audit VALUES (1798751974516, 'aud_663f4947ae6b49f5534f36659', 'admin', NULL, 'account.close', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798751974672, 'aud_663f4947d4763c710cdfa7019', 'key_663f493785e4585ea2da01272', 'key_663f493785e4585ea2da01272', 'endpoint.create', 'loja_7', 'live', 'we_663f4947d413829fa17c53923', NULL);
INSERT INTO public.audit VALUES (1798751978616, 'aud_663f494b97578ff7cd0f90e92', 'key_663f493785e4fed27493ce381', 'key_663f493785e4fed27493ce381', 'postback_secret.read', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.conflicts VALUES (1798751958419, 3380136509747055962, 'test:loja_late', 'evt_shared', 'shared_id', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.conflicts VALUES (1798751958432, 3380136509747055962, 'test:loja_late', 'evt_shared', 'other_data', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, -8602187366505219188, 1798751957906, 1798751957906, 1798751957923, 1798751957949, NULL, NULL, NULL, 2, 1, NULL, 200, true, '\x20b3673561ea61fd1771075c5f', '\x1663f4937e2de779651ca687d4', 'evt_moved', NULL, 'http://127.0.0.1:37265', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, 8975521491053261025, 1798751958400, 1798751958400, 1798751958895, 1798751958937, NULL, NULL, NULL, 6, 1, NULL, 200, true, '\x2044ed91c9deee861ef41e3286', '\x1663f4938d41b950f4f8904791', 'evt_shared', NULL, 'http://127.0.0.1:37265', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, 3380136512325471711, 1798751958405, 1798751958405, 1798751958895, 1798751958938, NULL, NULL, NULL, 7, 1, NULL, 200, true, '\x205b9d5af6db205bdaab3c07e6', '\x1663f4938d4d4ae0daad635598', 'evt_shared', NULL, 'http://127.0.0.1:37265', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, -7684943742409386506, 1798751960463, 1798751960463, 1798751960469, 1798751960481, NULL, 1798751960481, NULL, 9, 1, NULL, 500, false, '\x20c636f824495eb3c222fe3eab', '\x1663f493a4d057d5ced1f851e0', 'evt_39e13dd143a4', NULL, NULL, 'http_error', 'live:loja_mailed', 'we_663f493a4361b712919da385c', NULL, NULL, '', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3155468870011569714, 1798751962800, 1798751962800, 1798751962808, 1798751962820, NULL, NULL, NULL, 11, 1, NULL, 200, true, '\x209868c6e7207aac6bd38c4eb0', '\x1663f493c87a5f9c980d190abb', 'evt_c07876f7fe9e', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 2823816754200995888, 1772820000000, 1798751965201, 1798751965210, 1798751966458, NULL, 1798751965225, NULL, 15, 2, 2, 200, true, '\x20f1fc2a7594f381e56ef80389', '\x1663f493ffb7e44b3ebee1cb87', 'evt_f529a833fe22', NULL, NULL, NULL, 'test:loja_recovered', 'we_663f493eaa3f7db8d5a44f728', NULL, NULL, '', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 7973273057461049545, 1772820001000, 1798751965201, 1798751965210, 1798751967417, NULL, 1798751965225, NULL, 15, 2, 2, 200, true, '\x202b2d6be91c42151b4c53cea6', '\x1663f4940e6c56718ea7c95f0e', 'evt_24733f20b8c7', 'rpl_663f49407c6b1629174337f5c', NULL, NULL, 'test:loja_recovered', 'we_663f493eaa3f7db8d5a44f728', NULL, NULL, '', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -2896682394829505071, 1798751968236, 1798751968236, 1798751968245, 1798751968257, NULL, 1798751968257, NULL, 20, 1, NULL, NULL, false, '\x205657b52ad105de045b7e47fe', '\x1663f4941b65c3e23195f3ac16', 'evt_copied', NULL, NULL, 'endpoint_disabled', 'test:market_3', 'we_663f4941ad1583d225937117d', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -1375134404383871833, 1798751968243, 1798751968243, 1798751968267, 1798751968274, NULL, 1798751968274, NULL, 21, 1, NULL, NULL, false, '\x2096fc64e0ea1f03a0d293e2fb', '\x1663f4941ba6d8664db8e998ab', 'evt_copied', NULL, NULL, 'endpoint_disabled', 'test:market_3', 'we_663f4941ad1583d225937117d', NULL, NULL, NULL, 'stall_1');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 7192687475078057570, 1798751968250, 1798751968250, 1798751968275, 1798751968681, NULL, 1798751968280, NULL, 22, 2, 2, 200, true, '\x20e93cb50c437d143addd34550', '\x1663f49421c097755bf2ccb5e7', 'evt_copied', 'rpl_663f4941db8565048a9b39b27', NULL, NULL, 'test:market_3', 'we_663f4941ad1583d225937117d', NULL, NULL, NULL, 'stall_2');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -7047816786644753849, 1798751970936, 1798751970936, 1798751970944, 1798751970952, NULL, 1798751970952, NULL, 26, 1, NULL, NULL, false, '\x2076fde76864357a46fdf529f4', '\x1663f4944484c25f99fc4e08b3', 'evt_resent', NULL, 'http://a..b/', 'invalid_url', 'test:loja_7', '', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -6854306515584789812, 1798751972762, 1798751972762, 1798751972762, 1798751972801, NULL, NULL, NULL, 33, 1, NULL, 200, true, '\x20b042c60e820c0147ef73459a', '\x1663f494602523a0bdbff615cf', 'evt_663f49460245efe6fb8bf58b1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -7047816786644753849, 1798751970936, 1798751970936, 1798751970944, 1798751972951, 1798751970952, NULL, 1798751971956, 34, 2, 2, 200, true, '\x2095a45950fc7dbe58e259c62e', '\x1663f49462ed32161eb7d8e510', 'evt_resent', NULL, NULL, NULL, 'test:loja_7', 'we_663f4937c02f78c3f78431157', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3606772427983167427, 1798751971151, 1798751971151, 1798751971160, 1798751973556, NULL, 1798751971170, NULL, 35, 2, 2, 200, true, '\x20cf3e7915fc22a978c38bb39b', '\x1663f4946c2fba99e340ba5bd1', 'evt_replayed', 'rpl_663f4946464aee2b19e37ad1e', NULL, NULL, 'test:loja_7', 'we_663f4937c02f78c3f78431157', NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -1460943154124227500, 1798751973799, 1798751973799, 1798751973805, 1798751973811, NULL, NULL, NULL, 34, 1, NULL, 200, true, '\x20436c59fade23d238d04cb0be', '\x1663f494702c886b25e2f4e04f', 'evt_postback', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -1460943154124227500, 1798751973799, 1798751973799, 1798751973805, 1798751973811, NULL, NULL, NULL, 36, 1, NULL, 200, true, '\x20d45ef3287f0fb1f6d36a4da1', '\x1663f49470383c6af9b6ab0035', 'evt_postback', NULL, 'http://127.0.0.1:37265/pix', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 7319322609886250771, 1798751974011, 1798751974011, 1798751974017, 1798751974025, NULL, NULL, NULL, 38, 1, NULL, 200, true, '\x20d3f2a661f19035a7702dc232', '\x1663f494736debd1aebd06f003', 'evt_cancelled', NULL, 'http://127.0.0.1:37265/pix', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -5030614386904096620, 1798751974015, 1798751974015, 1798751974028, 1798751974033, NULL, NULL, NULL, 38, 1, NULL, 200, true, '\x2093dbeca6a877680491142a18', '\x1663f494738edb7f477ab5e446', 'evt_erased', NULL, 'http://127.0.0.1:37265', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 6522527600771365429, 1798751974666, 1798751974666, 1798751974673, 1798751974686, 1798751974686, NULL, 1798751975689, 27, 1, NULL, 503, false, '\x2045a31e06a182d865385db5c5', '\x1663f4947d86d169a2ae294b67', 'evt_waiting', NULL, NULL, 'http_error', 'test:loja_7', 'we_663f4937c02f78c3f78431157', NULL, NULL, NULL, NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798751957949, 1798751957949, 0, 0, 0, 0, NULL, 'test:loja_moved', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798751958938, 1798751958938, 0, 0, 0, 0, NULL, 'test:loja_late', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798751962820, 1798751962820, 1798751960481, 0, 1, 0, NULL, 'live:loja_mailed', 'we_663f493a4361b712919da385c', '', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798751967417, 0, 1798751965225, 1798751966443, 2, 0, NULL, 'test:loja_recovered', 'we_663f493eaa3f7db8d5a44f728', '', 'rpl_663f49407c6b1629174337f5c');
INSERT INTO public.destinations VALUES (1798761600000, 1798751968681, 1798751968681, 0, 0, 0, 0, NULL, 'test:market_3', 'we_663f4941ad1583d225937117d', '', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798751973811, 1798751973811, 0, 0, 0, 0, NULL, 'test:loja_7', 'we_663f4937c02f78c3f78431157', '', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798751973811, 1798751973811, 0, 0, 0, 0, NULL, 'test:loja_7', '', '127.0.0.1', NULL);
INSERT INTO public.destinations VALUES (1798761600000, 1798751974033, 1798751974033, 0, 0, 0, 0, NULL, 'test:loja_stopped', '', '127.0.0.1', NULL);
INSERT INTO public.erasures VALUES (1, 'era_663f4942631c186534d607171');
INSERT INTO public.erasures VALUES (1, 'era_9f370237270bb7edacc5418c');
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.erasures VALUES (1, 'era_663f49476db9742dad2008920');
INSERT INTO public.erasures VALUES (1, 'era_187ca2b16295ae31f9840be3');
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -2486603551824744378, -8602187366505219188, 1798751957906, 1798751957906, 1798751957923, 11, 0, 1262748397, 1, true, false, false, 'evt_moved', 'ch_007929d1199d', NULL, '', '{"shown":"http://127.0.0.1:37265"}', NULL, NULL, NULL, '\x28b52ffd20bd850400f2491f1e6047dc064161113b1afdbfa7bad2c48110009c10eb1a94b497a58020040ecff328c443f9660a6dd1a3a3bc53686de7287d11ef16171e4a21093b4287bcb6eed3030c85c5718997b7006e40ac238ca5d6f3adc8722b13d8d3dbe1deb63c7d156d0a1e2068c29ee7a6a09fde0c37630281f6f465435b9036f0f3abfc100500db317c60e3da190a0ac285d71c03', -8602187367714195422, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -1219045598779943532, 8028184896277747420, 1798751958287, 1798751958287, 1798751958297, 13, 1, 1262748397, 3, true, false, false, 'evt_filtered', 'ch_60dab02aa56d', NULL, '', NULL, 'filtered', NULL, NULL, '\x28b52ffd20c0a5040062ca201f60b5ce0148e9b058aed5083f6ad12600c224892133adac94c40ba74451100755553504712bdfcef434faf59597a6d696bed8170a545f53741b4c96f8b5a8bcb6eed90b83e319874bc4a57b0417289e2be06beff9d664b995a378f696b89fe77d9ab32fa390c1874897f83c43017df676b8232394e7eccb11778231240dc0cf2f732a0400db31dc60e3b033d461af9907', 8028184896481919082, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, 6172893595276540122, -4796747581775810418, 1798751958420, 1798751958420, 1798751958450, 14, 5, 1262748397, 5, true, false, false, 'evt_cbab413470ce445a3d7b70dc', 'ch_7401d96a17e5', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20d0fd0400628b231f5087b60d48715060d5002cb28974f9d289cccca5418d7e4a6fbe90155555f54dd3a4d6f0e43bc15810faf3936718adcdfca00f98a112da625a4c31bc9fd3c86beb1e3d20a98514301b262a004c0e85074125f57cabb2dcca8b77f466b89fe75d1047df832a101658a8e13dcf8a823e7a27b81f0fb8e5e86f13736c131dacc52fb195e072ea9ed204fcfc1ede080400db31dc62e3b033d4e1ba941e', -4796747582046809825, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 8975521491053261025, 1798751958400, 1798751958400, 1798751958895, 15, 2, 1262748397, 4, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:37265"}', NULL, NULL, NULL, '\x28b52ffd20a1e5030012481a1c606b75b61d23a8597520a28c1027600d03287361a9cd0894e928022b31c63cfa5e164fd91ff45c8efd9c46bfbdede8859400882075909a8a90c9a1f208a8a4aeef5d476f86fb7a6e4fe965c8103ec075ec7a5634fae8bd70334e18ded11bc375cc6a065fdf106f020500071b026a28e5ce5431d586294c3c', 8975521490587867628, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 3380136512325471711, 1798751958405, 1798751958405, 1798751958895, 15, 3, 1262748397, 5, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:37265"}', NULL, NULL, NULL, '\x28b52ffd209ee50300a2881b1c608bdad58ecae6ed6416ba45a5930d820ea5490c36760b240141081cd334a1ca77b37018bdba2353da9592f2dababf1f04490021601630711910702c3c062b59cfb7b2e55686daef1d713fcfeb30bfefa20fc2094895f63c3f8dfebd1beec60a84f3fb32a44ac49ac1cfef72290300041b829da18c794d3c', 3380136509747055962, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -859937522265683137, -7684943742409386506, 1798751960463, 1798751960463, 1798751960469, 17, 6, 1262748397, 8, true, false, false, 'evt_39e13dd143a4', 'ch_cf768e74e9e7', NULL, 'we_663f493a4361b712919da385c', NULL, NULL, NULL, NULL, '\x28b52ffd20c4c50400a2ca211f60b5ce01488b2c966b4f8216557613066192c420d3ffa5fd2f1a392449800355551931b6a5ef467298fdfad247526f475fec08478608070ea42013457e2d4abfbdf3ec8377c0c2701a9b3627688f708d389ce1aeef4d26f73224cfced302703d4f8739fb5cf629d800ad22afe727a0cfde0db7e403c1393bdc07db9caf717c494f7cfd5c4e050400db315c61e3b033d4c15f930c', -7684943738375818337, NULL, NULL, NULL);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, 342229303289908031, -7770723856717696656, 1798751960486, 1798751960582, 1798751960588, 17, 7, 1510146243, 10, false, false, false, 'evt_f004bd73421b13cdf981765e', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd60ac002d0900f6143f215069ab03a03ac482600d8d19c36145b877d864a69bde9e6c5ba199e593999950033500350034002b0f7ebe90f7294c5630075ec3404a83c20977e746a17fde08eec8058afc39b37628922c1b952a9a963a5659082daf157cf765be0829a5a81466c95a09599a6af1194869885f2cdc61c3fdf940439681924bd4691250059014a02594eedef02d37e4197fce0ae670770e8c6c16c13f5f063606134c68880baaa5bb4a3951af157c8e5819b2e872647b30b40baa642daab5d70d5f3707dc0d7fae4056bc040b0b0b9f724e7e53cec93f08b1974068d8891f754f1c4b99726a20031947d28000d7741bee7e98083f8f0c5170134d921e8a36c509880d004364046ee3bf66bba4b15b35f2894d5e822ae074d88d360e4ebb6589e1c43854e4ba5419', -7770723856015209502, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -6909485276518479041, 3155468870011569714, 1798751962800, 1798751962800, 1798751962808, 17, 8, 1262748397, 8, true, false, false, 'evt_c07876f7fe9e', 'ch_7361994f6224', NULL, 'we_663f493a4361b712919da385c', NULL, NULL, NULL, NULL, '\x28b52ffd20c4d50400a24a222060679c03a80a858c86f5c9cc740b6d99338620ae849a675bf6fac2295114c4015114adf758d2f773809c7d7ad21b0ebd6d78524732db82bcc7dae114063ea5847e7be3d501d64a8c4c7d4c590ed851242b5aaebcbe5789dccb057875463404d773849cabc76609060b149681d733a1a0afde0f37e48100e8eafc78714b73895b5069045f1f9b27020400db315c61e3b033d4c15f930c', 3155468874135777542, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -8706373839749185566, 7973273057461049545, 1772820001000, 1798751965201, 1798751965210, 19, 9, 1262748397, 12, true, false, false, 'evt_24733f20b8c7', 'ch_daa88ce5e1e6', NULL, 'we_663f493eaa3f7db8d5a44f728', NULL, NULL, NULL, NULL, '\x28b52ffd20c4bd0400a28a211f504736074831a21516dc8cb1b06befcd98d925188ad2d8f5167c1a9999d00355552582b4a56f677a9afdfad24b536f4b5fec063726307c6f37260bfc5a947e7be3d901329368a999fa5ac1c8a1c8c170e9aeef4d22f77204cfde12f7f51c9fe6ec91598860816817783d43057df676b8210f28cfd90ff894740145710c5cd2047c7d644e050400db315c61e3b033d4c15f930c', 7973273053314994994, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 2873610147505045474, 2823816754200995888, 1772820000000, 1798751965201, 1798751965210, 19, 10, 1262748397, 12, true, false, false, 'evt_f529a833fe22', 'ch_ea5fabbe15be', NULL, 'we_663f493eaa3f7db8d5a44f728', NULL, NULL, NULL, NULL, '\x28b52ffd20c4950400a24a201b60c7e6a83aaa16d9c9a25b686bf01b829cb44763ab3da1341806e3d775a5a2144cdf50153d7b76a6a7aadea6cedaf91d05bfb7ccb1bc34f08c59faed8d6f0f642691a9999a140024072307c4a5bbbe7789dccb137c7b53dcd7738c9eb74767258205d336f07a960afdf686b8210f5ef476e798318c641577304b13f8fae8dc0a0400db315c61e3b033d4c15f930c', 2823816755904365109, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 7727803027343474658, -7770723859124754549, 1798751965231, 1798751965260, 1798751965268, 19, 11, 1510146243, 13, false, false, false, 'evt_76110e3db2427010996a2598', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd60ac001d0900f6943e205069aa03a03ac462f11ca91a1996f6cb109bccb4b3fbde9fd6ce0d3899990935360033003400501edc1c2ec3b730799130607814488938b0c2dd7959e89b3702b7c204077973d694ee6aeda09328a20798f820b492d70bbe3b4c9c11bc14239622d254b2aa44145f819408e50c86fbf6c29b0ba0a48752d790431a8092419161e9d1bbf73ec8bd3c959bb782fbee1c09b94004be394cec72f0c05c84a2ca3125b64d557cbd60f3151b534bc5d3d28aaa12e4d49098d67addfb7a39e0eebd7963e9b0188d46e353cec96fca39f9261df51409bdadb841ee0ad4ce421c3ace718e441100805bba117737980937679a44045905d9012631edb2420d004364046ee343cd364c43c1be12169b0c0455d6e9001b6d1c9c76cb12c38971a8c875a932', -7770723856015209502, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -2896682394829505071, 1798751968236, 1798751968236, 1798751968245, 25, 12, 1262748397, 16, true, false, false, 'evt_copied', 'ch_1', 'or_1', 'we_663f4941ad1583d225937117d', NULL, NULL, NULL, NULL, '\x28b52ffd20919d0300d247191b606bdbd373f96adbdaf8a22eed1e827815df9b46bc686450148115adb51fc4a41f4723afadfb3b61513009600a4e1e1c1c05c1832c08c0e75bd1722b37e9f756703fcfbb10bfaf5296b0a151263dcf8cd1bf77823bf1a1b07e5f566c25d40b7e7ed51b010300041b829da18c794d3c', -2896682393903823896, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730483381603, -2896682396502214814, 1798751968243, 1798751968243, 1798751968267, 25, 13, 1262748397, 17, true, false, false, 'evt_copied', 'ch_1', 'or_1', '', NULL, 'no_endpoint', NULL, NULL, '\x28b52ffd20919d0300d247191b606bdbd373f96adbdaf8a22eed1e827895b9b0d578d1c8a028022badb51fc4a423c823afadfbbb6109a032c0249c3c58384b82271120009f6f45cbaddca4df9bc1fd3cef52fcbe4a99c2884699f43c3347ffde0beec489c3fa7d59b1955037f8f9557f040300041b829da18c794d3c', -2896682393903823896, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, -1375134404383871833, 1798751968243, 1798751968243, 1798751968267, 25, 13, 1262748397, 18, false, false, false, 'evt_copied', 'ch_1', 'or_1', 'we_663f4941ad1583d225937117d', NULL, NULL, NULL, NULL, '\x7b7d', -1375134402628172156, NULL, 'stall_1', -2896682396502214814);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730477277252, 7192687475078057570, 1798751968250, 1798751968250, 1798751968275, 25, 14, 1262748397, 18, false, false, true, 'evt_copied', 'ch_1', 'or_1', 'we_663f4941ad1583d225937117d', NULL, NULL, NULL, NULL, '\x7b7d', 7192687474197525691, NULL, 'stall_2', -2896682394102626358);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 9114195730472612927, -2896682394102626358, 1798751968250, 1798751968250, 1798751968275, 25, 14, 1262748397, 19, true, false, true, 'evt_copied', 'ch_1', 'or_1', '', NULL, 'no_endpoint', NULL, NULL, '\x7b226964223a226576745f636f70696564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d33315432313a31393a32382e3235305a222c2264617461223a7b7d7d', -2896682393903823896, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 14300784206242144, -3571502683201003381, 1798751969217, 1798751969217, 1798751969223, 27, 15, 1262748397, 23, true, false, false, 'evt_held_copy', 'ch_held', NULL, '', NULL, 'no_endpoint', NULL, NULL, '\x28b52ffd2097cd030032c81a1d70b56d0366b0f5d1886a454292ed92f8aeea9e4d49dca01f6ffaff871b4dd37c1bafb4d48b82c96bebfedc4040782098084a840524301019030ce0f3ad69b99513f57356587b9ed701fc7c99be8311892ef53cbfa57fde01dc8a1307f7f3e53995b6f14aadf0f3cbce040300071b829da14c7ccd3c', -3571502683398383348, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 14300784198385011, -247689319159130195, 1798751969217, 1798751969217, 1798751969223, 27, 15, 1262748397, 24, false, false, false, 'evt_held_copy', 'ch_held', NULL, 'we_663f49429db86e73b3571cc82', NULL, NULL, NULL, NULL, '\x7b7d', -247689319869364245, NULL, 'stall_1', -3571502683201003381);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, -7047816786644753849, 1798751970936, 1798751970936, 1798751970944, 27, 17, 1262748397, 25, true, false, false, 'evt_resent', 'ch_949824988b53', 'or_5', 'we_663f4937c02f78c3f78431157', '{"shown":"http://a..b/","flaw":"url_host"}', NULL, NULL, NULL, '\x28b52ffd20be8d0400e2891f1e60479d03a83a4c4d57cd70b46c570861083a506c1cb67bfe6ea644511007d33411994ce9bb891c66afaef431eaed78b5ee06c97164d18e2c1251de9592f4db0bbf1e60b81c08a7c9943500e684c604a311edfa5e04722f43efeb1db9af67e8305f87cb3e030b40abbcebf929e87e3c90385fef8623434813f0f570b9140500db319c60e3a43394a339d6bce618', -7047816785819464934, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3656378643238662097, -7770723856738160290, 1798751970953, 1798751970983, 1798751970990, 27, 18, 1510146243, 28, false, false, false, 'evt_021e12b5879afacb98b5c021', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd608400950800f6523a204067aa0e939d2382c6464d7dab9492f2ad1473d4ee723bbf9431479c5114e54031002f0031002c6141e583f3b02c0a94360c13fc9da382be7a43dc9107187af5c58c88308b63e2ce75ca82306cf16206ec03ff5d3a470489020b9436f108c4fbf6caab071c882b8ce3b9f5160358c780ad41c20cf6f75e28b9976bbc7a4bdc7f67490d57971b02759b2871857d60f583590c6e713a371116dbd25a736d1e4902bb177664e0eebd7a9b8e2153cea4ad821c2d591285e50c8944e24f9da0749e3d40cedf2bad95a134f5b674b5de250253144b20bca8bbf9fb53a7abe79920874612e2ab4b67a382030d00580760b4f159983d64cdc735797786b5be614e07d868e3e0b45b96184e8c4345ae4b9501', -7770723856015209502, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -1846508393971273775, -516961001075333241, 1798751971135, 1798751971135, 1798751971141, 27, 19, 1262748397, 25, true, false, false, 'evt_silent', 'ch_242f16e5f0f9', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20be8d0400e2891f1e60b5ce0148e930355dab113ebeec260cc2248941131b6dee9f4c1208c2e1555519cee5d2f73341ce7e7de9e3d4dbf18bdd2dc68270924b0b3485795f8bd26f2f3cfb0039b2c8435d6a36411e444b226946bbbe5781dccbd23b7b47eeeb1942ced961b351c1056999773d4701dd8f0d04e8ecfdf0a1894a03f0f5b039150500db319c60e3a43394a339d6bce618', -516961002245566720, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772427983167427, 1798751971151, 1798751971151, 1798751971160, 28, 20, 1262748397, 29, true, false, false, 'evt_replayed', 'ch_9', NULL, 'we_663f4937c02f78c3f78431157', NULL, NULL, NULL, NULL, '\x28b52ffd20a725040032891d1e60479d03b04128ebfd54353f343729acb0491203a3a62cc13d601208c2e1d3346161a04a2ff3348b5a2d2389d2ac9494d655e765030eb0c023114c64053c0886048119cce9d5c47df5af79790bbe4edf358b631e80bfe2014f95e6f49d68bdbccca13bbded0387c6cbee9112387fc94277da09580a03000a1ba2d75070dba5a0', 3606772428138108247, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -2344249382660952111, -6854306515584789812, 1798751972762, 1798751972762, 1798751972762, 29, 0, 0, 31, false, false, false, 'evt_663f49460245efe6fb8bf58b1', NULL, NULL, 'we_663f4937c02f78c3f78431157', NULL, NULL, NULL, NULL, '\x28b52ffd20e38d0500920c2821504b9c03459151426d9ee789246c6c579369962ad8a4d92d725123d5c9cc4ca80151141d61dad6a6a10c65344d80a228d6458740ecd34df0bd0182c2d31b92b98ea4c1c5240daa62da6206a563e33c2ff22168efdabda70b286b86ae4de4a606e43a681e982afdbe9df2b81d23304fef04eeeff939074f1f88cdf33d3f0dfdf48edc0c172cced3734910b8240b640c193954b12371c0c598d20bfcfd6b0e050400174b8cb1e61118f494b54a0f', -6854306514983141663, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 273674196197879761, -1460943154124227500, 1798751973799, 1798751973799, 1798751973805, 29, 21, 1262748397, 25, true, false, false, 'evt_postback', 'ch_f358481efc50', NULL, 'we_663f4937c02f78c3f78431157', '{"shown":"http://127.0.0.1:37265/pix"}', NULL, NULL, NULL, '\x28b52ffd20c0b50400624a211f5047550748315e4e13ee86182124448d47cc9812d969e8128993c7c9cc9c30d33415ef31a56f2792cd5e5de967d4dbf36abd30a0c2ec201c865390055e2949bfbdf1eb02ef0110cee963ca5a0073436343a115edfa5e24722f43f0eb3db9afe7289baf47661f8207a05de0f5fc1cf4d7dbe1864c90c8af17c04d7aca076903be3e3297020400db31dc60e3b033d461af9907', -1460943152346702449, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, 7319322609886250771, 1798751974011, 1798751974011, 1798751974017, 31, 22, 1262748397, 37, true, true, false, 'evt_cancelled', 'ch_7b2458f8c615', 'evt_cancelled', '', '{"shown":"http://127.0.0.1:37265/pix"}', NULL, NULL, NULL, '\x28b52ffd20c1ad0400720a211e7025d30184208d82f08d224d47b95d86a00080eb23e093e9c4fbf4e9ff86599615cb924ddfd23545fbf6a6b7aedeb6dedc914ca0525090e33502c6816f0dd36f6fbc3b21b3200e4397d47c8334869743f28a777d2f13b9972b78f7b6b8afe73845778fcf52040354ebc0eb991ae8bbb7c40d39a099ee1e1982184a0b9916e0ebe3732c0400db31fc60e3b033d489af9907', 7319322609132533201, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, -5030614386904096620, 1798751974015, 1798751974015, 1798751974028, 31, 23, 1262748397, 37, true, false, true, 'evt_erased', 'ch_44eb9805c243', 'evt_erased', '', '{"shown":"http://127.0.0.1:37265"}', NULL, NULL, NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d33315432313a31393a33342e3031355a222c2264617461223a7b7d7d', -5030614388273671173, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, 6522527600771365429, 1798751974666, 1798751974666, 1798751974673, 33, 24, 1262748397, 25, true, false, false, 'evt_waiting', 'ch_4c77f1242030', NULL, 'we_663f4937c02f78c3f78431157', NULL, NULL, NULL, NULL, '\x28b52ffd20bf8d0400520a201c70d7392842f16aba1a84865476937b70f5e13c6844229197ecffbf255555b524714bdfcef434fbf5a597a6de96bed89bd1def1dc0041e2a130f16b51faed95670f40088bc3d0c4a97b006710cf11f0b5777daf22b997a378f696b8af67f934679773a182976899783d43873e7b3bdc910982e7ec8b337bae41e9025f2fe7a90400db31bc60e3b033d459af8907', 6522527600805361143, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 7231219632332143973, -3571502682265244140, 1798751974688, 1798751974688, 1798751974696, 34, 25, 1262748397, 39, true, false, false, 'evt_held_1', 'ch_held', NULL, 'we_663f4947d413829fa17c53923', NULL, NULL, NULL, NULL, '\x28b52ffd2094bd030002481a1d7035ce018dd852ffad9db891a69092eca4ea09e97fd80e752cb3fe3f84511459973be69a8b0242e7a63ab9a028c9214070a0502d82428ca58c640596d19b4cbf79a739f9cf5b8cbe320927ebcbe6f8c149d78c7e13b04e5e806f3bc2c03859315deed83e375a9fa10300041b829da18c794d3c', -3571502683398383348, NULL, NULL, NULL);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 912748562012241253, -3571502683385137616, 1798751974695, 1798751974695, 1798751974703, 34, 26, 1262748397, 39, true, false, false, 'evt_held_2', 'ch_held', NULL, 'we_663f4947d413829fa17c53923', NULL, NULL, NULL, NULL, '\x28b52ffd2094bd030002481a1d7035ce018dd852ffad9db891a69092eca4ea093343fc0e752cb3fe3f84511459973be69a8b0242e7a63ab93050924380a0a2502d82428ca58c640596d19b4cbf79a739f9cf5b8cbe320927ebcbe6f8c149d78c7e13b04e5e806f3bc2c03879315deed83e375a9fa10300041b829da18c794d3c', -3571502683398383348, NULL, NULL, NULL);
INSERT INTO public.expiry VALUES (315360000000, -1354848044137);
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
INSERT INTO public.replay_counts VALUES (1798751967417, 1, 0, 'rpl_663f49407c6b1629174337f5c', 0, NULL);
INSERT INTO public.replay_counts VALUES (1798751968681, 1, 0, 'rpl_663f4941db8565048a9b39b27', 0, NULL);
INSERT INTO public.replay_counts VALUES (1798751973556, 1, 0, 'rpl_663f4946464aee2b19e37ad1e', 0, NULL);
INSERT INTO public.replays VALUES (1798751966971, 2, 'rpl_663f49407c6b1629174337f5c', 'test:loja_recovered', 'done', '{"record":"replay/1","account":"loja_recovered","mode":"test","id":"rpl_663f49407c6b1629174337f5c","created_at":1798751966971,"since":1798751665225,"until":1798751965225,"total":1,"lanes":{},"endpoint_id":"we_663f493eaa3f7db8d5a44f728","status":"done","revision":2,"recovery":{"host":""}}', 253402300799999);
INSERT INTO public.replays VALUES (1798751968409, 3, 'rpl_663f4941db8565048a9b39b27', 'test:market_3', 'done', '{"record":"replay/1","account":"market_3","mode":"test","id":"rpl_663f4941db8565048a9b39b27","created_at":1798751968409,"since":1577836800000,"until":null,"total":1,"lanes":{},"status":"done","revision":3,"about":"stall_2"}', NULL);
INSERT INTO public.replays VALUES (1798751971420, 1, 'rpl_663f4944bab20a161620c289c', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663f4944bab20a161620c289c","created_at":1798751971420,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":1}', NULL);
INSERT INTO public.replays VALUES (1798751973041, 3, 'rpl_663f4946464aee2b19e37ad1e', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663f4946464aee2b19e37ad1e","created_at":1798751973041,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}', NULL);
INSERT INTO public.replays VALUES (1798751974271, 3, 'rpl_663f4947729c68bf0b4ddec15', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_663f4947729c68bf0b4ddec15","created_at":1798751974271,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}', NULL);
INSERT INTO public.requests VALUES (1798751965210, true, 'att_663f493ffb7e44b3ebee1cb87', 'test:loja_recovered', 'hook_f1fc2a7594f381e56ef80389', 'we_663f493eaa3f7db8d5a44f728', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798751965210, true, 'att_663f4940e6c56718ea7c95f0e', 'test:loja_recovered', 'hook_2b2d6be91c42151b4c53cea6', 'we_663f493eaa3f7db8d5a44f728', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798751968275, true, 'att_663f49421c097755bf2ccb5e7', 'test:market_3', 'hook_e93cb50c437d143addd34550', 'we_663f4941ad1583d225937117d', NULL, NULL, NULL, 'stall_2');
INSERT INTO public.requests VALUES (1798751972762, true, 'att_663f494602523a0bdbff615cf', 'test:loja_7', 'hook_b042c60e820c0147ef73459a', 'we_663f4937c02f78c3f78431157', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798751970944, true, 'att_663f49462ed32161eb7d8e510', 'test:loja_7', 'hook_95a45950fc7dbe58e259c62e', 'we_663f4937c02f78c3f78431157', NULL, NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798751971160, true, 'att_663f4946c2fba99e340ba5bd1', 'test:loja_7', 'hook_cf3e7915fc22a978c38bb39b', 'we_663f4937c02f78c3f78431157', NULL, NULL, NULL, NULL);
INSERT INTO public.streams VALUES (1798848000000, 1, '\x65019fc11f3011e5158992cd0c83d54e', 'test:loja_moved', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 2, '\xd6db8825c74e51d910efb88ec2ab4390', 'test:loja_moved', 'charge.paid', '', 'success', 'event', 'own', NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 3, '\x8c860fb17e75897537b067be7025114f', 'test:loja_filtered', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 4, '\x7e4e8d26e619b0fd86234a529790f734', 'test:loja_late', 'charge.created', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 5, '\x74de7b29d02c3b911cf7b7e5126e080d', 'test:loja_late', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 7, '\x197203d5455ef8ea67607d464f4b341c', 'test:loja_late', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 6, '\x6503bc0f18bd6919105b4853f2797887', 'test:loja_late', 'charge.created', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 9, '\x8d705c585e0a7576d516c2946ba1597b', 'live:loja_mailed', 'charge.paid', 'we_663f493a4361b712919da385c', 'dead', 'event', NULL, 'http://127.0.0.1:35147', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1798848000000, 10, '\x0cac7095534fe083bed258c1a3b82481', 'live:loja_mailed', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 8, '\x1e4d930ff6d84e17da11ff1f1f5afa19', 'live:loja_mailed', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 11, '\x26a93adde38e9bddc514ebe42314ead0', 'live:loja_mailed', 'charge.paid', 'we_663f493a4361b712919da385c', 'success', 'event', NULL, 'http://127.0.0.1:35147', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 12, '\xe68040f5145e4089b5e78c4b6c78cf4a', 'test:loja_recovered', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 13, '\x7212eaf85b01e53b1afb8a7d2abe9d94', 'test:loja_recovered', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 14, '\xdabad626bc8f20856301383d8c358c44', 'test:loja_recovered', 'charge.paid', 'we_663f493eaa3f7db8d5a44f728', 'dead', 'event', NULL, 'http://127.0.0.1:46091', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 15, '\x3555aef4bf5ab2c6016d903ef0c285eb', 'test:loja_recovered', 'charge.paid', 'we_663f493eaa3f7db8d5a44f728', 'success', 'event', NULL, 'http://127.0.0.1:46091', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 16, '\x721f4c754f3fd146a2ffd345f483e28f', 'test:market_3', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 18, '\x14a8a00ffa4447f97177c6319c9c8ad1', 'test:market_3', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 20, '\x53396d030c096c1070e0c56f2428ffc4', 'test:market_3', 'charge.paid', 'we_663f4941ad1583d225937117d', 'failed', 'event', NULL, 'http://127.0.0.1:37265', '127.0.0.1', NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 21, '\x6bf6372609d090a15f7e3722455bca81', 'test:market_3', 'charge.paid', 'we_663f4941ad1583d225937117d', 'failed', 'event', NULL, 'http://127.0.0.1:37265', '127.0.0.1', NULL, NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 19, '\xc0e97cf24c23b956c15a9b41147bf1ec', 'test:stall_2', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 17, '\xd26ecb767a7c15a47ba82b693d800300', 'test:stall_1', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 22, '\xec5da0468f426e22620b07f54425aa3f', 'test:market_3', 'charge.paid', 'we_663f4941ad1583d225937117d', 'success', 'event', NULL, 'http://127.0.0.1:37265', '127.0.0.1', 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 24, '\x61c227184755c94bc56b9dfc58509487', 'live:market_3', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true);
INSERT INTO public.streams VALUES (1892160000000, 23, '\xf7068cd39369c569ba261bd00c1a1517', 'live:stall_1', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 25, '\x1c168172a95805670c85728cce55069e', 'test:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 27, '\x305e5c3a5f72b72bfa985b8a4f0ca912', 'test:loja_7', 'charge.paid', 'we_663f4937c02f78c3f78431157', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:37265', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 26, '\xda076561df9d72013051f47f22499ae4', 'test:loja_7', 'charge.paid', '', 'dead', 'event', NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 28, '\x42715d2da96860bc28abe26bf724a55b', 'test:loja_7', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 30, '\x07b3952e72feacd27bf4e72937fc9666', 'test:loja_7', 'charge.refunded', 'we_663f4937c02f78c3f78431157', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:37265', '127.0.0.1', NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 29, '\x3d76779b96e9a1ebb4900ae96ffa8a7c', 'test:loja_7', 'charge.refunded', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 31, '\x6b9a15267bb30529276e2a08a917f11e', 'test:loja_7', 'ping', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 33, '\x381ecdbdba47c32e026393bcfac0f033', 'test:loja_7', 'ping', 'we_663f4937c02f78c3f78431157', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:37265', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 34, '\x3b2af539d91569b76657f7102ab78dad', 'test:loja_7', 'charge.paid', 'we_663f4937c02f78c3f78431157', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:37265', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 35, '\xe6754e2982a4716925230371ed229a0a', 'test:loja_7', 'charge.refunded', 'we_663f4937c02f78c3f78431157', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:37265', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token', NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 36, '\xa6ba6ff14daa8adc87dfcbfd0f245142', 'test:loja_7', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 38, '\x2944c6f567eeee2947f78895b4a57799', 'test:loja_stopped', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL, NULL, NULL, false);
INSERT INTO public.streams VALUES (1892160000000, 37, '\xed02fca083bfd0a4e6893342b58ba380', 'test:loja_stopped', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false);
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
CREATE INDEX attempt_rows_endpoint_bundle ON ONLY public.attempt_rows USING btree (endpoint_bundle, resolved, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX attempt_rows_1798848000000_endpoint_bundle_resolved_created_idx ON public.attempt_rows_1798848000000 USING btree (endpoint_bundle, resolved, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX attempt_rows_by_event ON ONLY public.attempt_rows USING btree (event_key, digest);
CREATE INDEX attempt_rows_1798848000000_event_key_digest_idx ON public.attempt_rows_1798848000000 USING btree (event_key, digest);
CREATE INDEX attempt_rows_child_endpoint_bundle ON ONLY public.attempt_rows USING btree (hashtextextended(child, endpoint_bundle), resolved, created_at) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX attempt_rows_1798848000000_hashtextextended_resolved_creat_idx1 ON public.attempt_rows_1798848000000 USING btree (hashtextextended(child, endpoint_bundle), resolved, created_at) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX attempt_rows_child_type_bundle ON ONLY public.attempt_rows USING btree (hashtextextended(child, type_bundle), resolved, created_at) WHERE ((child IS NOT NULL) AND (type_bundle IS NOT NULL));
CREATE INDEX attempt_rows_1798848000000_hashtextextended_resolved_creat_idx2 ON public.attempt_rows_1798848000000 USING btree (hashtextextended(child, type_bundle), resolved, created_at) WHERE ((child IS NOT NULL) AND (type_bundle IS NOT NULL));
CREATE INDEX attempt_rows_child_stream ON ONLY public.attempt_rows USING btree (hashtextextended(child, (stream)::bigint), resolved, created_at) WHERE (child IS NOT NULL);
CREATE INDEX attempt_rows_1798848000000_hashtextextended_resolved_create_idx ON public.attempt_rows_1798848000000 USING btree (hashtextextended(child, (stream)::bigint), resolved, created_at) WHERE (child IS NOT NULL);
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
CREATE INDEX attempt_rows_1892160000000_hashtextextended_resolved_creat_idx1 ON public.attempt_rows_1892160000000 USING btree (hashtextextended(child, endpoint_bundle), resolved, created_at) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX attempt_rows_1892160000000_hashtextextended_resolved_creat_idx2 ON public.attempt_rows_1892160000000 USING btree (hashtextextended(child, type_bundle), resolved, created_at) WHERE ((child IS NOT NULL) AND (type_bundle IS NOT NULL));
CREATE INDEX attempt_rows_1892160000000_hashtextextended_resolved_create_idx ON public.attempt_rows_1892160000000 USING btree (hashtextextended(child, (stream)::bigint), resolved, created_at) WHERE (child IS NOT NULL);
CREATE UNIQUE INDEX attempt_rows_1892160000000_packed_id_period_idx ON public.attempt_rows_1892160000000 USING btree (packed_id, period);
ALTER TABLE ONLY public.attempt_rows_1892160000000 REPLICA IDENTITY USING INDEX attempt_rows_1892160000000_packed_id_period_idx;
CREATE INDEX attempt_rows_1892160000000_stream_resolved_created_at_idx ON public.attempt_rows_1892160000000 USING btree (stream, resolved, created_at);
CREATE INDEX attempt_rows_1892160000000_type_bundle_resolved_created_at_idx ON public.attempt_rows_1892160000000 USING btree (type_bundle, resolved, created_at) WHERE (type_bundle IS NOT NULL);
CREATE INDEX audit_by_account ON public.audit USING btree (account, created_at, id);
CREATE INDEX audit_by_actor ON public.audit USING btree (actor, created_at, id);
CREATE INDEX conflicts_by_age ON public.conflicts USING btree (noticed_at);
CREATE INDEX delivery_rows_undelivered_by_child ON ONLY public.delivery_rows USING btree (child, indexed_endpoint_id, event_at, packed_code) WHERE ((child IS NOT NULL) AND (NOT succeeded));
CREATE INDEX delivery_rows_1798848000000_child_indexed_endpoint_id_event_idx ON public.delivery_rows_1798848000000 USING btree (child, indexed_endpoint_id, event_at, packed_code) WHERE ((child IS NOT NULL) AND (NOT succeeded));
CREATE INDEX delivery_rows_endpoint_bundle ON ONLY public.delivery_rows USING btree (endpoint_bundle, succeeded, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX delivery_rows_1798848000000_endpoint_bundle_succeeded_creat_idx ON public.delivery_rows_1798848000000 USING btree (endpoint_bundle, succeeded, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX delivery_rows_by_postback ON ONLY public.delivery_rows USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_1798848000000_hashtextextended_stream_succeed_idx ON public.delivery_rows_1798848000000 USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_child_endpoint_bundle ON ONLY public.delivery_rows USING btree (hashtextextended(child, endpoint_bundle), succeeded, created_at) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX delivery_rows_1798848000000_hashtextextended_succeeded_cre_idx1 ON public.delivery_rows_1798848000000 USING btree (hashtextextended(child, endpoint_bundle), succeeded, created_at) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX delivery_rows_child_type_bundle ON ONLY public.delivery_rows USING btree (hashtextextended(child, type_bundle), succeeded, created_at) WHERE ((child IS NOT NULL) AND (type_bundle IS NOT NULL));
CREATE INDEX delivery_rows_1798848000000_hashtextextended_succeeded_cre_idx2 ON public.delivery_rows_1798848000000 USING btree (hashtextextended(child, type_bundle), succeeded, created_at) WHERE ((child IS NOT NULL) AND (type_bundle IS NOT NULL));
CREATE INDEX delivery_rows_child_stream ON ONLY public.delivery_rows USING btree (hashtextextended(child, (stream)::bigint), succeeded, created_at) WHERE (child IS NOT NULL);
CREATE INDEX delivery_rows_1798848000000_hashtextextended_succeeded_crea_idx ON public.delivery_rows_1798848000000 USING btree (hashtextextended(child, (stream)::bigint), succeeded, created_at) WHERE (child IS NOT NULL);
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
CREATE INDEX delivery_rows_1892160000000_child_indexed_endpoint_id_event_idx ON public.delivery_rows_1892160000000 USING btree (child, indexed_endpoint_id, event_at, packed_code) WHERE ((child IS NOT NULL) AND (NOT succeeded));
CREATE INDEX delivery_rows_1892160000000_endpoint_bundle_succeeded_creat_idx ON public.delivery_rows_1892160000000 USING btree (endpoint_bundle, succeeded, created_at) WHERE (endpoint_bundle IS NOT NULL);
CREATE INDEX delivery_rows_1892160000000_hashtextextended_stream_succeed_idx ON public.delivery_rows_1892160000000 USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_1892160000000_hashtextextended_succeeded_cre_idx1 ON public.delivery_rows_1892160000000 USING btree (hashtextextended(child, endpoint_bundle), succeeded, created_at) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX delivery_rows_1892160000000_hashtextextended_succeeded_cre_idx2 ON public.delivery_rows_1892160000000 USING btree (hashtextextended(child, type_bundle), succeeded, created_at) WHERE ((child IS NOT NULL) AND (type_bundle IS NOT NULL));
CREATE INDEX delivery_rows_1892160000000_hashtextextended_succeeded_crea_idx ON public.delivery_rows_1892160000000 USING btree (hashtextextended(child, (stream)::bigint), succeeded, created_at) WHERE (child IS NOT NULL);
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
CREATE INDEX event_rows_child_stream ON ONLY public.event_rows USING btree (hashtextextended(child, (stream)::bigint), created_at, id) WHERE (child IS NOT NULL);
CREATE INDEX event_rows_1798848000000_hashtextextended_created_at_id_idx ON public.event_rows_1798848000000 USING btree (hashtextextended(child, (stream)::bigint), created_at, id) WHERE (child IS NOT NULL);
CREATE INDEX event_rows_child_endpoint_bundle ON ONLY public.event_rows USING btree (hashtextextended(child, endpoint_bundle), created_at, id) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
CREATE INDEX event_rows_1798848000000_hashtextextended_created_at_id_idx1 ON public.event_rows_1798848000000 USING btree (hashtextextended(child, endpoint_bundle), created_at, id) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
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
CREATE INDEX event_rows_1892160000000_endpoint_bundle_created_at_id_idx ON public.event_rows_1892160000000 USING btree (endpoint_bundle, created_at, id) WHERE (endpoint_bundle IS NOT NULL);
CREATE UNIQUE INDEX event_rows_1892160000000_event_key_digest_period_stream_idx ON public.event_rows_1892160000000 USING btree (event_key, digest, period, stream);
ALTER TABLE ONLY public.event_rows_1892160000000 REPLICA IDENTITY USING INDEX event_rows_1892160000000_event_key_digest_period_stream_idx;
CREATE INDEX event_rows_1892160000000_hashtextextended_created_at_id_idx ON public.event_rows_1892160000000 USING btree (hashtextextended(child, (stream)::bigint), created_at, id) WHERE (child IS NOT NULL);
CREATE INDEX event_rows_1892160000000_hashtextextended_created_at_id_idx1 ON public.event_rows_1892160000000 USING btree (hashtextextended(child, endpoint_bundle), created_at, id) WHERE ((child IS NOT NULL) AND (endpoint_bundle IS NOT NULL));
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
ALTER INDEX public.attempt_rows_child_endpoint_bundle ATTACH PARTITION public.attempt_rows_1798848000000_hashtextextended_resolved_creat_idx1;
ALTER INDEX public.attempt_rows_child_type_bundle ATTACH PARTITION public.attempt_rows_1798848000000_hashtextextended_resolved_creat_idx2;
ALTER INDEX public.attempt_rows_child_stream ATTACH PARTITION public.attempt_rows_1798848000000_hashtextextended_resolved_create_idx;
ALTER INDEX public.attempt_rows_id ATTACH PARTITION public.attempt_rows_1798848000000_packed_id_period_idx;
ALTER INDEX public.attempt_rows_stream ATTACH PARTITION public.attempt_rows_1798848000000_stream_resolved_created_at_idx;
ALTER INDEX public.attempt_rows_type_bundle ATTACH PARTITION public.attempt_rows_1798848000000_type_bundle_resolved_created_at_idx;
ALTER INDEX public.attempt_rows_endpoint_bundle ATTACH PARTITION public.attempt_rows_1892160000000_endpoint_bundle_resolved_created_idx;
ALTER INDEX public.attempt_rows_by_event ATTACH PARTITION public.attempt_rows_1892160000000_event_key_digest_idx;
ALTER INDEX public.attempt_rows_child_endpoint_bundle ATTACH PARTITION public.attempt_rows_1892160000000_hashtextextended_resolved_creat_idx1;
ALTER INDEX public.attempt_rows_child_type_bundle ATTACH PARTITION public.attempt_rows_1892160000000_hashtextextended_resolved_creat_idx2;
ALTER INDEX public.attempt_rows_child_stream ATTACH PARTITION public.attempt_rows_1892160000000_hashtextextended_resolved_create_idx;
ALTER INDEX public.attempt_rows_id ATTACH PARTITION public.attempt_rows_1892160000000_packed_id_period_idx;
ALTER INDEX public.attempt_rows_stream ATTACH PARTITION public.attempt_rows_1892160000000_stream_resolved_created_at_idx;
ALTER INDEX public.attempt_rows_type_bundle ATTACH PARTITION public.attempt_rows_1892160000000_type_bundle_resolved_created_at_idx;
ALTER INDEX public.delivery_rows_undelivered_by_child ATTACH PARTITION public.delivery_rows_1798848000000_child_indexed_endpoint_id_event_idx;
ALTER INDEX public.delivery_rows_endpoint_bundle ATTACH PARTITION public.delivery_rows_1798848000000_endpoint_bundle_succeeded_creat_idx;
ALTER INDEX public.delivery_rows_by_postback ATTACH PARTITION public.delivery_rows_1798848000000_hashtextextended_stream_succeed_idx;
ALTER INDEX public.delivery_rows_child_endpoint_bundle ATTACH PARTITION public.delivery_rows_1798848000000_hashtextextended_succeeded_cre_idx1;
ALTER INDEX public.delivery_rows_child_type_bundle ATTACH PARTITION public.delivery_rows_1798848000000_hashtextextended_succeeded_cre_idx2;
ALTER INDEX public.delivery_rows_child_stream ATTACH PARTITION public.delivery_rows_1798848000000_hashtextextended_succeeded_crea_idx;
ALTER INDEX public.delivery_rows_undelivered ATTACH PARTITION public.delivery_rows_1798848000000_indexed_scope_indexed_endpoint__idx;
ALTER INDEX public.delivery_rows_dead ATTACH PARTITION public.delivery_rows_1798848000000_indexed_scope_indexed_endpoint_idx1;
ALTER INDEX public.delivery_rows_updated_late ATTACH PARTITION public.delivery_rows_1798848000000_indexed_scope_length_created_at_idx;
ALTER INDEX public.delivery_rows_code ATTACH PARTITION public.delivery_rows_1798848000000_packed_code_period_idx;
ALTER INDEX public.delivery_rows_stream ATTACH PARTITION public.delivery_rows_1798848000000_stream_succeeded_created_at_idx;
ALTER INDEX public.delivery_rows_type_bundle ATTACH PARTITION public.delivery_rows_1798848000000_type_bundle_succeeded_created_a_idx;
ALTER INDEX public.delivery_rows_undelivered_by_child ATTACH PARTITION public.delivery_rows_1892160000000_child_indexed_endpoint_id_event_idx;
ALTER INDEX public.delivery_rows_endpoint_bundle ATTACH PARTITION public.delivery_rows_1892160000000_endpoint_bundle_succeeded_creat_idx;
ALTER INDEX public.delivery_rows_by_postback ATTACH PARTITION public.delivery_rows_1892160000000_hashtextextended_stream_succeed_idx;
ALTER INDEX public.delivery_rows_child_endpoint_bundle ATTACH PARTITION public.delivery_rows_1892160000000_hashtextextended_succeeded_cre_idx1;
ALTER INDEX public.delivery_rows_child_type_bundle ATTACH PARTITION public.delivery_rows_1892160000000_hashtextextended_succeeded_cre_idx2;
ALTER INDEX public.delivery_rows_child_stream ATTACH PARTITION public.delivery_rows_1892160000000_hashtextextended_succeeded_crea_idx;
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
ALTER INDEX public.event_rows_child_stream ATTACH PARTITION public.event_rows_1798848000000_hashtextextended_created_at_id_idx;
ALTER INDEX public.event_rows_child_endpoint_bundle ATTACH PARTITION public.event_rows_1798848000000_hashtextextended_created_at_id_idx1;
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
ALTER INDEX public.event_rows_child_stream ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_created_at_id_idx;
ALTER INDEX public.event_rows_child_endpoint_bundle ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_created_at_id_idx1;
ALTER INDEX public.event_rows_by_charge ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_idx;
ALTER INDEX public.event_rows_by_order ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_idx1;
ALTER INDEX public.event_rows_copies ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_idx2;
ALTER INDEX public.event_rows_stream ATTACH PARTITION public.event_rows_1892160000000_stream_created_at_id_idx;
ALTER INDEX public.event_rows_passed_over ATTACH PARTITION public.event_rows_1892160000000_stream_published_at_idx;
ALTER INDEX public.event_rows_too_old ATTACH PARTITION public.event_rows_1892160000000_too_old_scope_created_at_id_idx;
