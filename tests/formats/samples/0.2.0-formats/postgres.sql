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
CREATE TYPE public.attempt_fact_2 AS (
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
	replay_id text,
	format text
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
CREATE TYPE public.event_fact_4 AS (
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
	input bigint,
	charge_pointer text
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
    excerpt text,
    format text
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
    error text,
    format text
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
    erased boolean DEFAULT false NOT NULL,
    charge_pointer text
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
    charge_pointer text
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
INSERT INTO public.activity VALUES (1798506000000, 1, 0, 1, 4, 1798507142277, NULL, 'test:loja_moved', '', NULL);
INSERT INTO public.activity VALUES (1798506000000, 1, 1, 1, 3, 1798507146919, 1798507143634, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798506000000, 2, 0, 2, 2, 1798507147145, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798506000000, 4, 3, 6, 11, 1798507146919, 1798507148398, 'test:loja_7', 'we_663bb9355e6e2d1033c7b42cf', 'http_error');
INSERT INTO public.attempts VALUES (8870924282839870776, 1798507142277, 1798507142256, NULL, 1, 200, 4, true, 'att_663bb935777ae6cea0cbec321', 'test:loja_moved', 'hook_3ec4320bf3d151d6c135b8fa', 'evt_moved', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:35431', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '', 'own');
INSERT INTO public.attempts VALUES (8848284798234386905, 1798507143634, 1798507143626, NULL, 1, NULL, NULL, false, 'att_663bb936c202a5faa3847b407', 'test:loja_7', 'hook_1903a7d2298fbbb6eb54fbbb', 'evt_resent', 'charge.paid', '', 'dead', 'automatic', 'event', 'http://a..b/', '', 'invalid_url', 'The URL''s host is neither a valid name nor a valid address.', NULL, NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (625161082029745372, 1798507146283, 1798507146242, NULL, 1, 200, 5, true, 'att_663bb9393ea42405f67fbcf90', 'test:loja_7', 'hook_90443896cc68aa3fdfad0913', 'evt_663bb9393e9ed7d2ba7f8ce80', 'ping', 'we_663bb9355e6e2d1033c7b42cf', 'success', 'ping', 'delivery', 'http://ana:***@127.0.0.1:35431', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.attempts VALUES (8848284798234386905, 1798507146430, 1798507143626, NULL, 2, 200, 1, true, 'att_663bb9396b44c48eb89aa7d7a', 'test:loja_7', 'hook_47123f129ee3dd394211f676', 'evt_resent', 'charge.paid', 'we_663bb9355e6e2d1033c7b42cf', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:35431', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.attempts VALUES (8848284798234386905, 1798507143634, 1798507143626, 1798507144639, 1, 500, 1, true, 'att_663bb936c2db2073996ebecbe', 'test:loja_7', 'hook_47123f129ee3dd394211f676', 'evt_resent', 'charge.paid', 'we_663bb9355e6e2d1033c7b42cf', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:35431', '127.0.0.1', 'http_error', 'The receiver answered 500.', 'Reenvio/0.1.0', 'Authorization X-Token', 'não deu', NULL);
INSERT INTO public.attempts VALUES (-955248105990676452, 1798507146740, 1798507143833, NULL, 2, 200, 1, true, 'att_663bb939b712c6227a46d7352', 'test:loja_7', 'hook_c0ab0000d8c78e380e12901b', 'evt_replayed', 'charge.refunded', 'we_663bb9355e6e2d1033c7b42cf', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:35431', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.attempts VALUES (-955248105990676452, 1798507143844, 1798507143833, NULL, 1, NULL, NULL, true, 'att_663bb936f50bd62b4ea3a4d79', 'test:loja_7', 'hook_c0ab0000d8c78e380e12901b', 'evt_replayed', 'charge.refunded', 'we_663bb9355e6e2d1033c7b42cf', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:35431', '127.0.0.1', 'endpoint_disabled', 'The endpoint is disabled, so nothing was sent.', NULL, NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (5977045455702013751, 1798507146919, 1798507146911, NULL, 1, 200, 1, true, 'att_663bb939e4465ec9b07f8dea9', 'test:loja_7', 'hook_2c056a68ebac87e2ce5afa70', 'evt_postback', 'charge.paid', 'we_663bb9355e6e2d1033c7b42cf', 'success', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:35431', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.attempts VALUES (5977045455702013751, 1798507146919, 1798507146911, NULL, 1, 200, 3, true, 'att_663bb939e4b5a6bcf8bd05fe6', 'test:loja_7', 'hook_f845824729b618aad759506a', 'evt_postback', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:35431/pix', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '', NULL);
INSERT INTO public.attempts VALUES (6643961076610026593, 1798507147134, 1798507147119, NULL, 1, 200, 1, true, 'att_663bb93a18dd4179a91dc085d', 'test:loja_stopped', 'hook_c93f412dad07518553dc672b', 'evt_cancelled', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:35431/pix', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '', NULL);
INSERT INTO public.attempts VALUES (8987625491938062547, 1798507147145, 1798507147134, NULL, 1, 200, 1, true, 'att_663bb93a1b6e894d829319327', 'test:loja_stopped', 'hook_a5e2ffc75f015979d4ac891f', 'evt_erased', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:35431', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '', NULL);
INSERT INTO public.attempts VALUES (3901669401148489739, 1798507148398, 1798507148386, 1798507149401, 1, 503, 2, false, 'att_663bb93b4d9478453904a76de', 'test:loja_7', 'hook_9a773cc5bf73eb7c5ea2d1f2', 'evt_waiting', 'charge.paid', 'we_663bb9355e6e2d1033c7b42cf', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:35431', '127.0.0.1', 'http_error', 'The receiver answered 503.', 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.deliveries VALUES (8870924282839870776, 1798507142247, 1798507142247, 1798507142256, 1798507142277, NULL, 1798507142277, NULL, -900011255310733529, 1, 1, 200, true, 'hook_3ec4320bf3d151d6c135b8fa', 'test:loja_moved', 'evt_moved', 'charge.paid', '', 'att_663bb935777ae6cea0cbec321', NULL, 'event', 'http://127.0.0.1:35431', NULL, 'own');
INSERT INTO public.deliveries VALUES (8848284798234386905, 1798507143608, 1798507143608, 1798507143626, 1798507143634, NULL, 1798507143634, NULL, -7190718485832282868, 1, 1, NULL, false, 'hook_1903a7d2298fbbb6eb54fbbb', 'test:loja_7', 'evt_resent', 'charge.paid', '', 'att_663bb936c202a5faa3847b407', NULL, 'event', 'http://a..b/', 'invalid_url', NULL);
INSERT INTO public.deliveries VALUES (625161082029745372, 1798507146242, 1798507146242, 1798507146242, 1798507146283, NULL, NULL, NULL, 1486431927808873802, 1, 1, 200, true, 'hook_90443896cc68aa3fdfad0913', 'test:loja_7', 'evt_663bb9393e9ed7d2ba7f8ce80', 'ping', 'we_663bb9355e6e2d1033c7b42cf', 'att_663bb9393ea42405f67fbcf90', NULL, 'delivery', 'http://ana:***@127.0.0.1:35431', NULL, NULL);
INSERT INTO public.deliveries VALUES (8848284798234386905, 1798507143608, 1798507143608, 1798507143626, 1798507146430, 1798507143634, NULL, 1798507144639, 1486431927808873802, 2, 2, 200, true, 'hook_47123f129ee3dd394211f676', 'test:loja_7', 'evt_resent', 'charge.paid', 'we_663bb9355e6e2d1033c7b42cf', 'att_663bb9396b44c48eb89aa7d7a', NULL, 'delivery', 'http://ana:***@127.0.0.1:35431', NULL, NULL);
INSERT INTO public.deliveries VALUES (-955248105990676452, 1798507143827, 1798507143827, 1798507143833, 1798507146740, NULL, 1798507143844, NULL, 1486431927808873802, 2, 2, 200, true, 'hook_c0ab0000d8c78e380e12901b', 'test:loja_7', 'evt_replayed', 'charge.refunded', 'we_663bb9355e6e2d1033c7b42cf', 'att_663bb939b712c6227a46d7352', 'rpl_663bb9398b5d8c5fcf30c43a6', 'delivery', 'http://ana:***@127.0.0.1:35431', NULL, NULL);
INSERT INTO public.deliveries VALUES (5977045455702013751, 1798507146904, 1798507146904, 1798507146911, 1798507146919, NULL, 1798507146919, NULL, 1486431927808873802, 1, 1, 200, true, 'hook_2c056a68ebac87e2ce5afa70', 'test:loja_7', 'evt_postback', 'charge.paid', 'we_663bb9355e6e2d1033c7b42cf', 'att_663bb939e4465ec9b07f8dea9', NULL, 'delivery', 'http://ana:***@127.0.0.1:35431', NULL, NULL);
INSERT INTO public.deliveries VALUES (5977045455702013751, 1798507146904, 1798507146904, 1798507146911, 1798507146919, NULL, 1798507146919, NULL, -3935087034737055723, 1, 1, 200, true, 'hook_f845824729b618aad759506a', 'test:loja_7', 'evt_postback', 'charge.paid', '', 'att_663bb939e4b5a6bcf8bd05fe6', NULL, 'event', 'http://127.0.0.1:35431/pix', NULL, NULL);
INSERT INTO public.deliveries VALUES (6643961076610026593, 1798507147111, 1798507147111, 1798507147119, 1798507147134, NULL, 1798507147134, NULL, -3935087034737055723, 1, 1, 200, true, 'hook_c93f412dad07518553dc672b', 'test:loja_stopped', 'evt_cancelled', 'charge.paid', '', 'att_663bb93a18dd4179a91dc085d', NULL, 'event', 'http://127.0.0.1:35431/pix', NULL, NULL);
INSERT INTO public.deliveries VALUES (8987625491938062547, 1798507147116, 1798507147116, 1798507147134, 1798507147145, NULL, 1798507147145, NULL, -900011255310733529, 1, 1, 200, true, 'hook_a5e2ffc75f015979d4ac891f', 'test:loja_stopped', 'evt_erased', 'charge.paid', '', 'att_663bb93a1b6e894d829319327', NULL, 'event', 'http://127.0.0.1:35431', NULL, NULL);
INSERT INTO public.deliveries VALUES (3901669401148489739, 1798507148378, 1798507148378, 1798507148386, 1798507148398, 1798507148398, NULL, 1798507149401, 1486431927808873802, 1, 1, 503, false, 'hook_9a773cc5bf73eb7c5ea2d1f2', 'test:loja_7', 'evt_waiting', 'charge.paid', 'we_663bb9355e6e2d1033c7b42cf', 'att_663bb93b4d9478453904a76de', NULL, 'delivery', 'http://ana:***@127.0.0.1:35431', 'http_error', NULL);
INSERT INTO public.erasures VALUES (1, 'era_663bb93a6129f1df323c29d80');
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.events VALUES (8870924282839870776, 1798507142247, 1798507142247, 1798507142256, 11, true, 'test:loja_moved', 'evt_moved', 'charge.paid', 'ch_acab80cd9229', NULL, '{}', '{"shown":"http://127.0.0.1:35431"}', NULL, '\x7b226964223a226576745f6d6f766564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430313a31393a30322e3234375a222c2264617461223a7b226f626a656374223a207b226964223a202263685f616361623830636439323239222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 0, 3406230272, false, false, NULL);
INSERT INTO public.events VALUES (8848284798234386905, 1798507143608, 1798507143608, 1798507143626, 11, true, 'test:loja_7', 'evt_resent', 'charge.paid', 'ch_58bc570d0d4e', 'or_5', '{we_663bb9355e6e2d1033c7b42cf}', '{"shown":"http://a..b/","flaw":"The URL''s host is neither a valid name nor a valid address"}', NULL, '\x7b226964223a226576745f726573656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430313a31393a30332e3630385a222c2264617461223a7b226f626a656374223a207b226964223a202263685f353862633537306430643465222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 2, 3406230272, false, false, NULL);
INSERT INTO public.events VALUES (-5473902661501602402, 1798507143681, 1798507143681, 1798507143692, 11, false, 'test:loja_7', 'evt_e1038904ab9303aa9177ba9c', 'webhook.delivery_dead', NULL, NULL, '{}', NULL, 'not_subscribed', '\x7b226964223a226576745f653130333839303461623933303361613931373762613963222c226f626a656374223a226576656e74222c2274797065223a22776562686f6f6b2e64656c69766572795f64656164222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430313a31393a30332e3638315a222c2264617461223a7b226f626a656374223a7b22636f6465223a22686f6f6b5f313930336137643232393866626262366562353466626262222c22617474656d70745f6964223a226174745f36363362623933366332303261356661613338343762343037222c226576656e745f6964223a226576745f726573656e74222c226576656e745f74797065223a226368617267652e70616964222c22656e64706f696e745f6964223a6e756c6c2c2275726c223a22687474703a2f2f612e2e622f222c22617474656d707473223a312c227374617475735f636f6465223a6e756c6c2c226572726f72223a22696e76616c69645f75726c227d7d7d', 3, 3406230272, false, false, NULL);
INSERT INTO public.events VALUES (2463645636011159081, 1798507143807, 1798507143807, 1798507143816, 11, true, 'test:loja_7', 'evt_silent', 'charge.paid', 'ch_3731dfb5efbb', NULL, '{}', NULL, 'deliver_false', '\x7b226964223a226576745f73696c656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430313a31393a30332e3830375a222c2264617461223a7b226f626a656374223a207b226964223a202263685f333733316466623565666262222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 4, 3406230272, false, false, NULL);
INSERT INTO public.events VALUES (-955248105990676452, 1798507143827, 1798507143827, 1798507143833, 12, true, 'test:loja_7', 'evt_replayed', 'charge.refunded', 'ch_9', NULL, '{we_663bb9355e6e2d1033c7b42cf}', NULL, NULL, '\x7b226964223a226576745f7265706c61796564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e726566756e646564222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430313a31393a30332e3832375a222c2264617461223a7b226f626a656374223a207b226964223a202263685f39222c2022616d6f756e74223a2031302e317d7d7d', 5, 3406230272, false, false, NULL);
INSERT INTO public.events VALUES (625161082029745372, 1798507146242, 1798507146242, 1798507146242, 13, false, 'test:loja_7', 'evt_663bb9393e9ed7d2ba7f8ce80', 'ping', NULL, NULL, '{we_663bb9355e6e2d1033c7b42cf}', NULL, NULL, '\x7b226964223a226576745f36363362623933393365396564376432626137663863653830222c226f626a656374223a226576656e74222c2274797065223a2270696e67222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430313a31393a30362e3234325a222c2264617461223a7b226f626a656374223a7b22656e64706f696e745f6964223a2277655f36363362623933353565366532643130333363376234326366222c2275726c223a22687474703a2f2f616e613a2a2a2a403132372e302e302e313a3335343331227d7d7d', 0, 0, false, false, NULL);
INSERT INTO public.events VALUES (5977045455702013751, 1798507146904, 1798507146904, 1798507146911, 13, true, 'test:loja_7', 'evt_postback', 'charge.paid', 'ch_51373205bdb2', NULL, '{we_663bb9355e6e2d1033c7b42cf}', '{"shown":"http://127.0.0.1:35431/pix"}', NULL, '\x7b226964223a226576745f706f73746261636b222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430313a31393a30362e3930345a222c2264617461223a7b226f626a656374223a207b226964223a202263685f353133373332303562646232222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 6, 3406230272, false, false, NULL);
INSERT INTO public.events VALUES (8987625491938062547, 1798507147116, 1798507147116, 1798507147134, 15, true, 'test:loja_stopped', 'evt_erased', 'charge.paid', 'ch_fbb0242e02d7', 'evt_erased', '{}', '{"shown":"http://127.0.0.1:35431"}', NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430313a31393a30372e3131365a222c2264617461223a7b7d7d', 8, 3406230272, false, true, NULL);
INSERT INTO public.events VALUES (6643961076610026593, 1798507147111, 1798507147111, 1798507147119, 15, true, 'test:loja_stopped', 'evt_cancelled', 'charge.paid', 'ch_6d8b069eca1c', 'evt_cancelled', '{}', '{"shown":"http://127.0.0.1:35431/pix"}', NULL, '\x7b226964223a226576745f63616e63656c6c6564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430313a31393a30372e3131315a222c2264617461223a7b226f626a656374223a207b226964223a202263685f366438623036396563613163222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 7, 3406230272, true, false, NULL);
INSERT INTO public.events VALUES (3901669401148489739, 1798507148378, 1798507148378, 1798507148386, 17, true, 'test:loja_7', 'evt_waiting', 'charge.paid', 'ch_764defd318bb', NULL, '{we_663bb9355e6e2d1033c7b42cf}', NULL, NULL, '\x7b226964223a226576745f77616974696e67222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430313a31393a30382e3337385a222c2264617461223a7b226f626a656374223a207b226964223a202263685f373634646566643331386262222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 9, 3406230272, false, false, NULL);
INSERT INTO public.events VALUES (-6580655920785360777, 1798507148402, 1798507148402, 1798507148406, 18, true, 'live:loja_7', 'evt_held_1', 'charge.paid', 'ch_held', NULL, '{we_663bb93b49e92a9db325be48f}', NULL, NULL, '\x7b226964223a226576745f68656c645f31222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32395430313a31393a30382e3430325a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 10, 3406230272, false, false, NULL);
INSERT INTO public.events VALUES (638908035577732170, 1798507148407, 1798507148407, 1798507148418, 18, true, 'live:loja_7', 'evt_held_2', 'charge.paid', 'ch_held', NULL, '{we_663bb93b49e92a9db325be48f}', NULL, NULL, '\x7b226964223a226576745f68656c645f32222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32395430313a31393a30382e3430375a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 11, 3406230272, false, false, NULL);
INSERT INTO public.migrations VALUES ('0001_history');
INSERT INTO public.migrations VALUES ('0002_event_sequence');
INSERT INTO public.migrations VALUES ('0003_record_order');
INSERT INTO public.migrations VALUES ('0004_stopped_events');
INSERT INTO public.migrations VALUES ('0005_formats_and_sources');
INSERT INTO public.positions VALUES ('reenvio.controls', 0, 7);
INSERT INTO public.positions VALUES ('reenvio.history', 0, 41);
INSERT INTO public.replay_counts VALUES (1798507146740, 1, 0, 'rpl_663bb9398b5d8c5fcf30c43a6');
INSERT INTO public.replays VALUES (1798507144128, 3, 'rpl_663bb9373a99b87d89944eab1', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663bb9373a99b87d89944eab1","created_at":1798507144128,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":3}');
INSERT INTO public.replays VALUES (1798507146556, 3, 'rpl_663bb9398b5d8c5fcf30c43a6', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663bb9398b5d8c5fcf30c43a6","created_at":1798507146556,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}');
INSERT INTO public.replays VALUES (1798507147439, 3, 'rpl_663bb93a62c2cdc592b1b8393', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_663bb93a62c2cdc592b1b8393","created_at":1798507147439,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}');
INSERT INTO public.requests VALUES (1798507143833, true, 'att_663bb937b69f201f1e65ad8c7', 'test:loja_7', 'hook_c0ab0000d8c78e380e12901b', 'we_663bb9355e6e2d1033c7b42cf', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798507146242, true, 'att_663bb9393ea42405f67fbcf90', 'test:loja_7', 'hook_90443896cc68aa3fdfad0913', 'we_663bb9355e6e2d1033c7b42cf', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798507143626, true, 'att_663bb9396b44c48eb89aa7d7a', 'test:loja_7', 'hook_47123f129ee3dd394211f676', 'we_663bb9355e6e2d1033c7b42cf', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798507143833, true, 'att_663bb939b712c6227a46d7352', 'test:loja_7', 'hook_c0ab0000d8c78e380e12901b', 'we_663bb9355e6e2d1033c7b42cf', NULL, NULL, NULL);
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
