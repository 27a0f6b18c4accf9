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
	replay_id text
);
CREATE TYPE public.event_fact_5 AS (
	period bigint,
	stream integer,
	scope text,
	id text,
	digest bigint,
	created_at bigint,
	published_at bigint,
	accepted_at bigint,
	stamp bigint,
	sequence bigint,
	input bigint,
	is_charge boolean,
	charge_code text,
	order_code text,
	endpoint_ids text,
	postback text,
	not_sent_reason text,
	charge_pointer text,
	body bytea,
	variant bigint
);
CREATE FUNCTION public.event_key(scope text, id text) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ((hashtextextended((id COLLATE "C"), (0)::bigint) & ('-16777216'::integer)::bigint) | (hashtextextended((scope COLLATE "C"), (0)::bigint) & (16777215)::bigint));
CREATE FUNCTION public.first_digest(variant bigint) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN (variant = 0) THEN ((- (1)::bigint) << 63) ELSE (variant & '-4294967296'::bigint) END;
CREATE FUNCTION public.last_digest(variant bigint) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN (variant = 0) THEN (~ ((- (1)::bigint) << 63)) ELSE (variant | '4294967295'::bigint) END;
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
    number integer NOT NULL,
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
    excerpt text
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
    number integer NOT NULL,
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
    excerpt text
);
CREATE TABLE public.attempt_rows_1892160000000 (
    period bigint NOT NULL,
    event_key bigint NOT NULL,
    digest bigint NOT NULL,
    created_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    next_attempt_at bigint,
    stream integer NOT NULL,
    number integer NOT NULL,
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
    excerpt text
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
    masked_headers text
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
    attempt_rows.number,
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
    attempt_rows.excerpt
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
            streams.masked_headers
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
    last_number integer NOT NULL,
    status_code integer,
    succeeded boolean NOT NULL,
    packed_code bytea NOT NULL,
    packed_last_attempt_id bytea NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    last_replay_id text COLLATE pg_catalog."C",
    postback_url text COLLATE pg_catalog."C",
    error text,
    indexed_scope text COLLATE pg_catalog."C",
    indexed_endpoint_id text COLLATE pg_catalog."C"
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
    last_number integer NOT NULL,
    status_code integer,
    succeeded boolean NOT NULL,
    packed_code bytea NOT NULL,
    packed_last_attempt_id bytea NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    last_replay_id text COLLATE pg_catalog."C",
    postback_url text COLLATE pg_catalog."C",
    error text,
    indexed_scope text COLLATE pg_catalog."C",
    indexed_endpoint_id text COLLATE pg_catalog."C"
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
    last_number integer NOT NULL,
    status_code integer,
    succeeded boolean NOT NULL,
    packed_code bytea NOT NULL,
    packed_last_attempt_id bytea NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    last_replay_id text COLLATE pg_catalog."C",
    postback_url text COLLATE pg_catalog."C",
    error text,
    indexed_scope text COLLATE pg_catalog."C",
    indexed_endpoint_id text COLLATE pg_catalog."C"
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
    delivery_rows.last_number,
    (public.unpacked('att_'::text, delivery_rows.packed_last_attempt_id) COLLATE "C") AS last_attempt_id,
    delivery_rows.last_replay_id,
    delivery_rows.succeeded,
    delivery_rows.status_code,
    delivery_rows.error,
    delivery_rows.postback_url,
    COALESCE(delivery_rows.postback_url, shared.url) AS url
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
            streams.masked_headers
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
    variant bigint DEFAULT 0 NOT NULL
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
    variant bigint DEFAULT NULL NOT NULL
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
    variant bigint DEFAULT NULL NOT NULL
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
    event_rows.variant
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
ALTER TABLE public.streams ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.streams_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
INSERT INTO public.activity VALUES (1798621200000, 1, 0, 1, 9, 1798623995531, NULL, 'test:loja_moved', '', NULL);
INSERT INTO public.activity VALUES (1798621200000, 2, 0, 2, 17, 1798623996599, NULL, 'test:loja_late', '', NULL);
INSERT INTO public.activity VALUES (1798621200000, 1, 1, 1, 5, 1798624002640, 1798623998203, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798621200000, 2, 0, 2, 6, 1798624003014, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798621200000, 4, 2, 6, 18, 1798624002640, 1798624004125, 'test:loja_7', 'we_663d6c8521398253259c68aae', 'http_error');
INSERT INTO public.arrivals VALUES (0, 1798623995470, 0, -3717496986922713598, 0, 'test:loja_moved', 'evt_moved');
INSERT INTO public.arrivals VALUES (2, 1798623995849, 1, -8542456213311161624, 0, 'test:loja_filtered', 'evt_filtered');
INSERT INTO public.arrivals VALUES (3, 1798623995999, 2, 8975521488089002990, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (4, 1798623996034, 3, 3380136511425105248, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (7, 1798623996502, 2, 8975521488089002990, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (8, 1798623996502, 3, 3380136511425105248, 0, 'test:loja_late', 'evt_shared');
INSERT INTO public.arrivals VALUES (11, 1798623998192, 7, -5527778333929448015, 0, 'test:loja_7', 'evt_resent');
INSERT INTO public.arrivals VALUES (14, 1798623998244, 8, -7770723859511585639, 0, 'test:loja_7', 'evt_26c5f43af73efba62b1bd1e8');
INSERT INTO public.arrivals VALUES (16, 1798623998396, 10, 3606772425415505350, 0, 'test:loja_7', 'evt_replayed');
INSERT INTO public.arrivals VALUES (35, 1798624002622, 11, 5163642511103480454, 0, 'test:loja_7', 'evt_postback');
INSERT INTO public.arrivals VALUES (38, 1798624002949, 12, -4198896208362142794, 0, 'test:loja_stopped', 'evt_cancelled');
INSERT INTO public.arrivals VALUES (39, 1798624002980, 13, 7039203810110394296, 0, 'test:loja_stopped', 'evt_erased');
INSERT INTO public.arrivals VALUES (46, 1798624004112, 14, -8681358288080766804, 0, 'test:loja_7', 'evt_waiting');
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -2486603551824744378, -3717496986922713598, 1798623995531, 1798623995470, NULL, 2, 1, 200, 9, true, '\x1663d6c856b2967f2cf228c06b', '\x2074810861aa48570c5a035196', 'evt_moved', NULL, 'http://127.0.0.1:37923', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 8975521488089002990, 1798623996598, 1798623996502, NULL, 7, 1, 200, 6, true, '\x1663d6c866f40bd176497a214b', '\x2044ed91c9deee861ef41e3286', 'evt_shared', NULL, 'http://127.0.0.1:37923', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 3380136511425105248, 1798623996599, 1798623996502, NULL, 6, 1, 200, 11, true, '\x1663d6c86707f94a4bf0e53c65', '\x205b9d5af6db205bdaab3c07e6', 'evt_shared', NULL, 'http://127.0.0.1:37923', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, -5527778333929448015, 1798623998203, 1798623998192, NULL, 10, 1, NULL, NULL, false, '\x1663d6c87f557c86d74e13c728', '\x205c057e4838e0a8226f25a5f7', 'evt_resent', NULL, 'http://a..b/', '', 'invalid_url', 'The URL''s host is neither a valid name nor a valid address.', NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8528326788977217583, -6854306514176795037, 1798624001543, 1798624001502, NULL, 15, 1, 200, 5, true, '\x1663d6c8b1aef4b9fde1d07330', '\x207a667bdee4b4f14abe0360d9', 'evt_663d6c8b1ae6cd45fa96643a8', 'ping', NULL, NULL, NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, -5527778333929448015, 1798624001769, 1798623998192, NULL, 16, 2, 200, 4, true, '\x1663d6c8b59ce34f1020eb6c1e', '\x207a3dd2686ce88f3888d8b238', 'evt_resent', 'manual', NULL, NULL, NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, -5527778333929448015, 1798623998203, 1798623998192, 1798623999207, 11, 1, 500, 1, true, '\x1663d6c87f61f308fcad2ab834', '\x207a3dd2686ce88f3888d8b238', 'evt_resent', NULL, NULL, NULL, 'http_error', 'The receiver answered 500.', 'não deu');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772425415505350, 1798624002264, 1798623998396, NULL, 17, 2, 200, 3, true, '\x1663d6c8bd2276c4453b87510a', '\x207f8dbeb9ead7179054c4367a', 'evt_replayed', 'manual', NULL, NULL, NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772425415505350, 1798623998400, 1798623998396, NULL, 12, 1, NULL, NULL, true, '\x1663d6c88258ba0e78478ce864', '\x207f8dbeb9ead7179054c4367a', 'evt_replayed', NULL, NULL, NULL, 'endpoint_disabled', 'The endpoint is disabled, so nothing was sent.', NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 5163642511103480454, 1798624002640, 1798624002622, NULL, 16, 1, 200, 3, true, '\x1663d6c8c319430343c8394384', '\x201011540195681de50d977044', 'evt_postback', NULL, NULL, NULL, NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 5163642511103480454, 1798624002640, 1798624002622, NULL, 18, 1, 200, 5, true, '\x1663d6c8c321a9068943aa9540', '\x209b1dc9fdce68f3a3c44b7803', 'evt_postback', NULL, 'http://127.0.0.1:37923/pix', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, -4198896208362142794, 1798624002980, 1798624002949, NULL, 20, 1, 200, 3, true, '\x1663d6c8c845f9349eefaab54b', '\x20a05bbdf7db378590357292cf', 'evt_cancelled', NULL, 'http://127.0.0.1:37923/pix', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, 7039203810110394296, 1798624003014, 1798624002980, NULL, 20, 1, 200, 3, true, '\x1663d6c8c8cbd7ddc87f588666', '\x204a19b8108143a277f4ba0f02', 'evt_erased', NULL, 'http://127.0.0.1:37923', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, -8681358288080766804, 1798624004125, 1798624004112, 1798624005129, 11, 1, 503, 2, false, '\x1663d6c8d9bd4359a4a6ad47e3', '\x209410c17600d35eb39a9fc6c2', 'evt_waiting', NULL, NULL, NULL, 'http_error', 'The receiver answered 503.', '');
INSERT INTO public.audit VALUES (1798623995070, 'aud_663d6c84f8915460dd2cf77ec', 'admin', NULL, 'account.create', 'loja_7', NULL, 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798623995070, 'aud_663d6c84f892fa886a1513c3a', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663d6c84f82e08f8ea6c1f959', NULL);
INSERT INTO public.audit VALUES (1798623995070, 'aud_663d6c84f8936023440f9a389', 'admin', NULL, 'key.create', 'loja_7', 'test', 'key_663d6c84f82ee358ad2b33794', NULL);
INSERT INTO public.audit VALUES (1798623995098, 'aud_663d6c84ff75f52bbb63bf4a0', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663d6c84fe654aedb94a57f18', NULL);
INSERT INTO public.audit VALUES (1798623995120, 'aud_663d6c8504ca6f0394255ef40', 'admin', NULL, 'key.revoke', 'loja_7', 'live', 'key_663d6c84fe654aedb94a57f18', NULL);
INSERT INTO public.audit VALUES (1798623995140, 'aud_663d6c8509b16cd3a91b22274', 'admin', NULL, 'portal_link.create', 'loja_7', 'live', 'link_663d6c8509afe443250a47b69', NULL);
INSERT INTO public.audit VALUES (1798623995171, 'aud_663d6c85112a5a3e7e42c3453', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663d6c8510dfea5ca03cd8c0f', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798623995182, 'aud_663d6c8513e5ee53c7ab651df', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663d6c8513b2f998b9d928ac6', 'Ana (monitor)');
INSERT INTO public.audit VALUES (1798623995194, 'aud_663d6c8516d3928c6e08ff221', 'admin', NULL, 'token.revoke', NULL, NULL, 'tok_663d6c8510dfea5ca03cd8c0f', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798623995203, 'aud_663d6c8519010aad1bbdcb519', 'key_663d6c84f82ee358ad2b33794', 'key_663d6c84f82ee358ad2b33794', 'postback_secret.rotate', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798623995211, 'aud_663d6c851b06bdb737cab5753', 'key_663d6c84f82ee358ad2b33794', 'key_663d6c84f82ee358ad2b33794', 'endpoint.create', 'loja_7', 'test', 'we_663d6c851aca1e8c73ffd37c1', NULL);
INSERT INTO public.audit VALUES (1798623995223, 'aud_663d6c851dc549635288ae877', 'key_663d6c84f82ee358ad2b33794', 'key_663d6c84f82ee358ad2b33794', 'endpoint.delete', 'loja_7', 'test', 'we_663d6c851aca1e8c73ffd37c1', NULL);
INSERT INTO public.audit VALUES (1798623995241, 'aud_663d6c85224b7b7e3718d84ab', 'key_663d6c84f82ee358ad2b33794', 'key_663d6c84f82ee358ad2b33794', 'endpoint.create', 'loja_7', 'test', 'we_663d6c8521398253259c68aae', NULL);
INSERT INTO public.audit VALUES (1798623995264, 'aud_663d6c8527f26634078c331eb', 'key_663d6c84f82ee358ad2b33794', 'key_663d6c84f82ee358ad2b33794', 'endpoint.rotate_secret', 'loja_7', 'test', 'we_663d6c8521398253259c68aae', NULL);
INSERT INTO public.audit VALUES (1798623995281, 'aud_663d6c852c210f2ea0c5efee1', 'admin', NULL, 'format.create', NULL, NULL, 'own', NULL);
INSERT INTO public.audit VALUES (1798623995322, 'aud_663d6c85362527293f2e5b8a2', 'admin', NULL, 'account.create', 'loja_moved', NULL, 'loja_moved', NULL);
INSERT INTO public.audit VALUES (1798623995322, 'aud_663d6c85362695732caff6a92', 'admin', NULL, 'key.create', 'loja_moved', 'live', 'key_663d6c8534e9a889f23f1e9a6', NULL);
INSERT INTO public.audit VALUES (1798623995322, 'aud_663d6c853626f3b3eb02faf40', 'admin', NULL, 'key.create', 'loja_moved', 'test', 'key_663d6c8534eb03579b4cea41c', NULL);
INSERT INTO public.audit VALUES (1798623995400, 'aud_663d6c8548fd66b32c0a9d1c0', 'key_663d6c8534eb03579b4cea41c', 'key_663d6c8534eb03579b4cea41c', 'endpoint.create', 'loja_moved', 'test', 'we_663d6c854499536a311cc5a64', NULL);
INSERT INTO public.audit VALUES (1798623995773, 'aud_663d6c85a4357c132c8188d83', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.paid', NULL);
INSERT INTO public.audit VALUES (1798623995784, 'aud_663d6c85a6f1247146a7a89f7', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798623995790, 'aud_663d6c85a85a1ab7601eefbe4', 'admin', NULL, 'event_type.delete', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798623995799, 'aud_663d6c85aa7459a203e29fad4', 'admin', NULL, 'account.create', 'loja_filtered', NULL, 'loja_filtered', NULL);
INSERT INTO public.audit VALUES (1798623995799, 'aud_663d6c85aa7571a95fedd030f', 'admin', NULL, 'key.create', 'loja_filtered', 'live', 'key_663d6c85aa4266f03934a7a0e', NULL);
INSERT INTO public.audit VALUES (1798623995799, 'aud_663d6c85aa75d67c2ca30ed61', 'admin', NULL, 'key.create', 'loja_filtered', 'test', 'key_663d6c85aa431eb3cd97bc6ff', NULL);
INSERT INTO public.audit VALUES (1798623995822, 'aud_663d6c85b003011e6f8de3b20', 'key_663d6c85aa431eb3cd97bc6ff', 'key_663d6c85aa431eb3cd97bc6ff', 'endpoint.create', 'loja_filtered', 'test', 'we_663d6c85ac1f46ad3f9a85d4d', NULL);
INSERT INTO public.audit VALUES (1798623995957, 'aud_663d6c85d1194d41b7b3a6ae3', 'admin', NULL, 'account.create', 'loja_late', NULL, 'loja_late', NULL);
INSERT INTO public.audit VALUES (1798623995957, 'aud_663d6c85d11abb6e4208bde5e', 'admin', NULL, 'key.create', 'loja_late', 'live', 'key_663d6c85d0893cc6828821f2b', NULL);
INSERT INTO public.audit VALUES (1798623995957, 'aud_663d6c85d11b222d4bda188e6', 'admin', NULL, 'key.create', 'loja_late', 'test', 'key_663d6c85d08c2c88d1fa58513', NULL);
INSERT INTO public.audit VALUES (1798623996228, 'aud_663d6c8613508f32d949c37f7', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'deliver_from');
INSERT INTO public.audit VALUES (1798623996228, 'aud_663d6c861351cea224e1f0189', 'admin', NULL, 'account.update', 'loja_late', NULL, 'loja_late', 'send_missed');
INSERT INTO public.audit VALUES (1798623998385, 'aud_663d6c8821d2d7d8c66ae4777', 'key_663d6c84f82ee358ad2b33794', 'key_663d6c84f82ee358ad2b33794', 'endpoint.update', 'loja_7', 'test', 'we_663d6c8521398253259c68aae', 'enabled');
INSERT INTO public.audit VALUES (1798623998521, 'aud_663d6c884325573f83236e661', 'key_663d6c84f82ee358ad2b33794', 'key_663d6c84f82ee358ad2b33794', 'endpoint.update', 'loja_7', 'test', 'we_663d6c8521398253259c68aae', 'enabled');
INSERT INTO public.audit VALUES (1798623998722, 'aud_663d6c88740cd9085ac0c5d22', 'key_663d6c84f82ee358ad2b33794', 'key_663d6c84f82ee358ad2b33794', 'replay.create', 'loja_7', 'test', 'rpl_663d6c886e41e933930d49046', NULL);
INSERT INTO public.audit VALUES (1798623999166, 'aud_663d6c88e065835127cdb0b0c', 'key_663d6c84f82ee358ad2b33794', 'key_663d6c84f82ee358ad2b33794', 'replay.cancel', 'loja_7', 'test', 'rpl_663d6c886e41e933930d49046', NULL);
INSERT INTO public.audit VALUES (1798624001503, 'aud_663d6c8b1b17d011b49102ff6', 'key_663d6c84f82ee358ad2b33794', 'key_663d6c84f82ee358ad2b33794', 'endpoint.ping', 'loja_7', 'test', 'we_663d6c8521398253259c68aae', 'att_663d6c8b1aef4b9fde1d07330');
INSERT INTO public.audit VALUES (1798624001760, 'aud_663d6c8b59d07bf8f7040a0c4', 'key_663d6c84f82ee358ad2b33794', 'key_663d6c84f82ee358ad2b33794', 'delivery.resend', 'loja_7', 'test', 'hook_7a3dd2686ce88f3888d8b238', 'att_663d6c8b59ce34f1020eb6c1e');
INSERT INTO public.audit VALUES (1798624001957, 'aud_663d6c8b89ff57f19b2c88eea', 'key_663d6c84f82ee358ad2b33794', 'key_663d6c84f82ee358ad2b33794', 'replay.create', 'loja_7', 'test', 'rpl_663d6c8b8849b05508d95b95f', NULL);
INSERT INTO public.audit VALUES (1798624002890, 'aud_663d6c8c6dccf23f922ebba6b', 'admin', NULL, 'account.create', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798624002890, 'aud_663d6c8c6dce3ee8787500cc0', 'admin', NULL, 'key.create', 'loja_stopped', 'live', 'key_663d6c8c6d258173a0bd16c40', NULL);
INSERT INTO public.audit VALUES (1798624002890, 'aud_663d6c8c6dceae9385b655a39', 'admin', NULL, 'key.create', 'loja_stopped', 'test', 'key_663d6c8c6d26480a272e8bb2b', NULL);
INSERT INTO public.audit VALUES (1798624002911, 'aud_663d6c8c72d29fe8a733d3e4d', 'admin', NULL, 'account.create', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798624002911, 'aud_663d6c8c72d41695e52284146', 'admin', NULL, 'key.create', 'loja_closed', 'live', 'key_663d6c8c7150122f155e868af', NULL);
INSERT INTO public.audit VALUES (1798624002911, 'aud_663d6c8c72d47724874108ffe', 'admin', NULL, 'key.create', 'loja_closed', 'test', 'key_663d6c8c7152361ba25bebf61', NULL);
INSERT INTO public.audit VALUES (1798624003162, 'aud_663d6c8cb0119b73aa9a559cb', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663d6c8cb00db17e41e0a2368', NULL);
INSERT INTO public.audit VALUES (1798624003184, 'aud_663d6c8cb5833aeeeb70ca5bc', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663d6c8cb21d7571199737fb3', NULL);
INSERT INTO public.audit VALUES (1798624003192, 'aud_663d6c8cb771ca184599734b7', 'admin', NULL, 'erasure.create', 'loja_stopped', 'test', 'era_663d6c8cb76d83cefeec4af38', NULL);
INSERT INTO public.audit VALUES (1798624003250, 'aud_663d6c8cc58125bc8ae69861a', 'admin', NULL, 'replay.create', 'loja_stopped', 'live', 'rpl_663d6c8cc05f576a096bad837', NULL);
INSERT INTO public.audit VALUES (1798624003788, 'aud_663d6c8d490bf4799a7fe1db2', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663d6c8d49091fd0658b678d2', NULL);
INSERT INTO public.audit VALUES (1798624003797, 'aud_663d6c8d4b011651548e61bfb', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663d6c8d4afefc7c4b7237f31', NULL);
INSERT INTO public.audit VALUES (1798624003802, 'aud_663d6c8d4c55f68f6edf751c9', 'admin', NULL, 'pause.end', 'loja_stopped', NULL, 'pau_663d6c8d49091fd0658b678d2', NULL);
INSERT INTO public.audit VALUES (1798624003813, 'aud_663d6c8d4f1112d7ac7da38b0', 'admin', NULL, 'account.suspend', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798624003813, 'aud_663d6c8d4f12a515187587b6f', 'admin', NULL, 'account.update', 'loja_stopped', NULL, 'loja_stopped', 'name');
INSERT INTO public.audit VALUES (1798624003822, 'aud_663d6c8d51269b9a98361bb72', 'admin', NULL, 'account.close', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798624004111, 'aud_663d6c8d97d79552633c1f66a', 'key_663d6c84f82e08f8ea6c1f959', 'key_663d6c84f82e08f8ea6c1f959', 'endpoint.create', 'loja_7', 'live', 'we_663d6c8d9760dbdf728c86985', NULL);
INSERT INTO public.audit VALUES (1798624007229, 'aud_663d6c909120dc2b1b6443949', 'key_663d6c84f82ee358ad2b33794', 'key_663d6c84f82ee358ad2b33794', 'postback_secret.read', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.conflicts VALUES (1798623996034, 3380136509747055962, 'test:loja_late', 'evt_shared', 'shared_id', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.conflicts VALUES (1798623996048, 3380136509747055962, 'test:loja_late', 'evt_shared', 'other_data', 'charge.paid', 'ch_1', NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, -3717496986922713598, 1798623995436, 1798623995436, 1798623995470, 1798623995531, NULL, 1798623995531, NULL, 2, 1, 1, 200, true, '\x2074810861aa48570c5a035196', '\x1663d6c856b2967f2cf228c06b', 'evt_moved', NULL, 'http://127.0.0.1:37923', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, 8975521488089002990, 1798623995982, 1798623995982, 1798623996502, 1798623996598, NULL, 1798623996598, NULL, 7, 1, 1, 200, true, '\x2044ed91c9deee861ef41e3286', '\x1663d6c866f40bd176497a214b', 'evt_shared', NULL, 'http://127.0.0.1:37923', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1798848000000 VALUES (1798848000000, 3380136511425105248, 1798623995994, 1798623995994, 1798623996502, 1798623996599, NULL, 1798623996599, NULL, 6, 1, 1, 200, true, '\x205b9d5af6db205bdaab3c07e6', '\x1663d6c86707f94a4bf0e53c65', 'evt_shared', NULL, 'http://127.0.0.1:37923', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -5527778333929448015, 1798623998173, 1798623998173, 1798623998192, 1798623998203, NULL, 1798623998203, NULL, 10, 1, 1, NULL, false, '\x205c057e4838e0a8226f25a5f7', '\x1663d6c87f557c86d74e13c728', 'evt_resent', NULL, 'http://a..b/', 'invalid_url', 'test:loja_7', '');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -6854306514176795037, 1798624001502, 1798624001502, 1798624001502, 1798624001543, NULL, NULL, NULL, 15, 1, 1, 200, true, '\x207a667bdee4b4f14abe0360d9', '\x1663d6c8b1aef4b9fde1d07330', 'evt_663d6c8b1ae6cd45fa96643a8', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -5527778333929448015, 1798623998173, 1798623998173, 1798623998192, 1798624001769, 1798623998203, NULL, 1798623999207, 16, 2, 2, 200, true, '\x207a3dd2686ce88f3888d8b238', '\x1663d6c8b59ce34f1020eb6c1e', 'evt_resent', NULL, NULL, NULL, 'test:loja_7', 'we_663d6c8521398253259c68aae');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3606772425415505350, 1798623998392, 1798623998392, 1798623998396, 1798624002264, NULL, 1798623998400, NULL, 17, 2, 2, 200, true, '\x207f8dbeb9ead7179054c4367a', '\x1663d6c8bd2276c4453b87510a', 'evt_replayed', 'rpl_663d6c8b8849b05508d95b95f', NULL, NULL, 'test:loja_7', 'we_663d6c8521398253259c68aae');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 5163642511103480454, 1798624002597, 1798624002597, 1798624002622, 1798624002640, NULL, 1798624002640, NULL, 16, 1, 1, 200, true, '\x201011540195681de50d977044', '\x1663d6c8c319430343c8394384', 'evt_postback', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 5163642511103480454, 1798624002597, 1798624002597, 1798624002622, 1798624002640, NULL, 1798624002640, NULL, 18, 1, 1, 200, true, '\x209b1dc9fdce68f3a3c44b7803', '\x1663d6c8c321a9068943aa9540', 'evt_postback', NULL, 'http://127.0.0.1:37923/pix', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -4198896208362142794, 1798624002933, 1798624002933, 1798624002949, 1798624002980, NULL, 1798624002980, NULL, 20, 1, 1, 200, true, '\x20a05bbdf7db378590357292cf', '\x1663d6c8c845f9349eefaab54b', 'evt_cancelled', NULL, 'http://127.0.0.1:37923/pix', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 7039203810110394296, 1798624002945, 1798624002945, 1798624002980, 1798624003014, NULL, 1798624003014, NULL, 20, 1, 1, 200, true, '\x204a19b8108143a277f4ba0f02', '\x1663d6c8c8cbd7ddc87f588666', 'evt_erased', NULL, 'http://127.0.0.1:37923', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -8681358288080766804, 1798624004105, 1798624004105, 1798624004112, 1798624004125, 1798624004125, NULL, 1798624005129, 11, 1, 1, 503, false, '\x209410c17600d35eb39a9fc6c2', '\x1663d6c8d9bd4359a4a6ad47e3', 'evt_waiting', NULL, NULL, 'http_error', 'test:loja_7', 'we_663d6c8521398253259c68aae');
INSERT INTO public.erasures VALUES (1, 'era_663d6c8cb76d83cefeec4af38');
INSERT INTO public.erasures VALUES (1, 'era_0df657a98ad5e972f2fd1b7c');
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -2486603551824744378, -3717496986922713598, 1798623995436, 1798623995436, 1798623995470, 11, 0, 3778848575, 1, true, false, false, 'evt_moved', 'ch_ada200420d2f', NULL, '', '{"shown":"http://127.0.0.1:37923"}', NULL, NULL, NULL, '\x28b52ffd20bd8d0400f2891f1e6025d30648fd2ebdec1fd91929899c19a2a3207d570c558d40694892000755556192142bdf8ef41afdfaca47526b475fec006db11d884d5795c57d2d2aafad7b7602621c84c048e4c80407680cad189086edf95665b9952177f68eb8f735675f461f8203205ddcf3fc0cf4d9dbe1762c5078675f9e5ea3f4c4cf2f732a0500db317c60e3da190a0ac285d71c03', -3717496986858603038);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -1219045598779943532, -8542456213311161624, 1798623995832, 1798623995832, 1798623995849, 13, 1, 3778848575, 3, true, false, false, 'evt_filtered', 'ch_5104a1be1d6d', NULL, '', NULL, 'filtered', NULL, NULL, '\x28b52ffd20c0a5040062ca201e50656c0e0825b356188f9b692ddaf5ce23aa1a09117713f9074e2333637ad7753945792cdf50153d7a7696a7aad6a6ceda37d9c7ccd3c33d6469e219b3f2daba6f1f402350204626472a4ee00c023e22810e3edfba2cb7f214dfde14f7f3bcd1f3f675542ab83069139f6729a0dfde1077640313bd7d79e23e3884a501f8f9756e050400db31dc60e3b033d461af9907', -8542456214270042714);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, 7167436866465954010, 2397896488859751551, 1798623996029, 1798623996029, 1798623996061, 14, 5, 3778848575, 5, true, false, false, 'evt_1db7c4f08ba0a818eeefcd02', 'ch_f6d7d828bf8f', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20d0fd0400628b231f5087c40d487190c4d407b0082611925b7422337321d71a2409520dabaa1a54cbb22063c8e47be148147a7393571cadaddc9cbff5da4a6b0fab1e827037e691d7d6fd79004b48508554866408808541420395303ddf8a2cb772c3fdbc15eee77913c5cf37a10c020b3414e19e674641ffbc17dc8e075af2f384eb1e332fb414b52d7c0677688b9026e0e737f1470400db31dc62e3b033d4e1ba941e', 2397896489081801688);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 8975521488089002990, 1798623995982, 1798623995982, 1798623996502, 15, 2, 3778848575, 4, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:37923"}', NULL, NULL, NULL, '\x28b52ffd20a1ed030012881a1c608975a08c2aeca0d6f488941047af286288c914d8a41d289241205673ce85f4dd2422b347e9ab4177841efdf6bea70f58603900882a892e4aa010832d43618a5ddfdb9ede0ef7f5fc22d3cbd21d5c900bddf58c58f4d3bbe1767c20c4a73f960b9dd60abefe19fe040500071b026a28e5ce5431d586294c3c', 8975521490587867628);
INSERT INTO public.event_rows_1798848000000 VALUES (1798848000000, -9103955458842036006, 3380136511425105248, 1798623995994, 1798623995994, 1798623996502, 15, 3, 3778848575, 5, true, false, false, 'evt_shared', 'ch_1', NULL, '', '{"shown":"http://127.0.0.1:37923"}', NULL, NULL, NULL, '\x28b52ffd209ef50300a2081c1d6035d31844a92145f8371dbbdc4d0e4404018bfa14fc6d32495410dc0ad7751d0cdfe82041396b1f8de366ccc273f3dd1e280c5304125c14640c819110c8412c88818c6f364f379572b7b7d21dd72741b7df9353a1052a1d37ae53c0dede48d7a98120dd7e4aa553350ba0e3efd90a0300041b829da18c794d3c', 3380136509747055962);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, -5527778333929448015, 1798623998173, 1798623998173, 1798623998192, 15, 7, 3778848575, 8, true, false, false, 'evt_resent', 'ch_679873524683', 'or_5', 'we_663d6c8521398253259c68aae', '{"shown":"http://a..b/","flaw":"The URL''s host is neither a valid name nor a valid address"}', NULL, NULL, NULL, '\x28b52ffd20be9d0400e209201f60a5aa0348e930f9364a8ba38510c244201d06201aa282cbe2342219046205d33431080ba5ef267298bdbad2cfa8b7e7d5ba439ed104ee40e0f112255e2949bfbdf2eb04771404e2f4190ad980b9a115c36bac5ddf9b48ee65287ebd27f7f52c1de6eb72d98760006895783d3f03dd91030aced7bbe1c950d2027cbd5c2e050500db319c60e3a43394a339d6bce618', -5527778334842544683);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -6402328297139556399, -7770723859511585639, 1798623998233, 1798623998233, 1798623998244, 15, 8, 3778848575, 9, false, false, false, 'evt_26c5f43af73efba62b1bd1e8', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd608400850800f6d239204067aa0e73cc184163a3a6beab0909f1e3ef18b62f196594010dae90310cc38030002f0030003ce3a1f2d4383c8b02a58cc2058767e8d057ef875b328142affef898caa12cb7cac22c5996214b936ec59ef8f0b33922b2c502a58c3c0201bfbdf3ea028cade231e810086004186cb08e815bc63a7c6f9cdccb555ebd23eec3f3a486abcf0d03751919718d3db1fa5b89640723c9744f26ad2dc9936e32e762f7c6860cdcbd574f96b66d2d6eadb7063ff6104e9a118944e24e95e26c9c9d9ee6f095d6ca31927a3bba3ae0238252144b2040a89b39bc53a52bc7919e8642f3e1abcf66a182030d00580760b4f159983d64cdc735797786b5be614e07d868e3e0b45b96184e8c4345ae4b9501', -7770723856015209502);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -1846508393971273775, 4607317941138524193, 1798623998379, 1798623998379, 1798623998384, 15, 9, 3778848575, 8, true, false, false, 'evt_silent', 'ch_dbf562591b4b', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20bea50400e249201f60b5ce0148e930355d7b6488316477611026490cb2d2ffdffbef664a1405715555b5f78ca5ef67829cfdfad2cfa9b7e7173b44a0f112a724062817267e2d4abfbdf2ec8527388ac1a10aa2af11da413883505c73d7f72e927b598a67efc97d3d4bc839bb6c362af8202d13afe768a03b320084cede0f0734736901be5e36a7020500db319c60e3a43394a339d6bce618', 4607317941821982737);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 3606772425415505350, 1798623998392, 1798623998392, 1798623998396, 16, 10, 3778848575, 13, true, false, false, 'evt_replayed', 'ch_9', NULL, 'we_663d6c8521398253259c68aae', NULL, NULL, NULL, NULL, '\x28b52ffd20a72d040032c91d1e60b5ce01b04148d6fb1b4d98d65c421884491243c843b1979f4c1208c2e155551d463b567a9de869d48b595998e7b5a8b4ae4233139c8218022493402a6dd090c21d45e29a737a75815f7d7c66de80afd3874f039dc8f068fc1095794e1f9ad6cceb5cbad3fb9e283c66869f14007a5c56bad310612a03000a1ba2d75070dba5a0', 3606772428138108247);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -8528326788977217583, -6854306514176795037, 1798624001502, 1798624001502, 1798624001502, 17, 0, 0, 14, false, false, false, 'evt_663d6c8b1ae6cd45fa96643a8', NULL, NULL, 'we_663d6c8521398253259c68aae', NULL, NULL, NULL, NULL, '\x28b52ffd20e37d0500828c2721504bab031685454633f36c5e9c34422abe99e1ee421eb496d20819a23a99990935cff37ca54b2c55473ad29148056018866e5c04429bee82eb0f160a47e7dda43dc772b14cdc52c99841e9b8300d8c7cc7d16f2f3cba40267628441ba22e05a47548756899f2fa5e05722f2fded13b81fb7a860cc2d109e2d25ccf4d431fbd23f763030573f46417d29adb0186c0d7789522790daed6945ee0ebe17227040017238cb1eb1118ea945d4a0f', -6854306514983141663);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 5163642511103480454, 1798624002597, 1798624002597, 1798624002622, 17, 11, 3778848575, 8, true, false, false, 'evt_postback', 'ch_9d57dcb8d94d', NULL, 'we_663d6c8521398253259c68aae', '{"shown":"http://127.0.0.1:37923/pix"}', NULL, NULL, NULL, '\x28b52ffd20c0ad0400620a211f60479d034171b47c9e57ed75176d02200c410764faff674dbf9b295114c401d33431e70a95ef47828e5e5de5a3d4daf16a7d0db700cbdbe458a730ef4a15f2daba5f1748dc41342311231d0b6084a11503d2587bbe55596ee5e87dbd23f7f3bcd0f9fa360a113c1029f39e67e8a0bfde0ff76382057ebde0e9d211424a1bf0f3dbbc100400db31dc60e3b033d461af9907', 5163642512785122542);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, 7039203810110394296, 1798624002945, 1798624002945, 1798624002980, 19, 13, 3778848575, 19, true, false, true, 'evt_erased', 'ch_adf1535791a9', 'evt_erased', '', '{"shown":"http://127.0.0.1:37923"}', NULL, NULL, NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d33305430393a34363a34322e3934355a222c2264617461223a7b7d7d', 7039203808892035265);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, -4198896208362142794, 1798624002933, 1798624002933, 1798624002949, 19, 12, 3778848575, 19, true, true, false, 'evt_cancelled', 'ch_16d228887aac', 'evt_cancelled', '', '{"shown":"http://127.0.0.1:37923/pix"}', NULL, NULL, NULL, '\x28b52ffd20c1950400724a201c60c7e6a83aaa16416ca35592d49c310439252a8a25fab39106c3601cd77539080d966fa88a1e3d3bcb53556b5367edab0a5014e5bd98180bb367ccca6b6b7cbbe03860f1904c90842ee00ee21944f2dc7bbe7589dccad3bebd29eee73946cfdb63a352c18449997d9ea543bfbd21eee5c2207a7b64c7e185749736f0f3b1b9150400db31fc60e3b033d489af9907', -4198896207598874992);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, -8681358288080766804, 1798624004105, 1798624004105, 1798624004112, 21, 14, 3778848575, 8, true, false, false, 'evt_waiting', 'ch_dbed453ab2ed', NULL, 'we_663d6c8521398253259c68aae', NULL, NULL, NULL, NULL, '\x28b52ffd20bf9d0400528a201e60259b03c8280f6b83f7185f89766d32444781f48fc5ae311b69300cc601555535042156be9de969f4eb2b2f4dad2d7db12f3b450be32d2b9b30f06b51796dddb30f8c460cefe5f112698256088e100ed7dcf3adc9722b47f0ec2d713fcffb3467dfa8d0c04ba40c7c9ea1813e7b3bdc900194e7ec8b133baa40d201fcfcc653010400db31bc60e3b033d459af8907', -8681358290116100432);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 7231219632332143973, -3571502683543640209, 1798624004127, 1798624004127, 1798624004134, 22, 15, 3778848575, 21, true, false, false, 'evt_held_1', 'ch_held', NULL, 'we_663d6c8d9760dbdf728c86985', NULL, NULL, NULL, NULL, '\x28b52ffd2094cd030002c81a1e70b5d50196b0e5fdbf26a12325420af25dd553702c195dfa58a6ff7fb80131c62f64c75c7b5134796ddd9f17042a1d6b25b27280082860a864200aa9e75bd9722b2fede7cc3cf83c6f92f8f93e550e3e2ceadaf3ac04f4cf1b80bb31c290fc3cb185ec5833fcfcbe37010300041b829da18c794d3c', -3571502683398383348);
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 912748562012241253, -3571502683624167032, 1798624004133, 1798624004133, 1798624004142, 22, 16, 3778848575, 21, true, false, false, 'evt_held_2', 'ch_held', NULL, 'we_663d6c8d9760dbdf728c86985', NULL, NULL, NULL, NULL, '\x28b52ffd2094bd030002481a1d6035d601485b01ff9f66acbe2284381015450cda90ac154e230600205c31c62f64c75c3b4134796ddd9f0f943a8cb51259194002a48a74144842e9f956b6dcca4bfb39330f3ecf9b1c7ebe4f15830b8bbaf63c2b01fdf306e06e6c20243f4f6c213bd60c3fbfef4d0300041b829da18c794d3c', -3571502683398383348);
INSERT INTO public.expiry VALUES (315360000000, -1354976007530);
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
INSERT INTO public.periods VALUES (1798848000000, false);
INSERT INTO public.periods VALUES (1892160000000, false);
INSERT INTO public.positions VALUES ('reenvio.controls', 0, 8);
INSERT INTO public.positions VALUES ('reenvio.history', 0, 50);
INSERT INTO public.positions VALUES ('reenvio.audit', 0, 56);
INSERT INTO public.replay_counts VALUES (1798624002264, 1, 0, 'rpl_663d6c8b8849b05508d95b95f', 0, NULL);
INSERT INTO public.replays VALUES (1798623998698, 3, 'rpl_663d6c886e41e933930d49046', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663d6c886e41e933930d49046","created_at":1798623998698,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":3}');
INSERT INTO public.replays VALUES (1798624001950, 3, 'rpl_663d6c8b8849b05508d95b95f', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663d6c8b8849b05508d95b95f","created_at":1798624001950,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}');
INSERT INTO public.replays VALUES (1798624003229, 3, 'rpl_663d6c8cc05f576a096bad837', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_663d6c8cc05f576a096bad837","created_at":1798624003229,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}');
INSERT INTO public.requests VALUES (1798623998396, true, 'att_663d6c88d60f93cbe4f5dd1d0', 'test:loja_7', 'hook_7f8dbeb9ead7179054c4367a', 'we_663d6c8521398253259c68aae', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798624001502, true, 'att_663d6c8b1aef4b9fde1d07330', 'test:loja_7', 'hook_7a667bdee4b4f14abe0360d9', 'we_663d6c8521398253259c68aae', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798623998192, true, 'att_663d6c8b59ce34f1020eb6c1e', 'test:loja_7', 'hook_7a3dd2686ce88f3888d8b238', 'we_663d6c8521398253259c68aae', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798623998396, true, 'att_663d6c8bd2276c4453b87510a', 'test:loja_7', 'hook_7f8dbeb9ead7179054c4367a', 'we_663d6c8521398253259c68aae', NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1798848000000, 1, '\x65019fc11f3011e5158992cd0c83d54e', 'test:loja_moved', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1798848000000, 2, '\xd6db8825c74e51d910efb88ec2ab4390', 'test:loja_moved', 'charge.paid', '', 'success', 'event', 'own', NULL, NULL, 'Reenvio/0.3.0.dev0', NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1798848000000, 3, '\x8c860fb17e75897537b067be7025114f', 'test:loja_filtered', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1798848000000, 4, '\x7e4e8d26e619b0fd86234a529790f734', 'test:loja_late', 'charge.created', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1798848000000, 5, '\x74de7b29d02c3b911cf7b7e5126e080d', 'test:loja_late', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1798848000000, 6, '\x197203d5455ef8ea67607d464f4b341c', 'test:loja_late', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1798848000000, 7, '\x6503bc0f18bd6919105b4853f2797887', 'test:loja_late', 'charge.created', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 8, '\x1c168172a95805670c85728cce55069e', 'test:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 9, '\x42715d2da96860bc28abe26bf724a55b', 'test:loja_7', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 10, '\xda076561df9d72013051f47f22499ae4', 'test:loja_7', 'charge.paid', '', 'dead', 'event', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 11, '\xdb00044513df6204bb057787848bab67', 'test:loja_7', 'charge.paid', 'we_663d6c8521398253259c68aae', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:37923', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token');
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 12, '\x3a79e8ea8ad32558f83f0e3859df6d88', 'test:loja_7', 'charge.refunded', 'we_663d6c8521398253259c68aae', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:37923', '127.0.0.1', NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 13, '\x3d76779b96e9a1ebb4900ae96ffa8a7c', 'test:loja_7', 'charge.refunded', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 14, '\x6b9a15267bb30529276e2a08a917f11e', 'test:loja_7', 'ping', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 15, '\x6fbdf25f58aec676f979047b296c5672', 'test:loja_7', 'ping', 'we_663d6c8521398253259c68aae', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:37923', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token');
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 16, '\x2c69df28ce97dde2b636d9611646d27e', 'test:loja_7', 'charge.paid', 'we_663d6c8521398253259c68aae', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:37923', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token');
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 17, '\x446e2fff45c03a4503a474f837d0d076', 'test:loja_7', 'charge.refunded', 'we_663d6c8521398253259c68aae', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:37923', '127.0.0.1', 'Reenvio/0.3.0.dev0', 'Authorization X-Token');
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 18, '\xa6ba6ff14daa8adc87dfcbfd0f245142', 'test:loja_7', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 19, '\xed02fca083bfd0a4e6893342b58ba380', 'test:loja_stopped', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 20, '\x2944c6f567eeee2947f78895b4a57799', 'test:loja_stopped', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.3.0.dev0', NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 21, '\x76deac94de2d96248faf37dba56f7ef6', 'live:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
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
CREATE INDEX attempt_rows_by_event ON ONLY public.attempt_rows USING btree (event_key, digest);
CREATE INDEX attempt_rows_1798848000000_event_key_digest_idx ON public.attempt_rows_1798848000000 USING btree (event_key, digest);
CREATE UNIQUE INDEX attempt_rows_id ON ONLY public.attempt_rows USING btree (packed_id, period);
ALTER TABLE ONLY public.attempt_rows REPLICA IDENTITY USING INDEX attempt_rows_id;
CREATE UNIQUE INDEX attempt_rows_1798848000000_packed_id_period_idx ON public.attempt_rows_1798848000000 USING btree (packed_id, period);
ALTER TABLE ONLY public.attempt_rows_1798848000000 REPLICA IDENTITY USING INDEX attempt_rows_1798848000000_packed_id_period_idx;
CREATE INDEX attempt_rows_stream ON ONLY public.attempt_rows USING btree (stream, resolved, created_at);
CREATE INDEX attempt_rows_1798848000000_stream_resolved_created_at_idx ON public.attempt_rows_1798848000000 USING btree (stream, resolved, created_at);
CREATE INDEX attempt_rows_1892160000000_event_key_digest_idx ON public.attempt_rows_1892160000000 USING btree (event_key, digest);
CREATE UNIQUE INDEX attempt_rows_1892160000000_packed_id_period_idx ON public.attempt_rows_1892160000000 USING btree (packed_id, period);
ALTER TABLE ONLY public.attempt_rows_1892160000000 REPLICA IDENTITY USING INDEX attempt_rows_1892160000000_packed_id_period_idx;
CREATE INDEX attempt_rows_1892160000000_stream_resolved_created_at_idx ON public.attempt_rows_1892160000000 USING btree (stream, resolved, created_at);
CREATE INDEX audit_by_account ON public.audit USING btree (account, created_at, id);
CREATE INDEX audit_by_actor ON public.audit USING btree (actor, created_at, id);
CREATE INDEX conflicts_by_age ON public.conflicts USING btree (noticed_at);
CREATE INDEX delivery_rows_by_postback ON ONLY public.delivery_rows USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_1798848000000_hashtextextended_stream_succeed_idx ON public.delivery_rows_1798848000000 USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_undelivered ON ONLY public.delivery_rows USING btree (indexed_scope, indexed_endpoint_id, event_at, packed_code, GREATEST(event_at, updated_at)) WHERE (NOT succeeded);
CREATE INDEX delivery_rows_1798848000000_indexed_scope_indexed_endpoint__idx ON public.delivery_rows_1798848000000 USING btree (indexed_scope, indexed_endpoint_id, event_at, packed_code, GREATEST(event_at, updated_at)) WHERE (NOT succeeded);
CREATE INDEX delivery_rows_updated_late ON ONLY public.delivery_rows USING btree (indexed_scope, length(((updated_at - created_at))::text), created_at, updated_at) WHERE ((updated_at - created_at) > 60000);
CREATE INDEX delivery_rows_1798848000000_indexed_scope_length_created_at_idx ON public.delivery_rows_1798848000000 USING btree (indexed_scope, length(((updated_at - created_at))::text), created_at, updated_at) WHERE ((updated_at - created_at) > 60000);
CREATE UNIQUE INDEX delivery_rows_code ON ONLY public.delivery_rows USING btree (packed_code, period);
ALTER TABLE ONLY public.delivery_rows REPLICA IDENTITY USING INDEX delivery_rows_code;
CREATE UNIQUE INDEX delivery_rows_1798848000000_packed_code_period_idx ON public.delivery_rows_1798848000000 USING btree (packed_code, period);
ALTER TABLE ONLY public.delivery_rows_1798848000000 REPLICA IDENTITY USING INDEX delivery_rows_1798848000000_packed_code_period_idx;
CREATE INDEX delivery_rows_stream ON ONLY public.delivery_rows USING btree (stream, succeeded, created_at);
CREATE INDEX delivery_rows_1798848000000_stream_succeeded_created_at_idx ON public.delivery_rows_1798848000000 USING btree (stream, succeeded, created_at);
CREATE INDEX delivery_rows_1892160000000_hashtextextended_stream_succeed_idx ON public.delivery_rows_1892160000000 USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_1892160000000_indexed_scope_indexed_endpoint__idx ON public.delivery_rows_1892160000000 USING btree (indexed_scope, indexed_endpoint_id, event_at, packed_code, GREATEST(event_at, updated_at)) WHERE (NOT succeeded);
CREATE INDEX delivery_rows_1892160000000_indexed_scope_length_created_at_idx ON public.delivery_rows_1892160000000 USING btree (indexed_scope, length(((updated_at - created_at))::text), created_at, updated_at) WHERE ((updated_at - created_at) > 60000);
CREATE UNIQUE INDEX delivery_rows_1892160000000_packed_code_period_idx ON public.delivery_rows_1892160000000 USING btree (packed_code, period);
ALTER TABLE ONLY public.delivery_rows_1892160000000 REPLICA IDENTITY USING INDEX delivery_rows_1892160000000_packed_code_period_idx;
CREATE INDEX delivery_rows_1892160000000_stream_succeeded_created_at_idx ON public.delivery_rows_1892160000000 USING btree (stream, succeeded, created_at);
CREATE INDEX dictionaries_by_age ON public.dictionaries USING btree (learned_at);
CREATE INDEX event_rows_by_age ON ONLY public.event_rows USING btree (accepted_at);
CREATE INDEX event_rows_1798848000000_accepted_at_idx ON public.event_rows_1798848000000 USING btree (accepted_at);
CREATE INDEX event_rows_cancelled ON ONLY public.event_rows USING btree (accepted_at) WHERE cancelled;
CREATE INDEX event_rows_1798848000000_accepted_at_idx1 ON public.event_rows_1798848000000 USING btree (accepted_at) WHERE cancelled;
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
CREATE INDEX streams_by_scope ON public.streams USING btree (scope, endpoint_id);
ALTER INDEX public.attempt_rows_by_event ATTACH PARTITION public.attempt_rows_1798848000000_event_key_digest_idx;
ALTER INDEX public.attempt_rows_id ATTACH PARTITION public.attempt_rows_1798848000000_packed_id_period_idx;
ALTER INDEX public.attempt_rows_stream ATTACH PARTITION public.attempt_rows_1798848000000_stream_resolved_created_at_idx;
ALTER INDEX public.attempt_rows_by_event ATTACH PARTITION public.attempt_rows_1892160000000_event_key_digest_idx;
ALTER INDEX public.attempt_rows_id ATTACH PARTITION public.attempt_rows_1892160000000_packed_id_period_idx;
ALTER INDEX public.attempt_rows_stream ATTACH PARTITION public.attempt_rows_1892160000000_stream_resolved_created_at_idx;
ALTER INDEX public.delivery_rows_by_postback ATTACH PARTITION public.delivery_rows_1798848000000_hashtextextended_stream_succeed_idx;
ALTER INDEX public.delivery_rows_undelivered ATTACH PARTITION public.delivery_rows_1798848000000_indexed_scope_indexed_endpoint__idx;
ALTER INDEX public.delivery_rows_updated_late ATTACH PARTITION public.delivery_rows_1798848000000_indexed_scope_length_created_at_idx;
ALTER INDEX public.delivery_rows_code ATTACH PARTITION public.delivery_rows_1798848000000_packed_code_period_idx;
ALTER INDEX public.delivery_rows_stream ATTACH PARTITION public.delivery_rows_1798848000000_stream_succeeded_created_at_idx;
ALTER INDEX public.delivery_rows_by_postback ATTACH PARTITION public.delivery_rows_1892160000000_hashtextextended_stream_succeed_idx;
ALTER INDEX public.delivery_rows_undelivered ATTACH PARTITION public.delivery_rows_1892160000000_indexed_scope_indexed_endpoint__idx;
ALTER INDEX public.delivery_rows_updated_late ATTACH PARTITION public.delivery_rows_1892160000000_indexed_scope_length_created_at_idx;
ALTER INDEX public.delivery_rows_code ATTACH PARTITION public.delivery_rows_1892160000000_packed_code_period_idx;
ALTER INDEX public.delivery_rows_stream ATTACH PARTITION public.delivery_rows_1892160000000_stream_succeeded_created_at_idx;
ALTER INDEX public.event_rows_by_age ATTACH PARTITION public.event_rows_1798848000000_accepted_at_idx;
ALTER INDEX public.event_rows_cancelled ATTACH PARTITION public.event_rows_1798848000000_accepted_at_idx1;
ALTER INDEX public.event_rows_key ATTACH PARTITION public.event_rows_1798848000000_event_key_digest_period_stream_idx;
ALTER INDEX public.event_rows_by_charge ATTACH PARTITION public.event_rows_1798848000000_hashtextextended_idx;
ALTER INDEX public.event_rows_by_order ATTACH PARTITION public.event_rows_1798848000000_hashtextextended_idx1;
ALTER INDEX public.event_rows_stream ATTACH PARTITION public.event_rows_1798848000000_stream_created_at_id_idx;
ALTER INDEX public.event_rows_passed_over ATTACH PARTITION public.event_rows_1798848000000_stream_published_at_idx;
ALTER INDEX public.event_rows_too_old ATTACH PARTITION public.event_rows_1798848000000_too_old_scope_created_at_id_idx;
ALTER INDEX public.event_rows_by_age ATTACH PARTITION public.event_rows_1892160000000_accepted_at_idx;
ALTER INDEX public.event_rows_cancelled ATTACH PARTITION public.event_rows_1892160000000_accepted_at_idx1;
ALTER INDEX public.event_rows_key ATTACH PARTITION public.event_rows_1892160000000_event_key_digest_period_stream_idx;
ALTER INDEX public.event_rows_by_charge ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_idx;
ALTER INDEX public.event_rows_by_order ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_idx1;
ALTER INDEX public.event_rows_stream ATTACH PARTITION public.event_rows_1892160000000_stream_created_at_id_idx;
ALTER INDEX public.event_rows_passed_over ATTACH PARTITION public.event_rows_1892160000000_stream_published_at_idx;
ALTER INDEX public.event_rows_too_old ATTACH PARTITION public.event_rows_1892160000000_too_old_scope_created_at_id_idx;
