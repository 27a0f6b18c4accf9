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
INSERT INTO public.activity VALUES (1798372800000, 1, 1, 1, 3, 1798375203264, 1798375199767, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798372800000, 2, 0, 2, 3, 1798375203472, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798372800000, 4, 3, 6, 16, 1798375203264, 1798375204317, 'test:loja_7', 'we_6639cdadbb6764513f698ac87', 'http_error');
INSERT INTO public.attempts VALUES (-7244534137227508851, 1798375199767, 1798375199755, NULL, 1, NULL, NULL, false, 'att_6639cdaf47aa2c992827068e4', 'test:loja_7', 'hook_1903a7d2298fbbb6eb54fbbb', 'evt_resent', 'charge.paid', '', 'dead', 'automatic', 'event', 'http://a..b/', '', 'invalid_url', 'The URL''s host is neither a valid name nor a valid address.', NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (-6319711006559859734, 1798375202374, 1798375202327, NULL, 1, 200, 3, true, 'att_6639cdb1b8c50de052f1b8adb', 'test:loja_7', 'hook_c6f70c7c53c5aef36b82cb97', 'evt_6639cdb1b8bcf0bc6f8c915af', 'ping', 'we_6639cdadbb6764513f698ac87', 'success', 'ping', 'delivery', 'http://ana:***@127.0.0.1:43937', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (-7244534137227508851, 1798375202532, 1798375199755, NULL, 2, 200, 2, true, 'att_6639cdb1e899b05e51a54d272', 'test:loja_7', 'hook_9b744cd6dba72592c62b698d', 'evt_resent', 'charge.paid', 'we_6639cdadbb6764513f698ac87', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:43937', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (-7244534137227508851, 1798375199767, 1798375199755, 1798375200773, 1, 500, 4, true, 'att_6639cdaf48f3ec4ba27cea7b3', 'test:loja_7', 'hook_9b744cd6dba72592c62b698d', 'evt_resent', 'charge.paid', 'we_6639cdadbb6764513f698ac87', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:43937', '127.0.0.1', 'http_error', 'The receiver answered 500.', 'Reenvio/0.1.0', 'Authorization X-Token', 'não deu');
INSERT INTO public.attempts VALUES (5221920675958221681, 1798375203074, 1798375199950, NULL, 2, 200, 2, true, 'att_6639cdb26dbc46fd039627a6b', 'test:loja_7', 'hook_52c94d35546bfd32a4f491f3', 'evt_replayed', 'charge.refunded', 'we_6639cdadbb6764513f698ac87', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:43937', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (5221920675958221681, 1798375199964, 1798375199950, NULL, 1, NULL, NULL, true, 'att_6639cdaf77c44939ee4f22422', 'test:loja_7', 'hook_52c94d35546bfd32a4f491f3', 'evt_replayed', 'charge.refunded', 'we_6639cdadbb6764513f698ac87', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:43937', '127.0.0.1', 'endpoint_disabled', 'The endpoint is disabled, so nothing was sent.', NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (-4168806084453959374, 1798375203264, 1798375203256, NULL, 1, 200, 1, true, 'att_6639cdb29dfcd4515444867d9', 'test:loja_7', 'hook_25be51ea85168f771f095364', 'evt_postback', 'charge.paid', 'we_6639cdadbb6764513f698ac87', 'success', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:43937', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (-4168806084453959374, 1798375203264, 1798375203256, NULL, 1, 200, 3, true, 'att_6639cdb29e6707d77c9df5319', 'test:loja_7', 'hook_f845824729b618aad759506a', 'evt_postback', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:43937/pix', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '');
INSERT INTO public.attempts VALUES (-1252390929529333607, 1798375203458, 1798375203449, NULL, 1, 200, 1, true, 'att_6639cdb2cd51097af334b81bc', 'test:loja_stopped', 'hook_c93f412dad07518553dc672b', 'evt_cancelled', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:43937/pix', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '');
INSERT INTO public.attempts VALUES (3823000417601510115, 1798375203472, 1798375203460, NULL, 1, 200, 2, true, 'att_6639cdb2d0f45887f822d2702', 'test:loja_stopped', 'hook_a5e2ffc75f015979d4ac891f', 'evt_erased', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:43937', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '');
INSERT INTO public.attempts VALUES (2116351958136894761, 1798375204317, 1798375204306, 1798375205322, 1, 503, 4, false, 'att_6639cdb39f9e54b6ffe704b48', 'test:loja_7', 'hook_505ab96331a4d4fb1a836c36', 'evt_waiting', 'charge.paid', 'we_6639cdadbb6764513f698ac87', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:43937', '127.0.0.1', 'http_error', 'The receiver answered 503.', 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.deliveries VALUES (-7244534137227508851, 1798375199641, 1798375199641, 1798375199755, 1798375199767, NULL, 1798375199767, NULL, -7190718485832282868, 1, 1, NULL, false, 'hook_1903a7d2298fbbb6eb54fbbb', 'test:loja_7', 'evt_resent', 'charge.paid', '', 'att_6639cdaf47aa2c992827068e4', NULL, 'event', 'http://a..b/', 'invalid_url');
INSERT INTO public.deliveries VALUES (-6319711006559859734, 1798375202327, 1798375202327, 1798375202327, 1798375202374, NULL, NULL, NULL, 8259719890591139463, 1, 1, 200, true, 'hook_c6f70c7c53c5aef36b82cb97', 'test:loja_7', 'evt_6639cdb1b8bcf0bc6f8c915af', 'ping', 'we_6639cdadbb6764513f698ac87', 'att_6639cdb1b8c50de052f1b8adb', NULL, 'delivery', 'http://ana:***@127.0.0.1:43937', NULL);
INSERT INTO public.deliveries VALUES (-7244534137227508851, 1798375199641, 1798375199641, 1798375199755, 1798375202532, 1798375199767, NULL, 1798375200773, 8259719890591139463, 2, 2, 200, true, 'hook_9b744cd6dba72592c62b698d', 'test:loja_7', 'evt_resent', 'charge.paid', 'we_6639cdadbb6764513f698ac87', 'att_6639cdb1e899b05e51a54d272', NULL, 'delivery', 'http://ana:***@127.0.0.1:43937', NULL);
INSERT INTO public.deliveries VALUES (5221920675958221681, 1798375199942, 1798375199942, 1798375199950, 1798375203074, NULL, 1798375199964, NULL, 8259719890591139463, 2, 2, 200, true, 'hook_52c94d35546bfd32a4f491f3', 'test:loja_7', 'evt_replayed', 'charge.refunded', 'we_6639cdadbb6764513f698ac87', 'att_6639cdb26dbc46fd039627a6b', 'rpl_6639cdb1ffc2befc932fffc3f', 'delivery', 'http://ana:***@127.0.0.1:43937', NULL);
INSERT INTO public.deliveries VALUES (-4168806084453959374, 1798375203248, 1798375203248, 1798375203256, 1798375203264, NULL, 1798375203264, NULL, 8259719890591139463, 1, 1, 200, true, 'hook_25be51ea85168f771f095364', 'test:loja_7', 'evt_postback', 'charge.paid', 'we_6639cdadbb6764513f698ac87', 'att_6639cdb29dfcd4515444867d9', NULL, 'delivery', 'http://ana:***@127.0.0.1:43937', NULL);
INSERT INTO public.deliveries VALUES (-4168806084453959374, 1798375203248, 1798375203248, 1798375203256, 1798375203264, NULL, 1798375203264, NULL, 1944976874223407471, 1, 1, 200, true, 'hook_f845824729b618aad759506a', 'test:loja_7', 'evt_postback', 'charge.paid', '', 'att_6639cdb29e6707d77c9df5319', NULL, 'event', 'http://127.0.0.1:43937/pix', NULL);
INSERT INTO public.deliveries VALUES (-1252390929529333607, 1798375203443, 1798375203443, 1798375203449, 1798375203458, NULL, 1798375203458, NULL, 1944976874223407471, 1, 1, 200, true, 'hook_c93f412dad07518553dc672b', 'test:loja_stopped', 'evt_cancelled', 'charge.paid', '', 'att_6639cdb2cd51097af334b81bc', NULL, 'event', 'http://127.0.0.1:43937/pix', NULL);
INSERT INTO public.deliveries VALUES (3823000417601510115, 1798375203448, 1798375203448, 1798375203460, 1798375203472, NULL, 1798375203472, NULL, -1575812550452396096, 1, 1, 200, true, 'hook_a5e2ffc75f015979d4ac891f', 'test:loja_stopped', 'evt_erased', 'charge.paid', '', 'att_6639cdb2d0f45887f822d2702', NULL, 'event', 'http://127.0.0.1:43937', NULL);
INSERT INTO public.deliveries VALUES (2116351958136894761, 1798375204298, 1798375204298, 1798375204306, 1798375204317, 1798375204317, NULL, 1798375205322, 8259719890591139463, 1, 1, 503, false, 'hook_505ab96331a4d4fb1a836c36', 'test:loja_7', 'evt_waiting', 'charge.paid', 'we_6639cdadbb6764513f698ac87', 'att_6639cdb39f9e54b6ffe704b48', NULL, 'delivery', 'http://ana:***@127.0.0.1:43937', 'http_error');
INSERT INTO public.erasures VALUES (1, 'era_6639cdb2f7761ffe60a136435');
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.events VALUES (-7244534137227508851, 1798375199641, 1798375199641, 1798375199755, 8, true, 'test:loja_7', 'evt_resent', 'charge.paid', 'ch_4754be214651', 'or_5', '{we_6639cdadbb6764513f698ac87}', '{"shown":"http://a..b/","flaw":"The URL''s host is neither a valid name nor a valid address"}', NULL, '\x7b226964223a226576745f726573656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431323a33393a35392e3634315a222c2264617461223a7b226f626a656374223a207b226964223a202263685f343735346265323134363531222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 1, 1116329672, false, false);
INSERT INTO public.events VALUES (-1556744351841788393, 1798375199798, 1798375199798, 1798375199810, 8, false, 'test:loja_7', 'evt_e1038904ab9303aa9177ba9c', 'webhook.delivery_dead', NULL, NULL, '{}', NULL, 'not_subscribed', '\x7b226964223a226576745f653130333839303461623933303361613931373762613963222c226f626a656374223a226576656e74222c2274797065223a22776562686f6f6b2e64656c69766572795f64656164222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431323a33393a35392e3739385a222c2264617461223a7b226f626a656374223a7b22636f6465223a22686f6f6b5f313930336137643232393866626262366562353466626262222c22617474656d70745f6964223a226174745f36363339636461663437616132633939323832373036386534222c226576656e745f6964223a226576745f726573656e74222c226576656e745f74797065223a226368617267652e70616964222c22656e64706f696e745f6964223a6e756c6c2c2275726c223a22687474703a2f2f612e2e622f222c22617474656d707473223a312c227374617475735f636f6465223a6e756c6c2c226572726f72223a22696e76616c69645f75726c227d7d7d', 2, 1116329672, false, false);
INSERT INTO public.events VALUES (-3767461427697443786, 1798375199921, 1798375199921, 1798375199930, 8, true, 'test:loja_7', 'evt_silent', 'charge.paid', 'ch_4dc2b1b06a68', NULL, '{}', NULL, 'deliver_false', '\x7b226964223a226576745f73696c656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431323a33393a35392e3932315a222c2264617461223a7b226f626a656374223a207b226964223a202263685f346463326231623036613638222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 3, 1116329672, false, false);
INSERT INTO public.events VALUES (5221920675958221681, 1798375199942, 1798375199942, 1798375199950, 9, true, 'test:loja_7', 'evt_replayed', 'charge.refunded', 'ch_9', NULL, '{we_6639cdadbb6764513f698ac87}', NULL, NULL, '\x7b226964223a226576745f7265706c61796564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e726566756e646564222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431323a33393a35392e3934325a222c2264617461223a7b226f626a656374223a207b226964223a202263685f39222c2022616d6f756e74223a2031302e317d7d7d', 4, 1116329672, false, false);
INSERT INTO public.events VALUES (-6319711006559859734, 1798375202327, 1798375202327, 1798375202327, 10, false, 'test:loja_7', 'evt_6639cdb1b8bcf0bc6f8c915af', 'ping', NULL, NULL, '{we_6639cdadbb6764513f698ac87}', NULL, NULL, '\x7b226964223a226576745f36363339636462316238626366306263366638633931356166222c226f626a656374223a226576656e74222c2274797065223a2270696e67222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431323a34303a30322e3332375a222c2264617461223a7b226f626a656374223a7b22656e64706f696e745f6964223a2277655f36363339636461646262363736343531336636393861633837222c2275726c223a22687474703a2f2f616e613a2a2a2a403132372e302e302e313a3433393337227d7d7d', 0, 0, false, false);
INSERT INTO public.events VALUES (-4168806084453959374, 1798375203248, 1798375203248, 1798375203256, 10, true, 'test:loja_7', 'evt_postback', 'charge.paid', 'ch_31d0a60adab1', NULL, '{we_6639cdadbb6764513f698ac87}', '{"shown":"http://127.0.0.1:43937/pix"}', NULL, '\x7b226964223a226576745f706f73746261636b222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431323a34303a30332e3234385a222c2264617461223a7b226f626a656374223a207b226964223a202263685f333164306136306164616231222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 5, 1116329672, false, false);
INSERT INTO public.events VALUES (-1252390929529333607, 1798375203443, 1798375203443, 1798375203449, 12, true, 'test:loja_stopped', 'evt_cancelled', 'charge.paid', 'ch_222a32c37dd1', 'evt_cancelled', '{}', '{"shown":"http://127.0.0.1:43937/pix"}', NULL, '\x7b226964223a226576745f63616e63656c6c6564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431323a34303a30332e3434335a222c2264617461223a7b226f626a656374223a207b226964223a202263685f323232613332633337646431222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 6, 1116329672, true, false);
INSERT INTO public.events VALUES (3823000417601510115, 1798375203448, 1798375203448, 1798375203460, 12, true, 'test:loja_stopped', 'evt_erased', 'charge.paid', 'ch_2457e204faac', 'evt_erased', '{}', '{"shown":"http://127.0.0.1:43937"}', NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431323a34303a30332e3434385a222c2264617461223a7b7d7d', 7, 1116329672, false, true);
INSERT INTO public.events VALUES (2116351958136894761, 1798375204298, 1798375204298, 1798375204306, 14, true, 'test:loja_7', 'evt_waiting', 'charge.paid', 'ch_db1549703250', NULL, '{we_6639cdadbb6764513f698ac87}', NULL, NULL, '\x7b226964223a226576745f77616974696e67222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32375431323a34303a30342e3239385a222c2264617461223a7b226f626a656374223a207b226964223a202263685f646231353439373033323530222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 8, 1116329672, false, false);
INSERT INTO public.events VALUES (4590768010935767445, 1798375204321, 1798375204321, 1798375204332, 15, true, 'live:loja_7', 'evt_held_1', 'charge.paid', 'ch_held', NULL, '{we_6639cdb39b97e7f07e853aebb}', NULL, NULL, '\x7b226964223a226576745f68656c645f31222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32375431323a34303a30342e3332315a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 9, 1116329672, false, false);
INSERT INTO public.events VALUES (7671367114376852619, 1798375204328, 1798375204328, 1798375204343, 15, true, 'live:loja_7', 'evt_held_2', 'charge.paid', 'ch_held', NULL, '{we_6639cdb39b97e7f07e853aebb}', NULL, NULL, '\x7b226964223a226576745f68656c645f32222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32375431323a34303a30342e3332385a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 10, 1116329672, false, false);
INSERT INTO public.migrations VALUES ('0001_history');
INSERT INTO public.migrations VALUES ('0002_event_sequence');
INSERT INTO public.migrations VALUES ('0003_record_order');
INSERT INTO public.migrations VALUES ('0004_stopped_events');
INSERT INTO public.positions VALUES ('reenvio.controls', 0, 7);
INSERT INTO public.positions VALUES ('reenvio.history', 0, 39);
INSERT INTO public.replay_counts VALUES (1798375203074, 1, 0, 'rpl_6639cdb1ffc2befc932fffc3f');
INSERT INTO public.replays VALUES (1798375200135, 3, 'rpl_6639cdafa17e6462a253df90f', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_6639cdafa17e6462a253df90f","created_at":1798375200135,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":3}');
INSERT INTO public.replays VALUES (1798375202618, 3, 'rpl_6639cdb1ffc2befc932fffc3f', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_6639cdb1ffc2befc932fffc3f","created_at":1798375202618,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}');
INSERT INTO public.replays VALUES (1798375203639, 3, 'rpl_6639cdb2f9291017a4e95f883', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_6639cdb2f9291017a4e95f883","created_at":1798375203639,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}');
INSERT INTO public.requests VALUES (1798375199950, true, 'att_6639cdaff3fd3402fb6814393', 'test:loja_7', 'hook_52c94d35546bfd32a4f491f3', 'we_6639cdadbb6764513f698ac87', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798375202327, true, 'att_6639cdb1b8c50de052f1b8adb', 'test:loja_7', 'hook_c6f70c7c53c5aef36b82cb97', 'we_6639cdadbb6764513f698ac87', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798375199755, true, 'att_6639cdb1e899b05e51a54d272', 'test:loja_7', 'hook_9b744cd6dba72592c62b698d', 'we_6639cdadbb6764513f698ac87', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798375199950, true, 'att_6639cdb26dbc46fd039627a6b', 'test:loja_7', 'hook_52c94d35546bfd32a4f491f3', 'we_6639cdadbb6764513f698ac87', NULL, NULL, NULL);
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
