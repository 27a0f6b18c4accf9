CREATE TYPE public.attempt_fact AS (
	id text COLLATE pg_catalog."C",
	scope text COLLATE pg_catalog."C",
	code text,
	event_id text,
	event_type text,
	endpoint_id text COLLATE pg_catalog."C",
	body_id text,
	digest bigint,
	event_at bigint,
	published_at bigint,
	accepted_at bigint,
	created_at bigint,
	number integer,
	trigger text,
	status text,
	status_code integer,
	response_ms integer,
	error text,
	error_detail text,
	next_attempt_at bigint,
	url text,
	host text,
	user_agent text,
	masked_headers text,
	excerpt text,
	replay_id text
);
CREATE TYPE public.event_fact AS (
	id text,
	scope text,
	digest bigint,
	type text,
	created_at bigint,
	published_at bigint,
	accepted_at bigint,
	stamp bigint,
	is_charge boolean,
	charge_code text,
	order_code text,
	endpoint_ids text[],
	postback text,
	not_sent_reason text,
	body bytea
);
CREATE TYPE public.event_fact_2 AS (
	id text,
	scope text,
	digest bigint,
	type text,
	created_at bigint,
	published_at bigint,
	accepted_at bigint,
	stamp bigint,
	is_charge boolean,
	charge_code text,
	order_code text,
	endpoint_ids text[],
	postback text,
	not_sent_reason text,
	body bytea,
	sequence bigint
);
CREATE TYPE public.event_fact_3 AS (
	id text,
	scope text,
	digest bigint,
	type text,
	created_at bigint,
	published_at bigint,
	accepted_at bigint,
	stamp bigint,
	is_charge boolean,
	charge_code text,
	order_code text,
	endpoint_ids text[],
	postback text,
	not_sent_reason text,
	body bytea,
	sequence bigint,
	input bigint
);
CREATE TABLE public.activity (
    hour bigint NOT NULL,
    succeeded bigint NOT NULL,
    failed bigint NOT NULL,
    answered bigint NOT NULL,
    response_ms bigint NOT NULL,
    last_success_at bigint,
    last_failure_at bigint,
    scope text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='50');
