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
    endpoint_id text NOT NULL COLLATE pg_catalog."C",
    last_error text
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
CREATE TABLE public.erasures (
    events bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C"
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
    input bigint DEFAULT 0 NOT NULL,
    cancelled boolean DEFAULT false NOT NULL,
    erased boolean DEFAULT false NOT NULL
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
    erased boolean DEFAULT false NOT NULL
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
INSERT INTO public.activity VALUES (1798376400000, 1, 1, 1, 4, 1798376631197, 1798376628174, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798376400000, 2, 0, 2, 5, 1798376631409, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798376400000, 4, 3, 6, 19, 1798376631196, 1798376632657, 'test:loja_7', 'we_6639d2ffe9a9a6f617a535aa0', 'http_error');
INSERT INTO public.attempts VALUES (1284617103827586047, 1798376628174, 1798376628152, NULL, 1, NULL, NULL, false, 'att_6639d30183efb1c432020355e', 'test:loja_7', 'hook_1903a7d2298fbbb6eb54fbbb', 'evt_resent', 'charge.paid', '', 'dead', 'automatic', 'event', 'http://a..b/', '', 'invalid_url', 'The URL''s host is neither a valid name nor a valid address.', NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (-6894195363890851064, 1798376630653, 1798376630598, NULL, 1, 200, 7, true, 'att_6639d303d3ddd3a958d0a6e47', 'test:loja_7', 'hook_ecce782141853d82f2432e28', 'evt_6639d303d3d752b04c867ad78', 'ping', 'we_6639d2ffe9a9a6f617a535aa0', 'success', 'ping', 'delivery', 'http://ana:***@127.0.0.1:40823', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (1284617103827586047, 1798376630810, 1798376628152, NULL, 2, 200, 4, true, 'att_6639d3040481089654713567d', 'test:loja_7', 'hook_7383f630ff0d19784fd91091', 'evt_resent', 'charge.paid', 'we_6639d2ffe9a9a6f617a535aa0', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:40823', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (1284617103827586047, 1798376628174, 1798376628152, 1798376629180, 1, 500, 3, true, 'att_6639d30185312ed4b56abf6d4', 'test:loja_7', 'hook_7383f630ff0d19784fd91091', 'evt_resent', 'charge.paid', 'we_6639d2ffe9a9a6f617a535aa0', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:40823', '127.0.0.1', 'http_error', 'The receiver answered 500.', 'Reenvio/0.1.0', 'Authorization X-Token', 'não deu');
INSERT INTO public.attempts VALUES (-6407300467351665459, 1798376631033, 1798376628388, NULL, 2, 200, 1, true, 'att_6639d3043ba8b001df7a173d0', 'test:loja_7', 'hook_ac9cc9a33ebf6efa6d7bb9c4', 'evt_replayed', 'charge.refunded', 'we_6639d2ffe9a9a6f617a535aa0', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:40823', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (-6407300467351665459, 1798376628402, 1798376628388, NULL, 1, NULL, NULL, true, 'att_6639d301bb7d04bdd3fb13d54', 'test:loja_7', 'hook_ac9cc9a33ebf6efa6d7bb9c4', 'evt_replayed', 'charge.refunded', 'we_6639d2ffe9a9a6f617a535aa0', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:40823', '127.0.0.1', 'endpoint_disabled', 'The endpoint is disabled, so nothing was sent.', NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (542483640167259602, 1798376631196, 1798376631185, NULL, 1, 200, 2, true, 'att_6639d3046693ef2c564096f71', 'test:loja_7', 'hook_66b02d5f847dcd258e589c16', 'evt_postback', 'charge.paid', 'we_6639d2ffe9a9a6f617a535aa0', 'success', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:40823', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (542483640167259602, 1798376631197, 1798376631185, NULL, 1, 200, 4, true, 'att_6639d30467211a64727dd4ce1', 'test:loja_7', 'hook_f845824729b618aad759506a', 'evt_postback', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:40823/pix', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '');
INSERT INTO public.attempts VALUES (-7268483696653506898, 1798376631400, 1798376631386, NULL, 1, 200, 3, true, 'att_6639d304986958e2121aaff19', 'test:loja_stopped', 'hook_c93f412dad07518553dc672b', 'evt_cancelled', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:40823/pix', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '');
INSERT INTO public.attempts VALUES (3957393727194053358, 1798376631409, 1798376631400, NULL, 1, 200, 2, true, 'att_6639d3049a75a4c1c9db32d76', 'test:loja_stopped', 'hook_a5e2ffc75f015979d4ac891f', 'evt_erased', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:40823', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '');
INSERT INTO public.attempts VALUES (5495683192965976001, 1798376632657, 1798376632642, 1798376633661, 1, 503, 2, false, 'att_6639d305cb0cfdc66cfa584bb', 'test:loja_7', 'hook_4232a2105d3b50d662e8d4b0', 'evt_waiting', 'charge.paid', 'we_6639d2ffe9a9a6f617a535aa0', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:40823', '127.0.0.1', 'http_error', 'The receiver answered 503.', 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.deliveries VALUES (1284617103827586047, 1798376628130, 1798376628130, 1798376628152, 1798376628174, NULL, 1798376628174, NULL, -7190718485832282868, 1, 1, NULL, false, 'hook_1903a7d2298fbbb6eb54fbbb', 'test:loja_7', 'evt_resent', 'charge.paid', '', 'att_6639d30183efb1c432020355e', NULL, 'event', 'http://a..b/', 'invalid_url');
INSERT INTO public.deliveries VALUES (-6894195363890851064, 1798376630598, 1798376630598, 1798376630598, 1798376630653, NULL, NULL, NULL, 19048499324271678, 1, 1, 200, true, 'hook_ecce782141853d82f2432e28', 'test:loja_7', 'evt_6639d303d3d752b04c867ad78', 'ping', 'we_6639d2ffe9a9a6f617a535aa0', 'att_6639d303d3ddd3a958d0a6e47', NULL, 'delivery', 'http://ana:***@127.0.0.1:40823', NULL);
INSERT INTO public.deliveries VALUES (1284617103827586047, 1798376628130, 1798376628130, 1798376628152, 1798376630810, 1798376628174, NULL, 1798376629180, 19048499324271678, 2, 2, 200, true, 'hook_7383f630ff0d19784fd91091', 'test:loja_7', 'evt_resent', 'charge.paid', 'we_6639d2ffe9a9a6f617a535aa0', 'att_6639d3040481089654713567d', NULL, 'delivery', 'http://ana:***@127.0.0.1:40823', NULL);
INSERT INTO public.deliveries VALUES (-6407300467351665459, 1798376628369, 1798376628369, 1798376628388, 1798376631033, NULL, 1798376628402, NULL, 19048499324271678, 2, 2, 200, true, 'hook_ac9cc9a33ebf6efa6d7bb9c4', 'test:loja_7', 'evt_replayed', 'charge.refunded', 'we_6639d2ffe9a9a6f617a535aa0', 'att_6639d3043ba8b001df7a173d0', 'rpl_6639d3041d7867714a0b72a17', 'delivery', 'http://ana:***@127.0.0.1:40823', NULL);
INSERT INTO public.deliveries VALUES (542483640167259602, 1798376631175, 1798376631175, 1798376631185, 1798376631196, NULL, 1798376631196, NULL, 19048499324271678, 1, 1, 200, true, 'hook_66b02d5f847dcd258e589c16', 'test:loja_7', 'evt_postback', 'charge.paid', 'we_6639d2ffe9a9a6f617a535aa0', 'att_6639d3046693ef2c564096f71', NULL, 'delivery', 'http://ana:***@127.0.0.1:40823', NULL);
INSERT INTO public.deliveries VALUES (542483640167259602, 1798376631175, 1798376631175, 1798376631185, 1798376631197, NULL, 1798376631197, NULL, 6840949543451721513, 1, 1, 200, true, 'hook_f845824729b618aad759506a', 'test:loja_7', 'evt_postback', 'charge.paid', '', 'att_6639d30467211a64727dd4ce1', NULL, 'event', 'http://127.0.0.1:40823/pix', NULL);
INSERT INTO public.deliveries VALUES (-7268483696653506898, 1798376631379, 1798376631379, 1798376631386, 1798376631400, NULL, 1798376631400, NULL, 6840949543451721513, 1, 1, 200, true, 'hook_c93f412dad07518553dc672b', 'test:loja_stopped', 'evt_cancelled', 'charge.paid', '', 'att_6639d304986958e2121aaff19', NULL, 'event', 'http://127.0.0.1:40823/pix', NULL);
INSERT INTO public.deliveries VALUES (3957393727194053358, 1798376631385, 1798376631385, 1798376631400, 1798376631409, NULL, 1798376631409, NULL, 1741768929983691138, 1, 1, 200, true, 'hook_a5e2ffc75f015979d4ac891f', 'test:loja_stopped', 'evt_erased', 'charge.paid', '', 'att_6639d3049a75a4c1c9db32d76', NULL, 'event', 'http://127.0.0.1:40823', NULL);
INSERT INTO public.deliveries VALUES (5495683192965976001, 1798376632633, 1798376632633, 1798376632642, 1798376632657, 1798376632657, NULL, 1798376633661, 19048499324271678, 1, 1, 503, false, 'hook_4232a2105d3b50d662e8d4b0', 'test:loja_7', 'evt_waiting', 'charge.paid', 'we_6639d2ffe9a9a6f617a535aa0', 'att_6639d305cb0cfdc66cfa584bb', NULL, 'delivery', 'http://ana:***@127.0.0.1:40823', 'http_error');
INSERT INTO public.erasures VALUES (1, 'era_6639d304e3b94a65bfc656450');
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.events VALUES (1284617103827586047, 1798376628130, 1798376628130, 1798376628152, 8, true, 'test:loja_7', 'evt_resent', 'charge.paid', 'ch_b9ca8b48c9ac', 'or_5', '{we_6639d2ffe9a9a6f617a535aa0}', '{"shown":"http://a..b/","flaw":"The URL''s host is neither a valid name nor a valid address"}', NULL, '\x7b226964223a226576745f726573656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431333a30333a34382e3133305a222c2264617461223a7b226f626a656374223a207b226964223a202263685f623963613862343863396163222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 1, 652500119, false, false);
INSERT INTO public.events VALUES (-7632890743335176625, 1798376628211, 1798376628211, 1798376628225, 8, false, 'test:loja_7', 'evt_e1038904ab9303aa9177ba9c', 'webhook.delivery_dead', NULL, NULL, '{}', NULL, 'not_subscribed', '\x7b226964223a226576745f653130333839303461623933303361613931373762613963222c226f626a656374223a226576656e74222c2274797065223a22776562686f6f6b2e64656c69766572795f64656164222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431333a30333a34382e3231315a222c2264617461223a7b226f626a656374223a7b22636f6465223a22686f6f6b5f313930336137643232393866626262366562353466626262222c22617474656d70745f6964223a226174745f36363339643330313833656662316334333230323033353565222c226576656e745f6964223a226576745f726573656e74222c226576656e745f74797065223a226368617267652e70616964222c22656e64706f696e745f6964223a6e756c6c2c2275726c223a22687474703a2f2f612e2e622f222c22617474656d707473223a312c227374617475735f636f6465223a6e756c6c2c226572726f72223a22696e76616c69645f75726c227d7d7d', 2, 652500119, false, false);
INSERT INTO public.events VALUES (2059257777389430997, 1798376628339, 1798376628339, 1798376628351, 8, true, 'test:loja_7', 'evt_silent', 'charge.paid', 'ch_7e954f348cf4', NULL, '{}', NULL, 'deliver_false', '\x7b226964223a226576745f73696c656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431333a30333a34382e3333395a222c2264617461223a7b226f626a656374223a207b226964223a202263685f376539353466333438636634222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 3, 652500119, false, false);
INSERT INTO public.events VALUES (-6407300467351665459, 1798376628369, 1798376628369, 1798376628388, 9, true, 'test:loja_7', 'evt_replayed', 'charge.refunded', 'ch_9', NULL, '{we_6639d2ffe9a9a6f617a535aa0}', NULL, NULL, '\x7b226964223a226576745f7265706c61796564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e726566756e646564222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431333a30333a34382e3336395a222c2264617461223a7b226f626a656374223a207b226964223a202263685f39222c2022616d6f756e74223a2031302e317d7d7d', 4, 652500119, false, false);
INSERT INTO public.events VALUES (-6894195363890851064, 1798376630598, 1798376630598, 1798376630598, 10, false, 'test:loja_7', 'evt_6639d303d3d752b04c867ad78', 'ping', NULL, NULL, '{we_6639d2ffe9a9a6f617a535aa0}', NULL, NULL, '\x7b226964223a226576745f36363339643330336433643735326230346338363761643738222c226f626a656374223a226576656e74222c2274797065223a2270696e67222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431333a30333a35302e3539385a222c2264617461223a7b226f626a656374223a7b22656e64706f696e745f6964223a2277655f36363339643266666539613961366636313761353335616130222c2275726c223a22687474703a2f2f616e613a2a2a2a403132372e302e302e313a3430383233227d7d7d', 0, 0, false, false);
INSERT INTO public.events VALUES (542483640167259602, 1798376631175, 1798376631175, 1798376631185, 10, true, 'test:loja_7', 'evt_postback', 'charge.paid', 'ch_22a3c9ece416', NULL, '{we_6639d2ffe9a9a6f617a535aa0}', '{"shown":"http://127.0.0.1:40823/pix"}', NULL, '\x7b226964223a226576745f706f73746261636b222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431333a30333a35312e3137355a222c2264617461223a7b226f626a656374223a207b226964223a202263685f323261336339656365343136222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 5, 652500119, false, false);
INSERT INTO public.events VALUES (-7268483696653506898, 1798376631379, 1798376631379, 1798376631386, 12, true, 'test:loja_stopped', 'evt_cancelled', 'charge.paid', 'ch_df356592b3c3', 'evt_cancelled', '{}', '{"shown":"http://127.0.0.1:40823/pix"}', NULL, '\x7b226964223a226576745f63616e63656c6c6564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431333a30333a35312e3337395a222c2264617461223a7b226f626a656374223a207b226964223a202263685f646633353635393262336333222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 6, 652500119, true, false);
INSERT INTO public.events VALUES (3957393727194053358, 1798376631385, 1798376631385, 1798376631400, 12, true, 'test:loja_stopped', 'evt_erased', 'charge.paid', 'ch_a080779b1160', 'evt_erased', '{}', '{"shown":"http://127.0.0.1:40823"}', NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431333a30333a35312e3338355a222c2264617461223a7b7d7d', 7, 652500119, false, true);
INSERT INTO public.events VALUES (5495683192965976001, 1798376632633, 1798376632633, 1798376632642, 14, true, 'test:loja_7', 'evt_waiting', 'charge.paid', 'ch_a540c2c2a216', NULL, '{we_6639d2ffe9a9a6f617a535aa0}', NULL, NULL, '\x7b226964223a226576745f77616974696e67222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431333a30333a35322e3633335a222c2264617461223a7b226f626a656374223a207b226964223a202263685f613534306332633261323136222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 8, 652500119, false, false);
INSERT INTO public.events VALUES (-6803030094823387246, 1798376632651, 1798376632651, 1798376632662, 15, true, 'live:loja_7', 'evt_held_1', 'charge.paid', 'ch_held', NULL, '{we_6639d305c5aaf7f8f691305a1}', NULL, NULL, '\x7b226964223a226576745f68656c645f31222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32375431333a30333a35322e3635315a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 9, 652500119, false, false);
INSERT INTO public.events VALUES (4223162616045989601, 1798376632664, 1798376632664, 1798376632676, 15, true, 'live:loja_7', 'evt_held_2', 'charge.paid', 'ch_held', NULL, '{we_6639d305c5aaf7f8f691305a1}', NULL, NULL, '\x7b226964223a226576745f68656c645f32222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32375431333a30333a35322e3636345a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 10, 652500119, false, false);
INSERT INTO public.migrations VALUES ('0001_history');
INSERT INTO public.migrations VALUES ('0002_event_sequence');
INSERT INTO public.migrations VALUES ('0003_record_order');
INSERT INTO public.migrations VALUES ('0004_stopped_events');
INSERT INTO public.positions VALUES ('reenvio.controls', 0, 7);
INSERT INTO public.positions VALUES ('reenvio.history', 0, 39);
INSERT INTO public.replay_counts VALUES (1798376631033, 1, 0, 'rpl_6639d3041d7867714a0b72a17');
INSERT INTO public.replays VALUES (1798376628637, 3, 'rpl_6639d301f4ef6886cab6fb49a', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_6639d301f4ef6886cab6fb49a","created_at":1798376628637,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":3}');
INSERT INTO public.replays VALUES (1798376630900, 3, 'rpl_6639d3041d7867714a0b72a17', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_6639d3041d7867714a0b72a17","created_at":1798376630900,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}');
INSERT INTO public.replays VALUES (1798376631723, 3, 'rpl_6639d304e64e34ec78b1d1e5e', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_6639d304e64e34ec78b1d1e5e","created_at":1798376631723,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}');
INSERT INTO public.requests VALUES (1798376628388, true, 'att_6639d3021d9dd772c86af87ac', 'test:loja_7', 'hook_ac9cc9a33ebf6efa6d7bb9c4', 'we_6639d2ffe9a9a6f617a535aa0', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798376630598, true, 'att_6639d303d3ddd3a958d0a6e47', 'test:loja_7', 'hook_ecce782141853d82f2432e28', 'we_6639d2ffe9a9a6f617a535aa0', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798376628152, true, 'att_6639d3040481089654713567d', 'test:loja_7', 'hook_7383f630ff0d19784fd91091', 'we_6639d2ffe9a9a6f617a535aa0', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798376628388, true, 'att_6639d3043ba8b001df7a173d0', 'test:loja_7', 'hook_ac9cc9a33ebf6efa6d7bb9c4', 'we_6639d2ffe9a9a6f617a535aa0', NULL, NULL, NULL);
ALTER TABLE ONLY public.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (scope, hour, endpoint_id);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (id);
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
CREATE INDEX events_cancelled ON public.events USING btree (accepted_at) WHERE cancelled;
CREATE INDEX events_stream ON public.events USING btree (scope, type, created_at, id);
CREATE INDEX events_too_old ON public.events USING btree (scope, created_at, id) WHERE (not_sent_reason = 'too_old'::text);
CREATE INDEX old_charges_by_age ON public.old_charges USING btree (accepted_at);
CREATE INDEX old_charges_by_order ON public.old_charges USING btree (scope, order_code);
CREATE INDEX replay_counts_by_age ON public.replay_counts USING btree (updated_at);
CREATE INDEX replays_by_age ON public.replays USING btree (created_at);
CREATE INDEX replays_running ON public.replays USING btree (id) WHERE (status = 'running'::text);
CREATE INDEX replays_stream ON public.replays USING btree (scope, created_at, id);
CREATE INDEX requests_by_age ON public.requests USING btree (accepted_at);
CREATE INDEX requests_pending ON public.requests USING btree (code) WHERE (NOT done);
CREATE INDEX requests_pending_by_replay ON public.requests USING btree (replay_id, endpoint_id) WHERE (NOT done);
