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
	body bytea
);
CREATE FUNCTION public.event_key(scope text, id text) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ((hashtextextended((id COLLATE "C"), (0)::bigint) & ('-16777216'::integer)::bigint) | (hashtextextended((scope COLLATE "C"), (0)::bigint) & (16777215)::bigint));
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
    body bytea NOT NULL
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
    body bytea NOT NULL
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
    event_rows.body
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
ALTER TABLE ONLY public.attempt_rows ATTACH PARTITION public.attempt_rows_1892160000000 FOR VALUES IN ('1892160000000');
ALTER TABLE ONLY public.delivery_rows ATTACH PARTITION public.delivery_rows_1892160000000 FOR VALUES IN ('1892160000000');
ALTER TABLE ONLY public.event_rows ATTACH PARTITION public.event_rows_1892160000000 FOR VALUES IN ('1892160000000');
INSERT INTO public.activity VALUES (1798520400000, 1, 0, 1, 5, 1798522972479, NULL, 'test:loja_moved', '', NULL);
INSERT INTO public.activity VALUES (1798520400000, 1, 1, 1, 2, 1798522976028, 1798522973423, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798520400000, 2, 0, 2, 2, 1798522976229, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798520400000, 4, 2, 6, 9, 1798522976027, 1798522976888, 'test:loja_7', 'we_663bf42e3e878e963feedeffb', 'http_error');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -2486603551824744378, -6267654890523845897, 1798522972479, 1798522972468, NULL, 2, 1, 200, 5, true, '\x1663bf42e534379125a640a377', '\x203ec4320bf3d151d6c135b8fa', 'evt_moved', NULL, 'http://127.0.0.1:46533', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 3942116949902081462, 1798522973423, 1798522973416, NULL, 5, 1, NULL, NULL, false, '\x1663bf42f386ec67e18f3976a9', '\x201903a7d2298fbbb6eb54fbbb', 'evt_resent', NULL, 'http://a..b/', '', 'invalid_url', 'The URL''s host is neither a valid name nor a valid address.', NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 8371088400422318033, -7014730831004872601, 1798522975277, 1798522975243, NULL, 10, 1, 200, 3, true, '\x1663bf430f4e1e2fbbeb2d163f', '\x20914467506c19e44047618c51', 'evt_663bf430f4de68e8c01898e5b', 'ping', NULL, NULL, NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 3942116949902081462, 1798522975414, 1798522973416, NULL, 11, 2, 200, 1, true, '\x1663bf4311d328b32759f82504', '\x205f110027f3c77bf5aa3687a0', 'evt_resent', 'manual', NULL, NULL, NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 3942116949902081462, 1798522973423, 1798522973416, 1798522974426, 6, 1, 500, 1, true, '\x1663bf42f38df712be6558838f', '\x205f110027f3c77bf5aa3687a0', 'evt_resent', NULL, NULL, NULL, 'http_error', 'The receiver answered 500.', 'não deu');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 1207653157277392824, 1798522975834, 1798522973610, NULL, 12, 2, 200, 1, true, '\x1663bf43184719b398bb114e13', '\x20b4229601ce460d9569fa6179', 'evt_replayed', 'manual', NULL, NULL, NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 1207653157277392824, 1798522973616, 1798522973610, NULL, 8, 1, NULL, NULL, true, '\x1663bf42f6792cc257d8cd88e4', '\x20b4229601ce460d9569fa6179', 'evt_replayed', NULL, NULL, NULL, 'endpoint_disabled', 'The endpoint is disabled, so nothing was sent.', NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 1148435734070558597, 1798522976027, 1798522976023, NULL, 11, 1, 200, 1, true, '\x1663bf431b4a83d3b1515be729', '\x205cc94c1555d67b2332e1a49e', 'evt_postback', NULL, NULL, NULL, NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 1148435734070558597, 1798522976028, 1798522976023, NULL, 13, 1, 200, 2, true, '\x1663bf431b5019e6eb9304a72f', '\x20f845824729b618aad759506a', 'evt_postback', NULL, 'http://127.0.0.1:46533/pix', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, -478144844176070725, 1798522976221, 1798522976216, NULL, 14, 1, 200, 1, true, '\x1663bf431e3f1a20b3a8f5b199', '\x20c93f412dad07518553dc672b', 'evt_cancelled', NULL, 'http://127.0.0.1:46533/pix', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, 2131408487053696341, 1798522976229, 1798522976223, NULL, 14, 1, 200, 1, true, '\x1663bf431e5b9f7cbce7fed60b', '\x20a5e2ffc75f015979d4ac891f', 'evt_erased', NULL, 'http://127.0.0.1:46533', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, 5594470365465649794, 1798522976888, 1798522976882, 1798522977892, 6, 1, 503, 2, false, '\x1663bf43287091d7c19f45a844', '\x202f7978855764aebe8c2a3d32', 'evt_waiting', NULL, NULL, NULL, 'http_error', 'The receiver answered 503.', '');
INSERT INTO public.audit VALUES (1798522972308, 'aud_663bf42e28236d4a90c23a869', 'admin', NULL, 'account.create', 'loja_7', NULL, 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798522972308, 'aud_663bf42e2824beb66c90ed9a0', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663bf42e27b5b8589e1db808d', NULL);
INSERT INTO public.audit VALUES (1798522972308, 'aud_663bf42e282527a4d2f1ec2a3', 'admin', NULL, 'key.create', 'loja_7', 'test', 'key_663bf42e27b8cc06fa71bd91a', NULL);
INSERT INTO public.audit VALUES (1798522972320, 'aud_663bf42e2b442b8071020154e', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663bf42e2b02e8ce21870cbbc', NULL);
INSERT INTO public.audit VALUES (1798522972329, 'aud_663bf42e2d68734282f475b8d', 'admin', NULL, 'key.revoke', 'loja_7', 'live', 'key_663bf42e2b02e8ce21870cbbc', NULL);
INSERT INTO public.audit VALUES (1798522972337, 'aud_663bf42e2f40a7f2790636eb7', 'admin', NULL, 'portal_link.create', 'loja_7', 'live', 'link_663bf42e2f3f5749a6af81f4d', NULL);
INSERT INTO public.audit VALUES (1798522972354, 'aud_663bf42e337f6b21ed6ed45af', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663bf42e3349c43c03417ec8f', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798522972362, 'aud_663bf42e356cace843b380c04', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663bf42e35404665b566077da', 'Ana (support)');
INSERT INTO public.audit VALUES (1798522972369, 'aud_663bf42e370d773591d8b58d7', 'admin', NULL, 'token.revoke', NULL, NULL, 'tok_663bf42e3349c43c03417ec8f', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798522972375, 'aud_663bf42e38809d97651dbdcb4', 'key_663bf42e27b8cc06fa71bd91a', 'key_663bf42e27b8cc06fa71bd91a', 'postback_secret.rotate', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798522972383, 'aud_663bf42e3a9a3e0e521351bdb', 'key_663bf42e27b8cc06fa71bd91a', 'key_663bf42e27b8cc06fa71bd91a', 'endpoint.create', 'loja_7', 'test', 'we_663bf42e3a5b08f6cd4c18aac', NULL);
INSERT INTO public.audit VALUES (1798522972391, 'aud_663bf42e3c7e163e1eb3af3bd', 'key_663bf42e27b8cc06fa71bd91a', 'key_663bf42e27b8cc06fa71bd91a', 'endpoint.delete', 'loja_7', 'test', 'we_663bf42e3a5b08f6cd4c18aac', NULL);
INSERT INTO public.audit VALUES (1798522972400, 'aud_663bf42e3ec32b78193f9dce5', 'key_663bf42e27b8cc06fa71bd91a', 'key_663bf42e27b8cc06fa71bd91a', 'endpoint.create', 'loja_7', 'test', 'we_663bf42e3e878e963feedeffb', NULL);
INSERT INTO public.audit VALUES (1798522972408, 'aud_663bf42e40c65ef39d4b6379c', 'key_663bf42e27b8cc06fa71bd91a', 'key_663bf42e27b8cc06fa71bd91a', 'endpoint.rotate_secret', 'loja_7', 'test', 'we_663bf42e3e878e963feedeffb', NULL);
INSERT INTO public.audit VALUES (1798522972415, 'aud_663bf42e426f196b9c7b94646', 'admin', NULL, 'format.create', NULL, NULL, 'own', NULL);
INSERT INTO public.audit VALUES (1798522972423, 'aud_663bf42e4445e51b1f3570ce1', 'admin', NULL, 'account.create', 'loja_moved', NULL, 'loja_moved', NULL);
INSERT INTO public.audit VALUES (1798522972423, 'aud_663bf42e4446e8efd2cf36358', 'admin', NULL, 'key.create', 'loja_moved', 'live', 'key_663bf42e44026ec1f953d0648', NULL);
INSERT INTO public.audit VALUES (1798522972423, 'aud_663bf42e44474375563a99fd7', 'admin', NULL, 'key.create', 'loja_moved', 'test', 'key_663bf42e4403927dbef0c3175', NULL);
INSERT INTO public.audit VALUES (1798522972449, 'aud_663bf42e4a97954773edf5a65', 'key_663bf42e4403927dbef0c3175', 'key_663bf42e4403927dbef0c3175', 'endpoint.create', 'loja_moved', 'test', 'we_663bf42e496b5a47f2b6c478f', NULL);
INSERT INTO public.audit VALUES (1798522973597, 'aud_663bf42f62f7abddfae81da17', 'key_663bf42e27b8cc06fa71bd91a', 'key_663bf42e27b8cc06fa71bd91a', 'endpoint.update', 'loja_7', 'test', 'we_663bf42e3e878e963feedeffb', 'enabled');
INSERT INTO public.audit VALUES (1798522973668, 'aud_663bf42f7447cffbdd1a358d0', 'key_663bf42e27b8cc06fa71bd91a', 'key_663bf42e27b8cc06fa71bd91a', 'endpoint.update', 'loja_7', 'test', 'we_663bf42e3e878e963feedeffb', 'enabled');
INSERT INTO public.audit VALUES (1798522973737, 'aud_663bf42f8530bdbd432ed4f6e', 'key_663bf42e27b8cc06fa71bd91a', 'key_663bf42e27b8cc06fa71bd91a', 'replay.create', 'loja_7', 'test', 'rpl_663bf42f82c5035be1a710a82', NULL);
INSERT INTO public.audit VALUES (1798522974255, 'aud_663bf430037f5c76bff77805f', 'key_663bf42e27b8cc06fa71bd91a', 'key_663bf42e27b8cc06fa71bd91a', 'replay.cancel', 'loja_7', 'test', 'rpl_663bf42f82c5035be1a710a82', NULL);
INSERT INTO public.audit VALUES (1798522975244, 'aud_663bf430f50645ea6e71588a5', 'key_663bf42e27b8cc06fa71bd91a', 'key_663bf42e27b8cc06fa71bd91a', 'endpoint.ping', 'loja_7', 'test', 'we_663bf42e3e878e963feedeffb', 'att_663bf430f4e1e2fbbeb2d163f');
INSERT INTO public.audit VALUES (1798522975408, 'aud_663bf4311d34a3f96e9c4b092', 'key_663bf42e27b8cc06fa71bd91a', 'key_663bf42e27b8cc06fa71bd91a', 'delivery.resend', 'loja_7', 'test', 'hook_5f110027f3c77bf5aa3687a0', 'att_663bf4311d328b32759f82504');
INSERT INTO public.audit VALUES (1798522975503, 'aud_663bf431344ed5f32645edc66', 'key_663bf42e27b8cc06fa71bd91a', 'key_663bf42e27b8cc06fa71bd91a', 'replay.create', 'loja_7', 'test', 'rpl_663bf43132ddd3658c6b58d9e', NULL);
INSERT INTO public.audit VALUES (1798522976200, 'aud_663bf431de552b7b951bed8ef', 'admin', NULL, 'account.create', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798522976200, 'aud_663bf431de565ac5a62ff9f9f', 'admin', NULL, 'key.create', 'loja_stopped', 'live', 'key_663bf431de0bbc89ef6650d45', NULL);
INSERT INTO public.audit VALUES (1798522976200, 'aud_663bf431de56c2116b7f1b75c', 'admin', NULL, 'key.create', 'loja_stopped', 'test', 'key_663bf431de0c8e15656c91261', NULL);
INSERT INTO public.audit VALUES (1798522976207, 'aud_663bf431e025a279db27b830d', 'admin', NULL, 'account.create', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798522976207, 'aud_663bf431e0269cdd00e094bea', 'admin', NULL, 'key.create', 'loja_closed', 'live', 'key_663bf431dffadafe7931b2bc4', NULL);
INSERT INTO public.audit VALUES (1798522976207, 'aud_663bf431e02705241febc3ab6', 'admin', NULL, 'key.create', 'loja_closed', 'test', 'key_663bf431dffb8cccd77225c98', NULL);
INSERT INTO public.audit VALUES (1798522976274, 'aud_663bf431f081cf5683007d5b6', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663bf431f07f24db9fbb6febd', NULL);
INSERT INTO public.audit VALUES (1798522976291, 'aud_663bf431f48d99da9c4db6d51', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663bf431f2ebdf76145155196', NULL);
INSERT INTO public.audit VALUES (1798522976298, 'aud_663bf431f6659abf82e5cc197', 'admin', NULL, 'erasure.create', 'loja_stopped', 'test', 'era_663bf431f6618b1011c8cb65b', NULL);
INSERT INTO public.audit VALUES (1798522976311, 'aud_663bf431f9998ee43732ef158', 'admin', NULL, 'replay.create', 'loja_stopped', 'live', 'rpl_663bf431f7fce55cfb81af075', NULL);
INSERT INTO public.audit VALUES (1798522976729, 'aud_663bf4325fb7631a69cecf2c1', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663bf4325fb537cac44e22ace', NULL);
INSERT INTO public.audit VALUES (1798522976735, 'aud_663bf4326129d250962be34d6', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663bf43261283b40267a39717', NULL);
INSERT INTO public.audit VALUES (1798522976740, 'aud_663bf432622f8c492fb560f1f', 'admin', NULL, 'pause.end', 'loja_stopped', NULL, 'pau_663bf4325fb537cac44e22ace', NULL);
INSERT INTO public.audit VALUES (1798522976744, 'aud_663bf4326360e52d495c79ae7', 'admin', NULL, 'account.suspend', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798522976744, 'aud_663bf4326362355e4f60edf20', 'admin', NULL, 'account.update', 'loja_stopped', NULL, 'loja_stopped', 'name');
INSERT INTO public.audit VALUES (1798522976752, 'aud_663bf4326547cbf2430387bf0', 'admin', NULL, 'account.close', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798522976881, 'aud_663bf43284a8c9620a8d9839f', 'key_663bf42e27b5b8589e1db808d', 'key_663bf42e27b5b8589e1db808d', 'endpoint.create', 'loja_7', 'live', 'we_663bf43284525d67ca90087cf', NULL);
INSERT INTO public.audit VALUES (1798522979851, 'aud_663bf43559bfb7e47fe72c535', 'key_663bf42e27b8cc06fa71bd91a', 'key_663bf42e27b8cc06fa71bd91a', 'postback_secret.read', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -6267654890523845897, 1798522972457, 1798522972457, 1798522972468, 1798522972479, NULL, 1798522972479, NULL, 2, 1, 1, 200, true, '\x203ec4320bf3d151d6c135b8fa', '\x1663bf42e534379125a640a377', 'evt_moved', NULL, 'http://127.0.0.1:46533', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3942116949902081462, 1798522973406, 1798522973406, 1798522973416, 1798522973423, NULL, 1798522973423, NULL, 5, 1, 1, NULL, false, '\x201903a7d2298fbbb6eb54fbbb', '\x1663bf42f386ec67e18f3976a9', 'evt_resent', NULL, 'http://a..b/', 'invalid_url', 'test:loja_7', '');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -7014730831004872601, 1798522975243, 1798522975243, 1798522975243, 1798522975277, NULL, NULL, NULL, 10, 1, 1, 200, true, '\x20914467506c19e44047618c51', '\x1663bf430f4e1e2fbbeb2d163f', 'evt_663bf430f4de68e8c01898e5b', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 3942116949902081462, 1798522973406, 1798522973406, 1798522973416, 1798522975414, 1798522973423, NULL, 1798522974426, 11, 2, 2, 200, true, '\x205f110027f3c77bf5aa3687a0', '\x1663bf4311d328b32759f82504', 'evt_resent', NULL, NULL, NULL, 'test:loja_7', 'we_663bf42e3e878e963feedeffb');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 1207653157277392824, 1798522973606, 1798522973606, 1798522973610, 1798522975834, NULL, 1798522973616, NULL, 12, 2, 2, 200, true, '\x20b4229601ce460d9569fa6179', '\x1663bf43184719b398bb114e13', 'evt_replayed', 'rpl_663bf43132ddd3658c6b58d9e', NULL, NULL, 'test:loja_7', 'we_663bf42e3e878e963feedeffb');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 1148435734070558597, 1798522976018, 1798522976018, 1798522976023, 1798522976027, NULL, 1798522976027, NULL, 11, 1, 1, 200, true, '\x205cc94c1555d67b2332e1a49e', '\x1663bf431b4a83d3b1515be729', 'evt_postback', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 1148435734070558597, 1798522976018, 1798522976018, 1798522976023, 1798522976028, NULL, 1798522976028, NULL, 13, 1, 1, 200, true, '\x20f845824729b618aad759506a', '\x1663bf431b5019e6eb9304a72f', 'evt_postback', NULL, 'http://127.0.0.1:46533/pix', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -478144844176070725, 1798522976212, 1798522976212, 1798522976216, 1798522976221, NULL, 1798522976221, NULL, 14, 1, 1, 200, true, '\x20c93f412dad07518553dc672b', '\x1663bf431e3f1a20b3a8f5b199', 'evt_cancelled', NULL, 'http://127.0.0.1:46533/pix', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 2131408487053696341, 1798522976214, 1798522976214, 1798522976223, 1798522976229, NULL, 1798522976229, NULL, 14, 1, 1, 200, true, '\x20a5e2ffc75f015979d4ac891f', '\x1663bf431e5b9f7cbce7fed60b', 'evt_erased', NULL, 'http://127.0.0.1:46533', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 5594470365465649794, 1798522976877, 1798522976877, 1798522976882, 1798522976888, 1798522976888, NULL, 1798522977892, 6, 1, 1, 503, false, '\x202f7978855764aebe8c2a3d32', '\x1663bf43287091d7c19f45a844', 'evt_waiting', NULL, NULL, 'http_error', 'test:loja_7', 'we_663bf42e3e878e963feedeffb');
INSERT INTO public.erasures VALUES (1, 'era_663bf431f6618b1011c8cb65b');
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -2486603551824744378, -6267654890523845897, 1798522972457, 1798522972457, 1798522972468, 11, 0, 1759621660, 1, true, false, false, 'evt_moved', 'ch_b8bdc965baee', NULL, '', '{"shown":"http://127.0.0.1:46533"}', NULL, NULL, NULL, '\x28b52ffd20bd8d0400f2891f1e60479d03a84516ab49bbd75d64170661083a205bf1cf7d7e324920088703d33411ce152adf0c1417bdbaca3f506b3f57ebccfadae1e03e808724f04a49796dddaf0b0c9a31b096ccc846043826b0423818c19e6f45965bd9815fef877be3f2f555b41978c0d1043ecf4d417fbd196ec8042f7e7d398a0bd2113fbfcaa50500db317c60e3da190a0ac285d71c03');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, 3942116949902081462, 1798522973406, 1798522973406, 1798522973416, 11, 2, 1759621660, 3, true, false, false, 'evt_resent', 'ch_7d647f20e3de', 'or_5', 'we_663bf42e3e878e963feedeffb', '{"shown":"http://a..b/","flaw":"The URL''s host is neither a valid name nor a valid address"}', NULL, NULL, NULL, '\x28b52ffd20be7d0400e2091f1c60c7e6a83a5a3dda5584d6229b9c8c21c8c9cd1bd83566230d86c138d77539863158bea34a82f4ec2c1fabd68e67edbc07bb3758106597c68167ccca6bebbe3da038a438927c48260ec03ce21984f2dc7bbeb5596e650abebd23f7f3bc12f4f67d742a9840a9039fe7e9d00db92090dede1147a69a36f0f3fbdc0a0500db319c60e3a43394a339d6bce618');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -9175355129659871279, -3966206392179033515, 1798522973451, 1798522973451, 1798522973458, 11, 3, 1759621660, 4, false, false, false, 'evt_e1038904ab9303aa9177ba9c', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd6084008d0800f6123a204067aa0e939d2382c6464d7d57136d91568a396a77713eb8febc23ce288a722030002f0031003c6341e583f3f02c0a943692090ecf51415fbd21ee850724bdfaf25626c97abbcd684fee613ca5198b631ff8f0d339226fc502a5cd7204027e7be7d5031672140d81ec808801f0d880ad8163063b7c6f9cdccb75b97a4bdc87e7490d579f1b02759b45e21afbc0ea6f5df21aa32c4edcc24e690c3b18d99c8bdd1b3b3270f75e5d4ac91c886427a56494c7d84cb619018944e24f9de2749e3d40cee12bad95a334f5b674b5e025822c8a251060d4dd1cfea9d3d5f34c9043a309f1d5a7b351c1010d00580760b4f159983d64cdc735797786b5be614e07d868e3e0b45b96184e8c4345ae4b9501');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -1846508393971273775, -3216059502516376026, 1798522973591, 1798522973591, 1798522973596, 11, 4, 1759621660, 3, true, false, false, 'evt_silent', 'ch_0e14c7349807', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20be8d0400e2891f1d60a973a08c2ddf36534aab701786982431c8f6dc7e8fbf9b295114c40155553508ddd2f73341ce7e7de9e7d4dbf38b5d6901881c4a441cb785895f8bd26faf3cfbc0c1c438127d88264d005ff15c0178ed5ddfbb48ee65299ebd27f7f52c21e7ecb2d9c8e082b44cbc9ea344776403013a7b3f7c68e6d208be5e36a7020500db319c60e3a43394a339d6bce618');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, 1207653157277392824, 1798522973606, 1798522973606, 1798522973610, 12, 5, 1759621660, 7, true, false, false, 'evt_replayed', 'ch_9', NULL, 'we_663bf42e3e878e963feedeffb', NULL, NULL, NULL, NULL, '\x28b52ffd20a72d040032c91d1e60b5ce01b04148d6fb1b4d98d65c4218844912030b3bb2a6dfcd94280ae255551d463b567a9de869d48b595998e7b5a8b4ae42331392961801249d209136505ce18e2271cd39bdbac0af3e3e336fc0d7e9c3a7814e6478347e88ca3ca70f4d6be6752edde97d4f141e33c34f0a003d2e2bdd6988301503000a1ba2d75070dba5a0');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 8371088400422318033, -7014730831004872601, 1798522975243, 1798522975243, 1798522975243, 13, 0, 0, 9, false, false, false, 'evt_663bf430f4de68e8c01898e5b', NULL, NULL, 'we_663bf42e3e878e963feedeffb', NULL, NULL, NULL, NULL, '\x28b52ffd20e37d0500a28c2720404bac03489351aaf06bba6aa69f244e97e14c8b65945bfec6cf04980cc3004051149931f79a1e8632949158074051141a9b8840e8b34b60b50182c29c97ff640f394cc0b3af33582d99641bc679647343903a6e944e16606d19cee96aea5400b20eeb38bca596d51b13f98d47589cbc095fab2f9d03270f34cc63f59f8675f236dfe5058ae364c51d22f0500b3c7c976d2ad6a6c2de4b76e1564bc6500400200417cb360243c5b24b9501');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 1148435734070558597, 1798522976018, 1798522976018, 1798522976023, 13, 6, 1759621660, 3, true, false, false, 'evt_postback', 'ch_870ef9d39b35', NULL, 'we_663bf42e3e878e963feedeffb', '{"shown":"http://127.0.0.1:46533/pix"}', NULL, NULL, NULL, '\x28b52ffd20c0b50400624a211f60b5ce0148e930359b90da1063c876851026490c5acbaedffbef664a1405715555b5f78ca56f6892cf7e7de9e7d4dbf38b1d399877c467e0365096067e2d4abfbdf1ec05c5684582a81328d208cf11ce2012d7dcf5bd4be45e96e0d97b725fcf513e678fce46051fa46de0f51c0df4d91be2860cc0c8b307c0657aca686901be3e3aa7020400db31dc60e3b033d461af9907');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, 2131408487053696341, 1798522976214, 1798522976214, 1798522976223, 15, 8, 1759621660, 15, true, false, true, 'evt_erased', 'ch_df2208e79d10', 'evt_erased', '', '{"shown":"http://127.0.0.1:46533"}', NULL, NULL, NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430353a34323a35362e3231345a222c2264617461223a7b7d7d');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, -478144844176070725, 1798522976212, 1798522976212, 1798522976216, 15, 7, 1759621660, 15, true, true, false, 'evt_cancelled', 'ch_cada009519f5', 'evt_cancelled', '', '{"shown":"http://127.0.0.1:46533/pix"}', NULL, NULL, NULL, '\x28b52ffd20c19d0400728a201e60b5ce0148e9b058ae5b841f557613066192c4a019e3c9f17733258a8238d334b1f79ad2371335cb5e5de9a1a8b7a1ab755778cd3dc6362e3c1078a524fdf6c6af0fb2656138cd803a26784964238c64797def11b9971ff8f586b8afe7d82c5f8fc93a051b9e45e0f5ec04f4d79be1867c20345f8fac280c99854703f0f531b9140400db31fc60e3b033d489af9907');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, 5594470365465649794, 1798522976877, 1798522976877, 1798522976882, 17, 9, 1759621660, 3, true, false, false, 'evt_waiting', 'ch_67e7ccf882e8', NULL, 'we_663bf42e3e878e963feedeffb', NULL, NULL, NULL, NULL, '\x28b52ffd20bfad0400520a211f60b5ce01c8a845a863a8111a52d94d18844912436cfbfabdfc649240100e075555b5243196be9de969f6eb4b2f4dbd2d7db143761016627cfc1085895f8bd26faf3cfbe03d582087ba801e4d9038c21904e29abbbe5791dccb513c7b4bdcd7b37c9ab3cbb950c14bb44cbc9ea1803e7b3bdc910d84e7ec8b337b2e80d207be5ece53010400db31bc60e3b033d459af8907');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 7231219632332143973, -6334095968059939929, 1798522976890, 1798522976890, 1798522976896, 18, 10, 1759621660, 16, true, false, false, 'evt_held_1', 'ch_held', NULL, 'we_663bf43284525d67ca90087cf', NULL, NULL, NULL, NULL, '\x28b52ffd2094bd030002481a1c60a973a090da8601b5354b2132fe27490c31a166d73f8da882a00001d334599bbff69c8b4242e7a65a79b096c0a124c800982cc1c20c86180a5bcce8cda6df3ce4acfc88698cbe3a072b2b93cff10294cf19fd27b1565ec4d7dd4070ac8c346dfeda46375a194b010300041b829da18c794d3c');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 912748562012241253, 4062003315802160278, 1798522976895, 1798522976895, 1798522976905, 18, 11, 1759621660, 16, true, false, false, 'evt_held_2', 'ch_held', NULL, 'we_663bf43284525d67ca90087cf', NULL, NULL, NULL, NULL, '\x28b52ffd2094c5030002881a1e60356e0348db82ff0fe2a0112b4d9c8c290a76a962dc02ff65310000e102efbdaf63a6d87a513c796ddda317923238929428c88410143430602488e0f3ad6ab9959b7574769a7b9e77491c7d9b32071f1a65eb796602fae80dc0bd1861588e8e6a1d33d50e3fbfed4f0300041b829da18c794d3c');
INSERT INTO public.expiry VALUES (315360000000, -1355077033916);
INSERT INTO public.migrations VALUES ('0001_history');
INSERT INTO public.migrations VALUES ('0002_event_sequence');
INSERT INTO public.migrations VALUES ('0003_record_order');
INSERT INTO public.migrations VALUES ('0004_stopped_events');
INSERT INTO public.migrations VALUES ('0005_formats_and_sources');
INSERT INTO public.migrations VALUES ('0006_audit');
INSERT INTO public.migrations VALUES ('0007_periods');
INSERT INTO public.periods VALUES (1892160000000, false);
INSERT INTO public.positions VALUES ('reenvio.controls', 0, 7);
INSERT INTO public.positions VALUES ('reenvio.history', 0, 41);
INSERT INTO public.positions VALUES ('reenvio.audit', 0, 44);
INSERT INTO public.replay_counts VALUES (1798522975834, 1, 0, 'rpl_663bf43132ddd3658c6b58d9e', 0, NULL);
INSERT INTO public.replays VALUES (1798522973727, 3, 'rpl_663bf42f82c5035be1a710a82', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663bf42f82c5035be1a710a82","created_at":1798522973727,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":3}');
INSERT INTO public.replays VALUES (1798522975497, 3, 'rpl_663bf43132ddd3658c6b58d9e', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663bf43132ddd3658c6b58d9e","created_at":1798522975497,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}');
INSERT INTO public.replays VALUES (1798522976305, 3, 'rpl_663bf431f7fce55cfb81af075', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_663bf431f7fce55cfb81af075","created_at":1798522976305,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}');
INSERT INTO public.requests VALUES (1798522973610, true, 'att_663bf42fe52b0870e6e989641', 'test:loja_7', 'hook_b4229601ce460d9569fa6179', 'we_663bf42e3e878e963feedeffb', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798522975243, true, 'att_663bf430f4e1e2fbbeb2d163f', 'test:loja_7', 'hook_914467506c19e44047618c51', 'we_663bf42e3e878e963feedeffb', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798522973416, true, 'att_663bf4311d328b32759f82504', 'test:loja_7', 'hook_5f110027f3c77bf5aa3687a0', 'we_663bf42e3e878e963feedeffb', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798522973610, true, 'att_663bf43184719b398bb114e13', 'test:loja_7', 'hook_b4229601ce460d9569fa6179', 'we_663bf42e3e878e963feedeffb', NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 1, '\x65019fc11f3011e5158992cd0c83d54e', 'test:loja_moved', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 2, '\x7a6a5152a2d1e1608ea9adb20f7dae7f', 'test:loja_moved', 'charge.paid', '', 'success', 'event', 'own', NULL, NULL, 'Reenvio/0.1.0', NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 3, '\x1c168172a95805670c85728cce55069e', 'test:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 4, '\x42715d2da96860bc28abe26bf724a55b', 'test:loja_7', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 5, '\xda076561df9d72013051f47f22499ae4', 'test:loja_7', 'charge.paid', '', 'dead', 'event', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 6, '\xfae15cb160d670859568e9b3ad9a1276', 'test:loja_7', 'charge.paid', 'we_663bf42e3e878e963feedeffb', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:46533', '127.0.0.1', 'Reenvio/0.1.0', 'Authorization X-Token');
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 7, '\x3d76779b96e9a1ebb4900ae96ffa8a7c', 'test:loja_7', 'charge.refunded', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 8, '\xdcf60d1c7355d0df32f65b9fbae5d055', 'test:loja_7', 'charge.refunded', 'we_663bf42e3e878e963feedeffb', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:46533', '127.0.0.1', NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 9, '\x6b9a15267bb30529276e2a08a917f11e', 'test:loja_7', 'ping', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 10, '\xb8ecefa60ccc97349e730859a79e4b8d', 'test:loja_7', 'ping', 'we_663bf42e3e878e963feedeffb', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:46533', '127.0.0.1', 'Reenvio/0.1.0', 'Authorization X-Token');
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 11, '\xb43487f5465450b2349802e24d5255fe', 'test:loja_7', 'charge.paid', 'we_663bf42e3e878e963feedeffb', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:46533', '127.0.0.1', 'Reenvio/0.1.0', 'Authorization X-Token');
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 12, '\xa6a892f659006ac4ca988b19f49cb539', 'test:loja_7', 'charge.refunded', 'we_663bf42e3e878e963feedeffb', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:46533', '127.0.0.1', 'Reenvio/0.1.0', 'Authorization X-Token');
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 13, '\x1be14f4fcc59f55ea1e2099b98d907d6', 'test:loja_7', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.1.0', NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 14, '\x288ff01039ca1bd061f5b4d0b02f40c6', 'test:loja_stopped', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.1.0', NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 15, '\xed02fca083bfd0a4e6893342b58ba380', 'test:loja_stopped', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 16, '\x76deac94de2d96248faf37dba56f7ef6', 'live:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
ALTER TABLE ONLY public.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (scope, hour, endpoint_id);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (created_at, id);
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
CREATE INDEX activity_by_age ON public.activity USING btree (hour);
CREATE INDEX attempt_rows_by_event ON ONLY public.attempt_rows USING btree (event_key);
CREATE INDEX attempt_rows_1892160000000_event_key_idx ON public.attempt_rows_1892160000000 USING btree (event_key);
CREATE UNIQUE INDEX attempt_rows_id ON ONLY public.attempt_rows USING btree (packed_id, period);
CREATE UNIQUE INDEX attempt_rows_1892160000000_packed_id_period_idx ON public.attempt_rows_1892160000000 USING btree (packed_id, period);
CREATE INDEX attempt_rows_stream ON ONLY public.attempt_rows USING btree (stream, resolved, created_at);
CREATE INDEX attempt_rows_1892160000000_stream_resolved_created_at_idx ON public.attempt_rows_1892160000000 USING btree (stream, resolved, created_at);
CREATE INDEX audit_by_account ON public.audit USING btree (account, created_at, id);
CREATE INDEX audit_by_actor ON public.audit USING btree (actor, created_at, id);
CREATE INDEX delivery_rows_by_postback ON ONLY public.delivery_rows USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_1892160000000_hashtextextended_stream_succeed_idx ON public.delivery_rows_1892160000000 USING btree (hashtextextended(postback_url, (0)::bigint), stream, succeeded, created_at) WHERE (postback_url IS NOT NULL);
CREATE INDEX delivery_rows_undelivered ON ONLY public.delivery_rows USING btree (indexed_scope, indexed_endpoint_id, event_at, packed_code, GREATEST(event_at, updated_at)) WHERE (NOT succeeded);
CREATE INDEX delivery_rows_1892160000000_indexed_scope_indexed_endpoint__idx ON public.delivery_rows_1892160000000 USING btree (indexed_scope, indexed_endpoint_id, event_at, packed_code, GREATEST(event_at, updated_at)) WHERE (NOT succeeded);
CREATE INDEX delivery_rows_updated_late ON ONLY public.delivery_rows USING btree (indexed_scope, length(((updated_at - created_at))::text), created_at, updated_at) WHERE ((updated_at - created_at) > 60000);
CREATE INDEX delivery_rows_1892160000000_indexed_scope_length_created_at_idx ON public.delivery_rows_1892160000000 USING btree (indexed_scope, length(((updated_at - created_at))::text), created_at, updated_at) WHERE ((updated_at - created_at) > 60000);
CREATE UNIQUE INDEX delivery_rows_code ON ONLY public.delivery_rows USING btree (packed_code, period);
CREATE UNIQUE INDEX delivery_rows_1892160000000_packed_code_period_idx ON public.delivery_rows_1892160000000 USING btree (packed_code, period);
CREATE INDEX delivery_rows_stream ON ONLY public.delivery_rows USING btree (stream, succeeded, created_at);
CREATE INDEX delivery_rows_1892160000000_stream_succeeded_created_at_idx ON public.delivery_rows_1892160000000 USING btree (stream, succeeded, created_at);
CREATE INDEX dictionaries_by_age ON public.dictionaries USING btree (learned_at);
CREATE INDEX event_rows_by_age ON ONLY public.event_rows USING btree (accepted_at);
CREATE INDEX event_rows_1892160000000_accepted_at_idx ON public.event_rows_1892160000000 USING btree (accepted_at);
CREATE INDEX event_rows_cancelled ON ONLY public.event_rows USING btree (accepted_at) WHERE cancelled;
CREATE INDEX event_rows_1892160000000_accepted_at_idx1 ON public.event_rows_1892160000000 USING btree (accepted_at) WHERE cancelled;
CREATE UNIQUE INDEX event_rows_key ON ONLY public.event_rows USING btree (event_key, digest, period, stream);
CREATE UNIQUE INDEX event_rows_1892160000000_event_key_digest_period_stream_idx ON public.event_rows_1892160000000 USING btree (event_key, digest, period, stream);
CREATE INDEX event_rows_by_charge ON ONLY public.event_rows USING btree (hashtextextended(charge_code, (0)::bigint)) WHERE (charge_code IS NOT NULL);
CREATE INDEX event_rows_1892160000000_hashtextextended_idx ON public.event_rows_1892160000000 USING btree (hashtextextended(charge_code, (0)::bigint)) WHERE (charge_code IS NOT NULL);
CREATE INDEX event_rows_by_order ON ONLY public.event_rows USING btree (hashtextextended(order_code, (0)::bigint)) WHERE (order_code IS NOT NULL);
CREATE INDEX event_rows_1892160000000_hashtextextended_idx1 ON public.event_rows_1892160000000 USING btree (hashtextextended(order_code, (0)::bigint)) WHERE (order_code IS NOT NULL);
CREATE INDEX event_rows_stream ON ONLY public.event_rows USING btree (stream, created_at, id);
CREATE INDEX event_rows_1892160000000_stream_created_at_id_idx ON public.event_rows_1892160000000 USING btree (stream, created_at, id);
CREATE INDEX event_rows_too_old ON ONLY public.event_rows USING btree (too_old_scope, created_at, id) WHERE (too_old_scope IS NOT NULL);
CREATE INDEX event_rows_1892160000000_too_old_scope_created_at_id_idx ON public.event_rows_1892160000000 USING btree (too_old_scope, created_at, id) WHERE (too_old_scope IS NOT NULL);
CREATE UNIQUE INDEX expiry_one_row ON public.expiry USING btree ((true));
CREATE INDEX old_charges_by_age ON public.old_charges USING btree (accepted_at);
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
ALTER INDEX public.attempt_rows_by_event ATTACH PARTITION public.attempt_rows_1892160000000_event_key_idx;
ALTER INDEX public.attempt_rows_id ATTACH PARTITION public.attempt_rows_1892160000000_packed_id_period_idx;
ALTER INDEX public.attempt_rows_stream ATTACH PARTITION public.attempt_rows_1892160000000_stream_resolved_created_at_idx;
ALTER INDEX public.delivery_rows_by_postback ATTACH PARTITION public.delivery_rows_1892160000000_hashtextextended_stream_succeed_idx;
ALTER INDEX public.delivery_rows_undelivered ATTACH PARTITION public.delivery_rows_1892160000000_indexed_scope_indexed_endpoint__idx;
ALTER INDEX public.delivery_rows_updated_late ATTACH PARTITION public.delivery_rows_1892160000000_indexed_scope_length_created_at_idx;
ALTER INDEX public.delivery_rows_code ATTACH PARTITION public.delivery_rows_1892160000000_packed_code_period_idx;
ALTER INDEX public.delivery_rows_stream ATTACH PARTITION public.delivery_rows_1892160000000_stream_succeeded_created_at_idx;
ALTER INDEX public.event_rows_by_age ATTACH PARTITION public.event_rows_1892160000000_accepted_at_idx;
ALTER INDEX public.event_rows_cancelled ATTACH PARTITION public.event_rows_1892160000000_accepted_at_idx1;
ALTER INDEX public.event_rows_key ATTACH PARTITION public.event_rows_1892160000000_event_key_digest_period_stream_idx;
ALTER INDEX public.event_rows_by_charge ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_idx;
ALTER INDEX public.event_rows_by_order ATTACH PARTITION public.event_rows_1892160000000_hashtextextended_idx1;
ALTER INDEX public.event_rows_stream ATTACH PARTITION public.event_rows_1892160000000_stream_created_at_id_idx;
ALTER INDEX public.event_rows_too_old ATTACH PARTITION public.event_rows_1892160000000_too_old_scope_created_at_id_idx;
