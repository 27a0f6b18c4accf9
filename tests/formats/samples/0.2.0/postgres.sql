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
INSERT INTO public.activity VALUES (1798578000000, 1, 0, 1, 5, 1798580752542, NULL, 'test:loja_moved', '', NULL);
INSERT INTO public.activity VALUES (1798578000000, 1, 1, 1, 6, 1798580759120, 1798580754637, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798578000000, 2, 0, 2, 4, 1798580759370, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798578000000, 4, 2, 6, 17, 1798580759120, 1798580759966, 'test:loja_7', 'we_663ccb6d82b98c02dc587ea21', 'http_error');
INSERT INTO public.arrivals VALUES (0, 1798580752504, 0, 6061655298428676138, 0, 'test:loja_moved', 'evt_moved');
INSERT INTO public.arrivals VALUES (2, 1798580752921, 1, 552030713606725418, 0, 'test:loja_filtered', 'evt_filtered');
INSERT INTO public.arrivals VALUES (3, 1798580754628, 3, -1235827682181441298, 0, 'test:loja_7', 'evt_resent');
INSERT INTO public.arrivals VALUES (6, 1798580754681, 4, 1102799922651171114, 0, 'test:loja_7', 'evt_e1038904ab9303aa9177ba9c');
INSERT INTO public.arrivals VALUES (8, 1798580754859, 6, -4859022671347902983, 0, 'test:loja_7', 'evt_replayed');
INSERT INTO public.arrivals VALUES (27, 1798580759113, 7, 20988673870991263, 0, 'test:loja_7', 'evt_postback');
INSERT INTO public.arrivals VALUES (30, 1798580759346, 8, -3831109265528666738, 0, 'test:loja_stopped', 'evt_cancelled');
INSERT INTO public.arrivals VALUES (32, 1798580759362, 9, -4266885233113504846, 0, 'test:loja_stopped', 'evt_erased');
INSERT INTO public.arrivals VALUES (38, 1798580759957, 10, -7146820589755607362, 0, 'test:loja_7', 'evt_waiting');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -2486603551824744378, 6061655298428676138, 1798580752542, 1798580752504, NULL, 2, 1, 200, 5, true, '\x1663ccb6db03d42202395b0966', '\x203ec4320bf3d151d6c135b8fa', 'evt_moved', NULL, 'http://127.0.0.1:41371', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, -1235827682181441298, 1798580754637, 1798580754628, NULL, 6, 1, NULL, NULL, false, '\x1663ccb6fae351f9c8781e94be', '\x201903a7d2298fbbb6eb54fbbb', 'evt_resent', NULL, 'http://a..b/', '', 'invalid_url', 'The URL''s host is neither a valid name nor a valid address.', NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 4637371156076212177, -6707643920272363690, 1798580758123, 1798580758063, NULL, 11, 1, 200, 8, true, '\x1663ccb72f2c18aea54674c270', '\x20baaf7b977db6f1452673945f', 'evt_663ccb72f2b145f858c1cfea4', 'ping', NULL, NULL, NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, -1235827682181441298, 1798580758231, 1798580754628, NULL, 12, 2, 200, 2, true, '\x1663ccb7318f1fdae49f24f1f7', '\x202e8d4be2a608fbba7493519a', 'evt_resent', 'manual', NULL, NULL, NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, -1235827682181441298, 1798580754637, 1798580754628, 1798580755641, 5, 1, 500, 1, true, '\x1663ccb6faed061b117a795dad', '\x202e8d4be2a608fbba7493519a', 'evt_resent', NULL, NULL, NULL, 'http_error', 'The receiver answered 500.', 'não deu');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, -4859022671347902983, 1798580758826, 1798580754859, NULL, 13, 2, 200, 2, true, '\x1663ccb73aad88038bfcfd931c', '\x201dd16328e35d1d1ef023663e', 'evt_replayed', 'manual', NULL, NULL, NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, -4859022671347902983, 1798580754867, 1798580754859, NULL, 9, 1, NULL, NULL, true, '\x1663ccb6fe65a55a7f28919664', '\x201dd16328e35d1d1ef023663e', 'evt_replayed', NULL, NULL, NULL, 'endpoint_disabled', 'The endpoint is disabled, so nothing was sent.', NULL);
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 20988673870991263, 1798580759120, 1798580759113, NULL, 12, 1, 200, 2, true, '\x1663ccb73f546acd3faf77a45d', '\x203ad0beb2770d43d2d99bf7de', 'evt_postback', NULL, NULL, NULL, NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 20988673870991263, 1798580759120, 1798580759113, NULL, 14, 1, 200, 6, true, '\x1663ccb73f647bd70d33a1b073', '\x20f845824729b618aad759506a', 'evt_postback', NULL, 'http://127.0.0.1:41371/pix', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, -3831109265528666738, 1798580759357, 1798580759346, NULL, 15, 1, 200, 1, true, '\x1663ccb742ec4e4382bb65d9ab', '\x20c93f412dad07518553dc672b', 'evt_cancelled', NULL, 'http://127.0.0.1:41371/pix', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, -4266885233113504846, 1798580759370, 1798580759362, NULL, 15, 1, 200, 3, true, '\x1663ccb74326a9534225206146', '\x20a5e2ffc75f015979d4ac891f', 'evt_erased', NULL, 'http://127.0.0.1:41371', '127.0.0.1', NULL, NULL, '');
INSERT INTO public.attempt_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, -7146820589755607362, 1798580759966, 1798580759957, 1798580760970, 5, 1, 503, 2, false, '\x1663ccb74c3e1a7a1a4aa5535a', '\x20b3975dff685231eca4d09c26', 'evt_waiting', NULL, NULL, NULL, 'http_error', 'The receiver answered 503.', '');
INSERT INTO public.audit VALUES (1798580752129, 'aud_663ccb6d49be5f4475ffe5206', 'admin', NULL, 'account.create', 'loja_7', NULL, 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798580752129, 'aud_663ccb6d49c2ca0bc8e0d0b89', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663ccb6d48ed2ff0d9e17da9a', NULL);
INSERT INTO public.audit VALUES (1798580752129, 'aud_663ccb6d49c40e59b1a1d72c0', 'admin', NULL, 'key.create', 'loja_7', 'test', 'key_663ccb6d48ef8bbc80e2d9d6f', NULL);
INSERT INTO public.audit VALUES (1798580752155, 'aud_663ccb6d504d34e0c70ff0c46', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663ccb6d4fc9581e97e3ac889', NULL);
INSERT INTO public.audit VALUES (1798580752178, 'aud_663ccb6d55ba9856a07fadcd1', 'admin', NULL, 'key.revoke', 'loja_7', 'live', 'key_663ccb6d4fc9581e97e3ac889', NULL);
INSERT INTO public.audit VALUES (1798580752199, 'aud_663ccb6d5b01cb68cfa4a6b83', 'admin', NULL, 'portal_link.create', 'loja_7', 'live', 'link_663ccb6d5afe7547298564f88', NULL);
INSERT INTO public.audit VALUES (1798580752245, 'aud_663ccb6d661f5af27be27526d', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663ccb6d65833443fb890021c', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798580752267, 'aud_663ccb6d6b7f26b97861677e6', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663ccb6d6af3474175d08459f', 'Ana (support)');
INSERT INTO public.audit VALUES (1798580752286, 'aud_663ccb6d702b47c625d958fb9', 'admin', NULL, 'token.revoke', NULL, NULL, 'tok_663ccb6d65833443fb890021c', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798580752307, 'aud_663ccb6d755ea7602c8a60d74', 'key_663ccb6d48ef8bbc80e2d9d6f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'postback_secret.rotate', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798580752331, 'aud_663ccb6d7b21756c9bb502043', 'key_663ccb6d48ef8bbc80e2d9d6f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'endpoint.create', 'loja_7', 'test', 'we_663ccb6d7a719e55bad6ba6c6', NULL);
INSERT INTO public.audit VALUES (1798580752347, 'aud_663ccb6d7f1b0e2c09a8bb21b', 'key_663ccb6d48ef8bbc80e2d9d6f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'endpoint.delete', 'loja_7', 'test', 'we_663ccb6d7a719e55bad6ba6c6', NULL);
INSERT INTO public.audit VALUES (1798580752364, 'aud_663ccb6d8357f24023f0ccd8d', 'key_663ccb6d48ef8bbc80e2d9d6f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'endpoint.create', 'loja_7', 'test', 'we_663ccb6d82b98c02dc587ea21', NULL);
INSERT INTO public.audit VALUES (1798580752386, 'aud_663ccb6d88bb17bb9ae84f26f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'endpoint.rotate_secret', 'loja_7', 'test', 'we_663ccb6d82b98c02dc587ea21', NULL);
INSERT INTO public.audit VALUES (1798580752400, 'aud_663ccb6d8bfdeb262058e5682', 'admin', NULL, 'format.create', NULL, NULL, 'own', NULL);
INSERT INTO public.audit VALUES (1798580752420, 'aud_663ccb6d90d4cbc74e32af1b0', 'admin', NULL, 'account.create', 'loja_moved', NULL, 'loja_moved', NULL);
INSERT INTO public.audit VALUES (1798580752420, 'aud_663ccb6d90d8ea12069c737d3', 'admin', NULL, 'key.create', 'loja_moved', 'live', 'key_663ccb6d8fe7c53c1702d0011', NULL);
INSERT INTO public.audit VALUES (1798580752420, 'aud_663ccb6d90da7ce994e1edf25', 'admin', NULL, 'key.create', 'loja_moved', 'test', 'key_663ccb6d8fea3994a4e4f96af', NULL);
INSERT INTO public.audit VALUES (1798580752468, 'aud_663ccb6d9cb165cbb5e81c4b0', 'key_663ccb6d8fea3994a4e4f96af', 'key_663ccb6d8fea3994a4e4f96af', 'endpoint.create', 'loja_moved', 'test', 'we_663ccb6d9a2540ffde080c1b4', NULL);
INSERT INTO public.audit VALUES (1798580752809, 'aud_663ccb6defc81a48abe81a804', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.paid', NULL);
INSERT INTO public.audit VALUES (1798580752824, 'aud_663ccb6df39503a2a3101537d', 'admin', NULL, 'event_type.save', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798580752838, 'aud_663ccb6df7140f53dd4862a1f', 'admin', NULL, 'event_type.delete', NULL, NULL, 'charge.gone', NULL);
INSERT INTO public.audit VALUES (1798580752853, 'aud_663ccb6dfaa7ecf241139417b', 'admin', NULL, 'account.create', 'loja_filtered', NULL, 'loja_filtered', NULL);
INSERT INTO public.audit VALUES (1798580752853, 'aud_663ccb6dfaaa122708d3bd124', 'admin', NULL, 'key.create', 'loja_filtered', 'live', 'key_663ccb6dfa00601ac05fe70ee', NULL);
INSERT INTO public.audit VALUES (1798580752853, 'aud_663ccb6dfaaae987114ce127f', 'admin', NULL, 'key.create', 'loja_filtered', 'test', 'key_663ccb6dfa034d70566ad2a3d', NULL);
INSERT INTO public.audit VALUES (1798580752885, 'aud_663ccb6e025cf116fc1cb1833', 'key_663ccb6dfa034d70566ad2a3d', 'key_663ccb6dfa034d70566ad2a3d', 'endpoint.create', 'loja_filtered', 'test', 'we_663ccb6dfea6def0426b4be85', NULL);
INSERT INTO public.audit VALUES (1798580754832, 'aud_663ccb6fdddccc900d531742c', 'key_663ccb6d48ef8bbc80e2d9d6f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'endpoint.update', 'loja_7', 'test', 'we_663ccb6d82b98c02dc587ea21', 'enabled');
INSERT INTO public.audit VALUES (1798580755052, 'aud_663ccb7013976afe53f03ec16', 'key_663ccb6d48ef8bbc80e2d9d6f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'endpoint.update', 'loja_7', 'test', 'we_663ccb6d82b98c02dc587ea21', 'enabled');
INSERT INTO public.audit VALUES (1798580755130, 'aud_663ccb70269eabf2cea598ed1', 'key_663ccb6d48ef8bbc80e2d9d6f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'replay.create', 'loja_7', 'test', 'rpl_663ccb7022c7986650e3604cc', NULL);
INSERT INTO public.audit VALUES (1798580755653, 'aud_663ccb70a6285fd3314cbbf84', 'key_663ccb6d48ef8bbc80e2d9d6f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'replay.cancel', 'loja_7', 'test', 'rpl_663ccb7022c7986650e3604cc', NULL);
INSERT INTO public.audit VALUES (1798580758065, 'aud_663ccb72f307d9e8e7f3d093a', 'key_663ccb6d48ef8bbc80e2d9d6f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'endpoint.ping', 'loja_7', 'test', 'we_663ccb6d82b98c02dc587ea21', 'att_663ccb72f2c18aea54674c270');
INSERT INTO public.audit VALUES (1798580758220, 'aud_663ccb7318f8a71d547147e21', 'key_663ccb6d48ef8bbc80e2d9d6f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'delivery.resend', 'loja_7', 'test', 'hook_2e8d4be2a608fbba7493519a', 'att_663ccb7318f1fdae49f24f1f7');
INSERT INTO public.audit VALUES (1798580758423, 'aud_663ccb734a6a1e7c1eabb0a2c', 'key_663ccb6d48ef8bbc80e2d9d6f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'replay.create', 'loja_7', 'test', 'rpl_663ccb734881b119ccf616359', NULL);
INSERT INTO public.audit VALUES (1798580759307, 'aud_663ccb74223c28e5d22ec16f7', 'admin', NULL, 'account.create', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798580759307, 'aud_663ccb74223e64670a3c5f05d', 'admin', NULL, 'key.create', 'loja_stopped', 'live', 'key_663ccb7421b6e67714bfd5a0a', NULL);
INSERT INTO public.audit VALUES (1798580759307, 'aud_663ccb74223f68edbbecf4817', 'admin', NULL, 'key.create', 'loja_stopped', 'test', 'key_663ccb7421b804b461dc00b33', NULL);
INSERT INTO public.audit VALUES (1798580759326, 'aud_663ccb7426dc31bf42babd475', 'admin', NULL, 'account.create', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798580759326, 'aud_663ccb7426ddc4b81e085931a', 'admin', NULL, 'key.create', 'loja_closed', 'live', 'key_663ccb7425c57f48fba20b228', NULL);
INSERT INTO public.audit VALUES (1798580759326, 'aud_663ccb7426de5d8a0fce63fe0', 'admin', NULL, 'key.create', 'loja_closed', 'test', 'key_663ccb7425c8037bcedc163fb', NULL);
INSERT INTO public.audit VALUES (1798580759547, 'aud_663ccb745cdd5e3c8477230a6', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663ccb745cd8ea3a9c97a291b', NULL);
INSERT INTO public.audit VALUES (1798580759571, 'aud_663ccb7462b06c0f24c9fccbd', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663ccb746131005a44ea061c0', NULL);
INSERT INTO public.audit VALUES (1798580759581, 'aud_663ccb746526de1fc3dfb0fee', 'admin', NULL, 'erasure.create', 'loja_stopped', 'test', 'era_663ccb746520e6e5b08184865', NULL);
INSERT INTO public.audit VALUES (1798580759602, 'aud_663ccb746a5a146592d9d53a2', 'admin', NULL, 'replay.create', 'loja_stopped', 'live', 'rpl_663ccb7467424d9f039746d77', NULL);
INSERT INTO public.audit VALUES (1798580759805, 'aud_663ccb749bdbf853e7bf21161', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663ccb749bd705acb7a87cd6d', NULL);
INSERT INTO public.audit VALUES (1798580759818, 'aud_663ccb749f1e0547e245e1a88', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663ccb749f1998899f320781b', NULL);
INSERT INTO public.audit VALUES (1798580759830, 'aud_663ccb74a21adbf1104ff542d', 'admin', NULL, 'pause.end', 'loja_stopped', NULL, 'pau_663ccb749bd705acb7a87cd6d', NULL);
INSERT INTO public.audit VALUES (1798580759841, 'aud_663ccb74a4c0a2ed9f652dedf', 'admin', NULL, 'account.suspend', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798580759841, 'aud_663ccb74a4c28a243f12d80a9', 'admin', NULL, 'account.update', 'loja_stopped', NULL, 'loja_stopped', 'name');
INSERT INTO public.audit VALUES (1798580759861, 'aud_663ccb74a98923751ef2f9f3f', 'admin', NULL, 'account.close', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798580759956, 'aud_663ccb74c0d4d3450ad25972f', 'key_663ccb6d48ed2ff0d9e17da9a', 'key_663ccb6d48ed2ff0d9e17da9a', 'endpoint.create', 'loja_7', 'live', 'we_663ccb74bf6416b6da38cb91f', NULL);
INSERT INTO public.audit VALUES (1798580764202, 'aud_663ccb78cd6548278fefcc2fe', 'key_663ccb6d48ef8bbc80e2d9d6f', 'key_663ccb6d48ef8bbc80e2d9d6f', 'postback_secret.read', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 6061655298428676138, 1798580752488, 1798580752488, 1798580752504, 1798580752542, NULL, 1798580752542, NULL, 2, 1, 1, 200, true, '\x203ec4320bf3d151d6c135b8fa', '\x1663ccb6db03d42202395b0966', 'evt_moved', NULL, 'http://127.0.0.1:41371', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -1235827682181441298, 1798580754607, 1798580754607, 1798580754628, 1798580754637, NULL, 1798580754637, NULL, 6, 1, 1, NULL, false, '\x201903a7d2298fbbb6eb54fbbb', '\x1663ccb6fae351f9c8781e94be', 'evt_resent', NULL, 'http://a..b/', 'invalid_url', 'test:loja_7', '');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -6707643920272363690, 1798580758063, 1798580758063, 1798580758063, 1798580758123, NULL, NULL, NULL, 11, 1, 1, 200, true, '\x20baaf7b977db6f1452673945f', '\x1663ccb72f2c18aea54674c270', 'evt_663ccb72f2b145f858c1cfea4', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -1235827682181441298, 1798580754607, 1798580754607, 1798580754628, 1798580758231, 1798580754637, NULL, 1798580755641, 12, 2, 2, 200, true, '\x202e8d4be2a608fbba7493519a', '\x1663ccb7318f1fdae49f24f1f7', 'evt_resent', NULL, NULL, NULL, 'test:loja_7', 'we_663ccb6d82b98c02dc587ea21');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -4859022671347902983, 1798580754848, 1798580754848, 1798580754859, 1798580758826, NULL, 1798580754867, NULL, 13, 2, 2, 200, true, '\x201dd16328e35d1d1ef023663e', '\x1663ccb73aad88038bfcfd931c', 'evt_replayed', 'rpl_663ccb734881b119ccf616359', NULL, NULL, 'test:loja_7', 'we_663ccb6d82b98c02dc587ea21');
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 20988673870991263, 1798580759064, 1798580759064, 1798580759113, 1798580759120, NULL, 1798580759120, NULL, 12, 1, 1, 200, true, '\x203ad0beb2770d43d2d99bf7de', '\x1663ccb73f546acd3faf77a45d', 'evt_postback', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, 20988673870991263, 1798580759064, 1798580759064, 1798580759113, 1798580759120, NULL, 1798580759120, NULL, 14, 1, 1, 200, true, '\x20f845824729b618aad759506a', '\x1663ccb73f647bd70d33a1b073', 'evt_postback', NULL, 'http://127.0.0.1:41371/pix', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -3831109265528666738, 1798580759338, 1798580759338, 1798580759346, 1798580759357, NULL, 1798580759357, NULL, 15, 1, 1, 200, true, '\x20c93f412dad07518553dc672b', '\x1663ccb742ec4e4382bb65d9ab', 'evt_cancelled', NULL, 'http://127.0.0.1:41371/pix', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -4266885233113504846, 1798580759345, 1798580759345, 1798580759362, 1798580759370, NULL, 1798580759370, NULL, 15, 1, 1, 200, true, '\x20a5e2ffc75f015979d4ac891f', '\x1663ccb74326a9534225206146', 'evt_erased', NULL, 'http://127.0.0.1:41371', NULL, NULL, NULL);
INSERT INTO public.delivery_rows_1892160000000 VALUES (1892160000000, -7146820589755607362, 1798580759945, 1798580759945, 1798580759957, 1798580759966, 1798580759966, NULL, 1798580760970, 5, 1, 1, 503, false, '\x20b3975dff685231eca4d09c26', '\x1663ccb74c3e1a7a1a4aa5535a', 'evt_waiting', NULL, NULL, 'http_error', 'test:loja_7', 'we_663ccb6d82b98c02dc587ea21');
INSERT INTO public.erasures VALUES (1, 'era_663ccb746520e6e5b08184865');
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -2486603551824744378, 6061655298428676138, 1798580752488, 1798580752488, 1798580752504, 11, 0, 468651574, 1, true, false, false, 'evt_moved', 'ch_93b22cf545de', NULL, '', '{"shown":"http://127.0.0.1:41371"}', NULL, NULL, NULL, '\x28b52ffd20bd950400f2c91f1e60259b0348fd551bdbfbdb31c2ae6986e828506aa71da50d0f9402821038555515ce194bdf8e149bfdfad247526f475fec0cdbd1005ea62270c9f2be16a5df5e78f602821c44366d871a497039a4310cb2c8eb7b13c8bd0cbdb377c40d637376c8ec437000b4cbbb9e9f813e7b3bdc8f05947876c8536c929ef87ac89c0a0500db317c60e3da190a0ac285d71c03');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -1219045598779943532, 552030713606725418, 1798580752909, 1798580752909, 1798580752921, 13, 1, 468651574, 3, true, false, false, 'evt_filtered', 'ch_edbc1dfcc8fd', NULL, '', NULL, 'filtered', NULL, NULL, '\x28b52ffd20c09d0400628a201e60b56a0348e9582cd71e19227ab56640882090ae5e6945bc11280d4912e0555519efb5856f677a9afcfac24b53674b5fecab1054956d9a2c238b7e2d0a9f9d7b76c3335ee10e3c04d85ce139c23562e00c777c27b2dcc9919ebd25eee3799fe6eccb2454f021ca458f6768a0cfde0eb73240f29c7d39e20e6014a405f8f8654e050400db31dc60e3b033d461af9907');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -8481915477519454255, -1235827682181441298, 1798580754607, 1798580754607, 1798580754628, 13, 3, 468651574, 4, true, false, false, 'evt_resent', 'ch_d294d140c560', 'or_5', 'we_663ccb6d82b98c02dc587ea21', '{"shown":"http://a..b/","flaw":"The URL''s host is neither a valid name nor a valid address"}', NULL, NULL, NULL, '\x28b52ffd20be850400e2491f1e70a5ce018820dd326d8c856a267217e27055e1d90b22231279c9feff5b025114adf758caf7f2308a3e3de5e3d3daf1497d19055c8ead7b6d0f043e2528afad7b75826019842bb270c9dae0b5a1b1c168ab3ddf7a2cb7b203afde91fb795e46b9fa26da100ce028029fe766a01b724081b97a2f1cd9395a809fdfe4500500db319c60e3a43394a339d6bce618');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -9175355129659871279, 1102799922651171114, 1798580754669, 1798580754669, 1798580754681, 13, 4, 468651574, 7, false, false, false, 'evt_e1038904ab9303aa9177ba9c', NULL, NULL, '', NULL, 'not_subscribed', NULL, NULL, '\x28b52ffd608400850800f6d2392050679d0381751172727abcf8652d64930e4e57559bc3fb7eb7da061f5555610d3000300030001c5fc1e40314712c0a523ecb0477e7a9a0bfde1237e481955f874d97615853450ca4ad26466b1083f1eb03df3d4247048dbd82940f3c02e1aeadf1eb016d598a44714ae2d801d08ec1c106cb611c776f7d915b79c2af37c57d778ed2f0f5a80102531f48f17c7de075dea4316b980636872908abb32c84c8b2bc6e7d3d19b85bbfbebb4ea22c2fbbeb34ed3822a388118944e2d1ac5e84223d48d0dda79c931f55b536f5c5dc29c2168512086eea7eee1ecdea2b8a2a09925394f8eb11d2a9e00d00580760b4f159983d64cdc735797786b5be614e07d868e3e0b45b96184e8c4345ae4b9501');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, -1846508393971273775, -5740541083619760167, 1798580754822, 1798580754822, 1798580754829, 13, 5, 468651574, 4, true, false, false, 'evt_silent', 'ch_0c49a9fcab3e', NULL, '', NULL, 'deliver_false', NULL, NULL, '\x28b52ffd20be950400e2c91f1f60b5ce0148e930355dab117e54d9ae10c22489412ad53f62fadd4c89a2200e555535e78ea5ef67829cfdfad2c7a9b7e3173b07967d06b70e794d61ded7a2f4db0bcf5ec81c1848a209a247125c167914826c797daf02b997a577f68edcd733849cb3c36623830fd232ef7a8e02ba1f2316e8ecfd70a2894a03f0f5b039150500db319c60e3a43394a339d6bce618');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3708696370703544273, -4859022671347902983, 1798580754848, 1798580754848, 1798580754859, 14, 6, 468651574, 8, true, false, false, 'evt_replayed', 'ch_9', NULL, 'we_663ccb6d82b98c02dc587ea21', NULL, NULL, NULL, NULL, '\x28b52ffd20a735040032091e1f60b5ce01b04148d6fb1b6a83317209611026490c31e9c7fe178d1c9224c0015555b5c2682bbd4ef434eac5ac2cccf35a545a57a19909c991140792c891cd0d1447b846089ce19c5e5de0571f9f9977e0ebf4e1d34027323c163f44659ed387a635f33a97eef4be07141e33c34f2a003d2e2bdd6908602a03000a1ba2d75070dba5a0');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 4637371156076212177, -6707643920272363690, 1798580758063, 1798580758063, 1798580758063, 15, 0, 0, 10, false, false, false, 'evt_663ccb72f2b145f858c1cfea4', NULL, NULL, 'we_663ccb6d82b98c02dc587ea21', NULL, NULL, NULL, NULL, '\x28b52ffd20e385050092cc2721504b9c03459151426d9ee74593ddfbfacd0c7725d8df6d4de4a246aa939999500351143d9323914d4319ca4834018aa258171d02b14f37c1f706080a4f4f759cb4f5a0aad7128b36c89841e9d8380f8c7c08dabb76f0e9020753465bbb904d0d48e841f3c054e9f7ed14c8ed18e13dbd13b8bf67e81c3c7d2036cff7fc34f4d33b723f2e589ca7238e9997afadc62c2417653459de3b18537a81bf87cda10400174b8cb1e61118f494b54a0f');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 273674196197879761, 20988673870991263, 1798580759064, 1798580759064, 1798580759113, 15, 7, 468651574, 4, true, false, false, 'evt_postback', 'ch_4bf2de350b57', NULL, 'we_663ccb6d82b98c02dc587ea21', '{"shown":"http://127.0.0.1:41371/pix"}', NULL, NULL, NULL, '\x28b52ffd20c0ad0400620a211f5047550748315e4e13ee8638262555d6e9aaaa42ae2021eec2e2d99899150c51142de78aa46fe691cb3e3de9e7d3dbf349bdd0de6a048e4ce01948029f12a4dfde78f500e358846bda0c2d188063032b86832d767d2f12b9971d78f59edcd77394cbd5a3b20dc103ce26f07a6e0efaeacd70432678f2ea05705f4fd9206dc0d747e5500400db31dc60e3b033d461af9907');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 6542207337578342578, -4266885233113504846, 1798580759345, 1798580759345, 1798580759362, 17, 9, 468651574, 16, true, false, true, 'evt_erased', 'ch_cfe089837d5d', 'evt_erased', '', '{"shown":"http://127.0.0.1:41371"}', NULL, NULL, NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395432313a34353a35392e3334355a222c2264617461223a7b7d7d');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 3598259587680020658, -3831109265528666738, 1798580759338, 1798580759338, 1798580759346, 17, 8, 468651574, 16, true, true, false, 'evt_cancelled', 'ch_443ef6c18472', 'evt_cancelled', '', '{"shown":"http://127.0.0.1:41371/pix"}', NULL, NULL, NULL, '\x28b52ffd20c1b50400724a211f50656c0e0825b35618d1cdb4ca6e9abb22aa1a157534354f3c701a9919d303d77519313aa66fa88a9e3d3bd353556f5367ed2f00152793021f102e8c3c63967e7be7db07ca7114115104aa7b82f888e788e419effade65722f4ff2ed4d715fcf337ade3e9b950a364ccbc8eb590ae8b737c42df94088de3ed97158422b9706e0eb67732b0400db31fc60e3b033d489af9907');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 1521076026712567761, -7146820589755607362, 1798580759945, 1798580759945, 1798580759957, 19, 10, 468651574, 4, true, false, false, 'evt_waiting', 'ch_c9a2a3a7507e', NULL, 'we_663ccb6d82b98c02dc587ea21', NULL, NULL, NULL, NULL, '\x28b52ffd20bfa5040052ca201f60b5ce01c8a845a863a811422ab40b1b920e0330fbac69ffdfcd44c3305802555519ce1da96f677a9a7d3ef5d2d4dbd2739d13a3251b58b6ee29cc7b26a5df5ef87542435ce19a36440f36708c6007216006bbbe5781dccbd1fb7a4bdcd7337c9aafc3b850c14bb4ccbb9ea180fe7a3bdc8f0d85e7eb8b133b2e80d207be1ec653010400db31bc60e3b033d459af8907');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 7231219632332143973, 4897503522347808197, 1798580759971, 1798580759971, 1798580759980, 20, 11, 468651574, 17, true, false, false, 'evt_held_1', 'ch_held', NULL, 'we_663ccb74bf6416b6da38cb91f', NULL, NULL, NULL, NULL, '\x28b52ffd2094ad030002c8191b70897325b6d4bff0c2473485c8b84b5518b888080cea5cb2feff8551145997bff69c0d0342e7a63ab9a0060c61092601548bc0d6b1d421588065f466d36fde714efea32c465f99849355c906f9c1c9e78c7eb35827afe2eb8e30304e564d97bfb6cf8d56c5500300041b829da18c794d3c');
INSERT INTO public.event_rows_1892160000000 VALUES (1892160000000, 912748562012241253, 938456657206764513, 1798580759977, 1798580759977, 1798580759992, 20, 12, 468651574, 17, true, false, false, 'evt_held_2', 'ch_held', NULL, 'we_663ccb74bf6416b6da38cb91f', NULL, NULL, NULL, NULL, '\x28b52ffd2094c5030002881a1e60356e0348db82ff0fe2a0112b4d9c8c290a56b285f66ae380510000e702efbdaf63a6d87a513c796ddda31714251d29c944900812121a8818030ce0f3ad6ab9959b7574769a7b9e77491c7d9b32071f1a65eb796602fae80dc0bd1861588e8e6a1d33d50e3fbfed4f0300041b829da18c794d3c');
INSERT INTO public.expiry VALUES (315360000000, -1355019255581);
INSERT INTO public.migrations VALUES ('0001_history');
INSERT INTO public.migrations VALUES ('0002_event_sequence');
INSERT INTO public.migrations VALUES ('0003_record_order');
INSERT INTO public.migrations VALUES ('0004_stopped_events');
INSERT INTO public.migrations VALUES ('0005_formats_and_sources');
INSERT INTO public.migrations VALUES ('0006_audit');
INSERT INTO public.migrations VALUES ('0007_periods');
INSERT INTO public.migrations VALUES ('0008_arrivals');
INSERT INTO public.periods VALUES (1892160000000, false);
INSERT INTO public.positions VALUES ('reenvio.controls', 0, 7);
INSERT INTO public.positions VALUES ('reenvio.history', 0, 42);
INSERT INTO public.positions VALUES ('reenvio.audit', 0, 51);
INSERT INTO public.replay_counts VALUES (1798580758826, 1, 0, 'rpl_663ccb734881b119ccf616359', 0, NULL);
INSERT INTO public.replays VALUES (1798580755115, 3, 'rpl_663ccb7022c7986650e3604cc', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663ccb7022c7986650e3604cc","created_at":1798580755115,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":3}');
INSERT INTO public.replays VALUES (1798580758415, 3, 'rpl_663ccb734881b119ccf616359', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663ccb734881b119ccf616359","created_at":1798580758415,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}');
INSERT INTO public.replays VALUES (1798580759589, 3, 'rpl_663ccb7467424d9f039746d77', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_663ccb7467424d9f039746d77","created_at":1798580759589,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}');
INSERT INTO public.requests VALUES (1798580754859, true, 'att_663ccb708820a34314bd772bb', 'test:loja_7', 'hook_1dd16328e35d1d1ef023663e', 'we_663ccb6d82b98c02dc587ea21', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798580758063, true, 'att_663ccb72f2c18aea54674c270', 'test:loja_7', 'hook_baaf7b977db6f1452673945f', 'we_663ccb6d82b98c02dc587ea21', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798580754628, true, 'att_663ccb7318f1fdae49f24f1f7', 'test:loja_7', 'hook_2e8d4be2a608fbba7493519a', 'we_663ccb6d82b98c02dc587ea21', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798580754859, true, 'att_663ccb73aad88038bfcfd931c', 'test:loja_7', 'hook_1dd16328e35d1d1ef023663e', 'we_663ccb6d82b98c02dc587ea21', NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 1, '\x65019fc11f3011e5158992cd0c83d54e', 'test:loja_moved', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 2, '\x6569e69dd876db2fa04ca631c6269f0a', 'test:loja_moved', 'charge.paid', '', 'success', 'event', 'own', NULL, NULL, 'Reenvio/0.2.0', NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 3, '\x8c860fb17e75897537b067be7025114f', 'test:loja_filtered', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 4, '\x1c168172a95805670c85728cce55069e', 'test:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 5, '\x256545aa1ebb0ec4dd087cd4f3133ce2', 'test:loja_7', 'charge.paid', 'we_663ccb6d82b98c02dc587ea21', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:41371', '127.0.0.1', 'Reenvio/0.2.0', 'Authorization X-Token');
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 6, '\xda076561df9d72013051f47f22499ae4', 'test:loja_7', 'charge.paid', '', 'dead', 'event', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 7, '\x42715d2da96860bc28abe26bf724a55b', 'test:loja_7', 'webhook.delivery_dead', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 8, '\x3d76779b96e9a1ebb4900ae96ffa8a7c', 'test:loja_7', 'charge.refunded', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 9, '\x54121a55bd1d2790ac6c0abbe6c861be', 'test:loja_7', 'charge.refunded', 'we_663ccb6d82b98c02dc587ea21', 'failed', 'delivery', NULL, 'http://ana:***@127.0.0.1:41371', '127.0.0.1', NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 10, '\x6b9a15267bb30529276e2a08a917f11e', 'test:loja_7', 'ping', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 11, '\xa888130a24bcebc781ec0cd05b13861d', 'test:loja_7', 'ping', 'we_663ccb6d82b98c02dc587ea21', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:41371', '127.0.0.1', 'Reenvio/0.2.0', 'Authorization X-Token');
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 12, '\x5c8c21cab2e9fc6257f45af05a2b7854', 'test:loja_7', 'charge.paid', 'we_663ccb6d82b98c02dc587ea21', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:41371', '127.0.0.1', 'Reenvio/0.2.0', 'Authorization X-Token');
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 13, '\x633b23ff9aac0e40e60bc8f73abc148d', 'test:loja_7', 'charge.refunded', 'we_663ccb6d82b98c02dc587ea21', 'success', 'delivery', NULL, 'http://ana:***@127.0.0.1:41371', '127.0.0.1', 'Reenvio/0.2.0', 'Authorization X-Token');
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 14, '\x1830a9728dfd4880ce80a4ede334d1cd', 'test:loja_7', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.2.0', NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 15, '\x68761f41677759793b71721962837bea', 'test:loja_stopped', 'charge.paid', '', 'success', 'event', NULL, NULL, NULL, 'Reenvio/0.2.0', NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 16, '\xed02fca083bfd0a4e6893342b58ba380', 'test:loja_stopped', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.streams OVERRIDING SYSTEM VALUE VALUES (1892160000000, 17, '\x76deac94de2d96248faf37dba56f7ef6', 'live:loja_7', 'charge.paid', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
ALTER TABLE ONLY public.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (scope, hour, endpoint_id);
ALTER TABLE ONLY public.arrivals
    ADD CONSTRAINT arrivals_pkey PRIMARY KEY (scope, partition, record_offset);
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
CREATE INDEX arrivals_by_age ON public.arrivals USING btree (accepted_at);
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