CREATE TABLE public.attempts (
    digest bigint NOT NULL,
    created_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    next_attempt_at bigint,
    number integer NOT NULL,
    status_code integer,
    response_ms integer,
    resolved boolean NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    code text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    event_type text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    trigger text NOT NULL,
    body_id text NOT NULL,
    url text NOT NULL,
    host text NOT NULL,
    error text,
    error_detail text,
    user_agent text,
    masked_headers text,
    excerpt text
);
CREATE TABLE public.deliveries (
    digest bigint NOT NULL,
    event_at bigint NOT NULL,
    created_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    planned_at bigint,
    ended_at bigint,
    next_attempt_at bigint,
    url_key bigint NOT NULL,
    attempts integer NOT NULL,
    last_number integer NOT NULL,
    status_code integer,
    succeeded boolean NOT NULL,
    code text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    event_type text NOT NULL COLLATE pg_catalog."C",
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    last_attempt_id text NOT NULL COLLATE pg_catalog."C",
    last_replay_id text COLLATE pg_catalog."C",
    body_id text NOT NULL,
    url text NOT NULL,
    error text
);
CREATE TABLE public.events (
    digest bigint NOT NULL,
    created_at bigint NOT NULL,
    published_at bigint NOT NULL,
    accepted_at bigint NOT NULL,
    stamp bigint NOT NULL,
    is_charge boolean NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    charge_code text COLLATE pg_catalog."C",
    order_code text COLLATE pg_catalog."C",
    endpoint_ids text[] NOT NULL,
    postback text,
    not_sent_reason text,
    body bytea NOT NULL,
    sequence bigint DEFAULT 0 NOT NULL,
    input bigint DEFAULT 0 NOT NULL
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
    sequence bigint DEFAULT 0 NOT NULL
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
    replay_id text NOT NULL COLLATE pg_catalog."C"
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
INSERT INTO public.activity VALUES (1798351200000, 1, 1, 1, 3, 1798352624714, 1798352620727, 'test:loja_7', '');
INSERT INTO public.activity VALUES (1798351200000, 4, 3, 6, 19, 1798352624714, 1798352624848, 'test:loja_7', 'we_6639799005f46be111629efda');
INSERT INTO public.attempts VALUES (-3777121372031045257, 1798352620727, 1798352620700, NULL, 1, NULL, NULL, false, 'att_663979923aba88550aa5ba090', 'test:loja_7', 'hook_1903a7d2298fbbb6eb54fbbb', 'evt_resent', 'charge.paid', '', 'dead', 'automatic', 'event', 'http://a..b/', '', 'invalid_url', 'The URL''s host is neither a valid name nor a valid address.', NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (-4863763970087889454, 1798352623855, 1798352623799, NULL, 1, 200, 7, true, 'att_6639799528f119070b1e9bbcf', 'test:loja_7', 'hook_f61378ea6a9492da0d202f10', 'evt_6639799528e732f2ee3599b1a', 'ping', 'we_6639799005f46be111629efda', 'success', 'ping', 'delivery', 'http://ana:***@127.0.0.1:36049', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (-3777121372031045257, 1798352624015, 1798352620700, NULL, 2, 200, 2, true, 'att_663979955ba17d940352d3663', 'test:loja_7', 'hook_4a3fbed601d37a50b4d8ddd6', 'evt_resent', 'charge.paid', 'we_6639799005f46be111629efda', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:36049', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (-3777121372031045257, 1798352620727, 1798352620700, 1798352621734, 1, 500, 5, true, 'att_663979923c4eebf499d9d0072', 'test:loja_7', 'hook_4a3fbed601d37a50b4d8ddd6', 'evt_resent', 'charge.paid', 'we_6639799005f46be111629efda', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:36049', '127.0.0.1', 'http_error', 'The receiver answered 500.', 'Reenvio/0.1.0', 'Authorization X-Token', 'não deu');
INSERT INTO public.attempts VALUES (-970899738184018467, 1798352624492, 1798352620936, NULL, 2, 200, 3, true, 'att_66397995d068ec74f285b1a76', 'test:loja_7', 'hook_10bfd7653d25f3dc6a83936f', 'evt_replayed', 'charge.refunded', 'we_6639799005f46be111629efda', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:36049', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (-970899738184018467, 1798352620959, 1798352620936, NULL, 1, NULL, NULL, true, 'att_66397992736ba3ae47eb3f96b', 'test:loja_7', 'hook_10bfd7653d25f3dc6a83936f', 'evt_replayed', 'charge.refunded', 'we_6639799005f46be111629efda', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:36049', '127.0.0.1', 'endpoint_disabled', 'The endpoint is disabled, so nothing was sent.', NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (7611920873162180106, 1798352624714, 1798352624708, NULL, 1, 200, 1, true, 'att_6639799608a789ef10d354ef2', 'test:loja_7', 'hook_78bcaed7e31c7bfe39ae322a', 'evt_postback', 'charge.paid', 'we_6639799005f46be111629efda', 'success', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:36049', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (7611920873162180106, 1798352624714, 1798352624708, NULL, 1, 200, 3, true, 'att_663979960934550106ccfa502', 'test:loja_7', 'hook_f845824729b618aad759506a', 'evt_postback', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:36049/pix', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '');
INSERT INTO public.attempts VALUES (-8385507685787203648, 1798352624848, 1798352624833, 1798352625850, 1, 503, 1, false, 'att_663979962944304155d25c158', 'test:loja_7', 'hook_e544bbf170e3101e92a082bb', 'evt_waiting', 'charge.paid', 'we_6639799005f46be111629efda', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:36049', '127.0.0.1', 'http_error', 'The receiver answered 503.', 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.deliveries VALUES (-3777121372031045257, 1798352620678, 1798352620678, 1798352620700, 1798352620727, NULL, 1798352620727, NULL, -7190718485832282868, 1, 1, NULL, false, 'hook_1903a7d2298fbbb6eb54fbbb', 'test:loja_7', 'evt_resent', 'charge.paid', '', 'att_663979923aba88550aa5ba090', NULL, 'event', 'http://a..b/', 'invalid_url');
INSERT INTO public.deliveries VALUES (-4863763970087889454, 1798352623799, 1798352623799, 1798352623799, 1798352623855, NULL, NULL, NULL, 7933953296888165307, 1, 1, 200, true, 'hook_f61378ea6a9492da0d202f10', 'test:loja_7', 'evt_6639799528e732f2ee3599b1a', 'ping', 'we_6639799005f46be111629efda', 'att_6639799528f119070b1e9bbcf', NULL, 'delivery', 'http://ana:***@127.0.0.1:36049', NULL);
INSERT INTO public.deliveries VALUES (-3777121372031045257, 1798352620678, 1798352620678, 1798352620700, 1798352624015, 1798352620727, NULL, 1798352621734, 7933953296888165307, 2, 2, 200, true, 'hook_4a3fbed601d37a50b4d8ddd6', 'test:loja_7', 'evt_resent', 'charge.paid', 'we_6639799005f46be111629efda', 'att_663979955ba17d940352d3663', NULL, 'delivery', 'http://ana:***@127.0.0.1:36049', NULL);
INSERT INTO public.deliveries VALUES (-970899738184018467, 1798352620925, 1798352620925, 1798352620936, 1798352624492, NULL, 1798352620959, NULL, 7933953296888165307, 2, 2, 200, true, 'hook_10bfd7653d25f3dc6a83936f', 'test:loja_7', 'evt_replayed', 'charge.refunded', 'we_6639799005f46be111629efda', 'att_66397995d068ec74f285b1a76', 'rpl_663979956761403d2fef00157', 'delivery', 'http://ana:***@127.0.0.1:36049', NULL);
INSERT INTO public.deliveries VALUES (7611920873162180106, 1798352624699, 1798352624699, 1798352624708, 1798352624714, NULL, 1798352624714, NULL, 7933953296888165307, 1, 1, 200, true, 'hook_78bcaed7e31c7bfe39ae322a', 'test:loja_7', 'evt_postback', 'charge.paid', 'we_6639799005f46be111629efda', 'att_6639799608a789ef10d354ef2', NULL, 'delivery', 'http://ana:***@127.0.0.1:36049', NULL);
INSERT INTO public.deliveries VALUES (7611920873162180106, 1798352624699, 1798352624699, 1798352624708, 1798352624714, NULL, 1798352624714, NULL, -1755912884369070072, 1, 1, 200, true, 'hook_f845824729b618aad759506a', 'test:loja_7', 'evt_postback', 'charge.paid', '', 'att_663979960934550106ccfa502', NULL, 'event', 'http://127.0.0.1:36049/pix', NULL);
INSERT INTO public.deliveries VALUES (-8385507685787203648, 1798352624826, 1798352624826, 1798352624833, 1798352624848, 1798352624848, NULL, 1798352625850, 7933953296888165307, 1, 1, 503, false, 'hook_e544bbf170e3101e92a082bb', 'test:loja_7', 'evt_waiting', 'charge.paid', 'we_6639799005f46be111629efda', 'att_663979962944304155d25c158', NULL, 'delivery', 'http://ana:***@127.0.0.1:36049', 'http_error');
INSERT INTO public.events VALUES (-3777121372031045257, 1798352620678, 1798352620678, 1798352620700, 8, true, 'test:loja_7', 'evt_resent', 'charge.paid', 'ch_c31b26e461d9', 'or_5', '{we_6639799005f46be111629efda}', '{"shown":"http://a..b/","flaw":"The URL''s host is neither a valid name nor a valid address"}', NULL, '\x7b226964223a226576745f726573656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375430363a32333a34302e3637385a222c2264617461223a7b226f626a656374223a207b226964223a202263685f633331623236653436316439222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 1, 969079766);
INSERT INTO public.events VALUES (-1691986309600639403, 1798352620767, 1798352620767, 1798352620779, 8, false, 'test:loja_7', 'evt_e1038904ab9303aa9177ba9c', 'webhook.delivery_dead', NULL, NULL, '{}', NULL, 'not_subscribed', '\x7b226964223a226576745f653130333839303461623933303361613931373762613963222c226f626a656374223a226576656e74222c2274797065223a22776562686f6f6b2e64656c69766572795f64656164222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375430363a32333a34302e3736375a222c2264617461223a7b226f626a656374223a7b22636f6465223a22686f6f6b5f313930336137643232393866626262366562353466626262222c22617474656d70745f6964223a226174745f36363339373939323361626138383535306161356261303930222c226576656e745f6964223a226576745f726573656e74222c226576656e745f74797065223a226368617267652e70616964222c22656e64706f696e745f6964223a6e756c6c2c2275726c223a22687474703a2f2f612e2e622f222c22617474656d707473223a312c227374617475735f636f6465223a6e756c6c2c226572726f72223a22696e76616c69645f75726c227d7d7d', 2, 969079766);
INSERT INTO public.events VALUES (-2924969863791170935, 1798352620893, 1798352620893, 1798352620906, 8, true, 'test:loja_7', 'evt_silent', 'charge.paid', 'ch_833c65340b2e', NULL, '{}', NULL, 'deliver_false', '\x7b226964223a226576745f73696c656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375430363a32333a34302e3839335a222c2264617461223a7b226f626a656374223a207b226964223a202263685f383333633635333430623265222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 3, 969079766);
INSERT INTO public.events VALUES (-970899738184018467, 1798352620925, 1798352620925, 1798352620936, 9, true, 'test:loja_7', 'evt_replayed', 'charge.refunded', 'ch_9', NULL, '{we_6639799005f46be111629efda}', NULL, NULL, '\x7b226964223a226576745f7265706c61796564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e726566756e646564222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375430363a32333a34302e3932355a222c2264617461223a7b226f626a656374223a207b226964223a202263685f39222c2022616d6f756e74223a2031302e317d7d7d', 4, 969079766);
INSERT INTO public.events VALUES (-4863763970087889454, 1798352623799, 1798352623799, 1798352623799, 10, false, 'test:loja_7', 'evt_6639799528e732f2ee3599b1a', 'ping', NULL, NULL, '{we_6639799005f46be111629efda}', NULL, NULL, '\x7b226964223a226576745f36363339373939353238653733326632656533353939623161222c226f626a656374223a226576656e74222c2274797065223a2270696e67222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375430363a32333a34332e3739395a222c2264617461223a7b226f626a656374223a7b22656e64706f696e745f6964223a2277655f36363339373939303035663436626531313136323965666461222c2275726c223a22687474703a2f2f616e613a2a2a2a403132372e302e302e313a3336303439227d7d7d', 0, 0);
INSERT INTO public.events VALUES (7611920873162180106, 1798352624699, 1798352624699, 1798352624708, 10, true, 'test:loja_7', 'evt_postback', 'charge.paid', 'ch_26bb75dbfb92', NULL, '{we_6639799005f46be111629efda}', '{"shown":"http://127.0.0.1:36049/pix"}', NULL, '\x7b226964223a226576745f706f73746261636b222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375430363a32333a34342e3639395a222c2264617461223a7b226f626a656374223a207b226964223a202263685f323662623735646266623932222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 5, 969079766);
INSERT INTO public.events VALUES (-8385507685787203648, 1798352624826, 1798352624826, 1798352624833, 10, true, 'test:loja_7', 'evt_waiting', 'charge.paid', 'ch_a5d7122d94e2', NULL, '{we_6639799005f46be111629efda}', NULL, NULL, '\x7b226964223a226576745f77616974696e67222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375430363a32333a34342e3832365a222c2264617461223a7b226f626a656374223a207b226964223a202263685f613564373132326439346532222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 6, 969079766);
INSERT INTO public.events VALUES (5923884924047152067, 1798352624848, 1798352624848, 1798352624855, 11, true, 'live:loja_7', 'evt_held_1', 'charge.paid', 'ch_held', NULL, '{we_66397996250b70029dd063691}', NULL, NULL, '\x7b226964223a226576745f68656c645f31222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32375430363a32333a34342e3834385a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 7, 969079766);
INSERT INTO public.events VALUES (8432199549479279180, 1798352624858, 1798352624858, 1798352624871, 11, true, 'live:loja_7', 'evt_held_2', 'charge.paid', 'ch_held', NULL, '{we_66397996250b70029dd063691}', NULL, NULL, '\x7b226964223a226576745f68656c645f32222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32375430363a32333a34342e3835385a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 8, 969079766);
INSERT INTO public.migrations VALUES ('0001_history');
INSERT INTO public.migrations VALUES ('0002_event_sequence');
INSERT INTO public.migrations VALUES ('0003_record_order');
INSERT INTO public.positions VALUES ('reenvio.history', 0, 31);
INSERT INTO public.replay_counts VALUES (1798352624492, 1, 0, 'rpl_663979956761403d2fef00157');
INSERT INTO public.replays VALUES (1798352621083, 3, 'rpl_6639799291c403e64b0910cb1', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_6639799291c403e64b0910cb1","created_at":1798352621083,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":3}');
INSERT INTO public.replays VALUES (1798352624055, 3, 'rpl_663979956761403d2fef00157', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663979956761403d2fef00157","created_at":1798352624055,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}');
INSERT INTO public.requests VALUES (1798352620936, true, 'att_66397992a959dfcc6529f3656', 'test:loja_7', 'hook_10bfd7653d25f3dc6a83936f', 'we_6639799005f46be111629efda', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798352623799, true, 'att_6639799528f119070b1e9bbcf', 'test:loja_7', 'hook_f61378ea6a9492da0d202f10', 'we_6639799005f46be111629efda', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798352620700, true, 'att_663979955ba17d940352d3663', 'test:loja_7', 'hook_4a3fbed601d37a50b4d8ddd6', 'we_6639799005f46be111629efda', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798352620936, true, 'att_66397995d068ec74f285b1a76', 'test:loja_7', 'hook_10bfd7653d25f3dc6a83936f', 'we_6639799005f46be111629efda', NULL, NULL, NULL);
ALTER TABLE ONLY public.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (scope, hour, endpoint_id);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id, scope, digest);
ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.old_charges
    ADD CONSTRAINT old_charges_pkey PRIMARY KEY (code, scope);
ALTER TABLE ONLY public.positions
    ADD CONSTRAINT positions_pkey PRIMARY KEY (topic, partition);
ALTER TABLE ONLY public.replay_counts
    ADD CONSTRAINT replay_counts_pkey PRIMARY KEY (replay_id);
ALTER TABLE ONLY public.replays
    ADD CONSTRAINT replays_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);
CREATE INDEX activity_by_age ON public.activity USING btree (hour);
CREATE INDEX attempts_by_age ON public.attempts USING btree (accepted_at);
CREATE INDEX attempts_by_event ON public.attempts USING btree (event_id, scope);
CREATE INDEX attempts_stream ON public.attempts USING btree (scope, endpoint_id, event_type, status, resolved, created_at, id);
CREATE INDEX deliveries_by_age ON public.deliveries USING btree (accepted_at);
CREATE INDEX deliveries_by_url ON public.deliveries USING btree (url_key, scope, event_type, succeeded, created_at, code);
CREATE INDEX deliveries_stream ON public.deliveries USING btree (scope, event_type, succeeded, created_at, code);
CREATE INDEX deliveries_to_replay ON public.deliveries USING btree (scope, endpoint_id, event_at, code) WHERE (NOT succeeded);
CREATE INDEX deliveries_updated_late ON public.deliveries USING btree (scope, length(((updated_at - created_at))::text), created_at, code, updated_at) WHERE ((updated_at - created_at) > 60000);
CREATE INDEX events_by_age ON public.events USING btree (accepted_at);
CREATE INDEX events_by_charge ON public.events USING btree (charge_code) WHERE (charge_code IS NOT NULL);
CREATE INDEX events_by_order ON public.events USING btree (order_code) WHERE (order_code IS NOT NULL);
CREATE INDEX events_stream ON public.events USING btree (scope, type, created_at, id);
CREATE INDEX old_charges_by_age ON public.old_charges USING btree (accepted_at);
CREATE INDEX replay_counts_by_age ON public.replay_counts USING btree (updated_at);
CREATE INDEX replays_by_age ON public.replays USING btree (created_at);
CREATE INDEX replays_running ON public.replays USING btree (id) WHERE (status = 'running'::text);
CREATE INDEX replays_stream ON public.replays USING btree (scope, created_at, id);
CREATE INDEX requests_by_age ON public.requests USING btree (accepted_at);
CREATE INDEX requests_pending ON public.requests USING btree (code) WHERE (NOT done);
CREATE INDEX requests_pending_by_replay ON public.requests USING btree (replay_id, endpoint_id) WHERE (NOT done);
