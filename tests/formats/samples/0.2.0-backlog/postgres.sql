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
    sequence bigint DEFAULT 0 NOT NULL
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
    body bytea NOT NULL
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
INSERT INTO public.activity VALUES (1798311600000, 1, 1, 1, 13, 1798314976331, 1798314972006, 'test:loja_7', '');
INSERT INTO public.activity VALUES (1798311600000, 4, 3, 6, 42, 1798314976330, 1798314976601, 'test:loja_7', 'we_6638ed5154dc35793cc21628d');
INSERT INTO public.attempts VALUES (2137781259057657267, 1798314972006, 1798314971966, NULL, 1, NULL, NULL, false, 'att_6638ed519ca32255886baf10a', 'test:loja_7', 'hook_1903a7d2298fbbb6eb54fbbb', 'evt_resent', 'charge.paid', '', 'dead', 'automatic', 'event', 'http://a..b/', '', 'invalid_url', 'The URL''s host is neither a valid name nor a valid address.', NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (5385231520363447746, 1798314975273, 1798314975165, NULL, 1, 200, 16, true, 'att_6638ed549fc1aeffd312dbd06', 'test:loja_7', 'hook_4f1c418da9242b1af0314c39', 'evt_6638ed549fba884377a4ec908', 'ping', 'we_6638ed5154dc35793cc21628d', 'success', 'ping', 'delivery', 'http://ana:***@127.0.0.1:43545', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (2137781259057657267, 1798314975498, 1798314971966, NULL, 2, 200, 4, true, 'att_6638ed54ed6c7dff3646d7822', 'test:loja_7', 'hook_7f108a87d3119aeb52ae0e83', 'evt_resent', 'charge.paid', 'we_6638ed5154dc35793cc21628d', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:43545', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (2137781259057657267, 1798314972006, 1798314971966, 1798314973020, 1, 500, 9, true, 'att_6638ed519fc002cf85f3a1e4e', 'test:loja_7', 'hook_7f108a87d3119aeb52ae0e83', 'evt_resent', 'charge.paid', 'we_6638ed5154dc35793cc21628d', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:43545', '127.0.0.1', 'http_error', 'The receiver answered 500.', 'Reenvio/0.1.0', 'Authorization X-Token', 'não deu');
INSERT INTO public.attempts VALUES (3496939347294026314, 1798314975988, 1798314972235, NULL, 2, 200, 5, true, 'att_6638ed55663ee750912f71882', 'test:loja_7', 'hook_f94215b8239cd0545d6bc4db', 'evt_replayed', 'charge.refunded', 'we_6638ed5154dc35793cc21628d', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:43545', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (3496939347294026314, 1798314972268, 1798314972235, NULL, 1, NULL, NULL, true, 'att_6638ed51dd2edd3a42fc4ce1b', 'test:loja_7', 'hook_f94215b8239cd0545d6bc4db', 'evt_replayed', 'charge.refunded', 'we_6638ed5154dc35793cc21628d', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:43545', '127.0.0.1', 'endpoint_disabled', 'The endpoint is disabled, so nothing was sent.', NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (-3854442541098568150, 1798314976330, 1798314976312, NULL, 1, 200, 3, true, 'att_6638ed55bd4c1f27a08f56213', 'test:loja_7', 'hook_eb2572ae49cb097f37a0734d', 'evt_postback', 'charge.paid', 'we_6638ed5154dc35793cc21628d', 'success', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:43545', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (-3854442541098568150, 1798314976331, 1798314976312, NULL, 1, 200, 13, true, 'att_6638ed55bfa1473a504d64997', 'test:loja_7', 'hook_f845824729b618aad759506a', 'evt_postback', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:43545/pix', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '');
INSERT INTO public.attempts VALUES (3575585632676039351, 1798314976601, 1798314976540, 1798314977608, 1, 503, 5, false, 'att_6638ed55ffc2cebf2fc6e5199', 'test:loja_7', 'hook_7ee2f23661ed0988e61dbb84', 'evt_waiting', 'charge.paid', 'we_6638ed5154dc35793cc21628d', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:43545', '127.0.0.1', 'http_error', 'The receiver answered 503.', 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.deliveries VALUES (2137781259057657267, 1798314971914, 1798314971914, 1798314971966, 1798314972006, NULL, 1798314972006, NULL, -7190718485832282868, 1, 1, NULL, false, 'hook_1903a7d2298fbbb6eb54fbbb', 'test:loja_7', 'evt_resent', 'charge.paid', '', 'att_6638ed519ca32255886baf10a', NULL, 'event', 'http://a..b/', 'invalid_url');
INSERT INTO public.deliveries VALUES (5385231520363447746, 1798314975165, 1798314975165, 1798314975165, 1798314975273, NULL, NULL, NULL, 5249035142631847284, 1, 1, 200, true, 'hook_4f1c418da9242b1af0314c39', 'test:loja_7', 'evt_6638ed549fba884377a4ec908', 'ping', 'we_6638ed5154dc35793cc21628d', 'att_6638ed549fc1aeffd312dbd06', NULL, 'delivery', 'http://ana:***@127.0.0.1:43545', NULL);
INSERT INTO public.deliveries VALUES (2137781259057657267, 1798314971914, 1798314971914, 1798314971966, 1798314975498, 1798314972006, NULL, 1798314973020, 5249035142631847284, 2, 2, 200, true, 'hook_7f108a87d3119aeb52ae0e83', 'test:loja_7', 'evt_resent', 'charge.paid', 'we_6638ed5154dc35793cc21628d', 'att_6638ed54ed6c7dff3646d7822', NULL, 'delivery', 'http://ana:***@127.0.0.1:43545', NULL);
INSERT INTO public.deliveries VALUES (3496939347294026314, 1798314972210, 1798314972210, 1798314972235, 1798314975988, NULL, 1798314972268, NULL, 5249035142631847284, 2, 2, 200, true, 'hook_f94215b8239cd0545d6bc4db', 'test:loja_7', 'evt_replayed', 'charge.refunded', 'we_6638ed5154dc35793cc21628d', 'att_6638ed55663ee750912f71882', 'rpl_6638ed5501c31759a04ef9f34', 'delivery', 'http://ana:***@127.0.0.1:43545', NULL);
INSERT INTO public.deliveries VALUES (-3854442541098568150, 1798314976292, 1798314976292, 1798314976312, 1798314976330, NULL, 1798314976330, NULL, 5249035142631847284, 1, 1, 200, true, 'hook_eb2572ae49cb097f37a0734d', 'test:loja_7', 'evt_postback', 'charge.paid', 'we_6638ed5154dc35793cc21628d', 'att_6638ed55bd4c1f27a08f56213', NULL, 'delivery', 'http://ana:***@127.0.0.1:43545', NULL);
INSERT INTO public.deliveries VALUES (-3854442541098568150, 1798314976292, 1798314976292, 1798314976312, 1798314976331, NULL, 1798314976331, NULL, 1758274264549682047, 1, 1, 200, true, 'hook_f845824729b618aad759506a', 'test:loja_7', 'evt_postback', 'charge.paid', '', 'att_6638ed55bfa1473a504d64997', NULL, 'event', 'http://127.0.0.1:43545/pix', NULL);
INSERT INTO public.deliveries VALUES (3575585632676039351, 1798314976508, 1798314976508, 1798314976540, 1798314976601, 1798314976601, NULL, 1798314977608, 5249035142631847284, 1, 1, 503, false, 'hook_7ee2f23661ed0988e61dbb84', 'test:loja_7', 'evt_waiting', 'charge.paid', 'we_6638ed5154dc35793cc21628d', 'att_6638ed55ffc2cebf2fc6e5199', NULL, 'delivery', 'http://ana:***@127.0.0.1:43545', 'http_error');
INSERT INTO public.events VALUES (2137781259057657267, 1798314971914, 1798314971914, 1798314971966, 9, true, 'test:loja_7', 'evt_resent', 'charge.paid', 'ch_d8a6b7ddfad0', 'or_5', '{we_6638ed5154dc35793cc21628d}', '{"shown":"http://a..b/","flaw":"The URL''s host is neither a valid name nor a valid address"}', NULL, '\x7b226964223a226576745f726573656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32365431393a35363a31312e3931345a222c2264617461223a7b226f626a656374223a207b226964223a202263685f643861366237646466616430222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 1);
INSERT INTO public.events VALUES (-8204259173494413461, 1798314972056, 1798314972056, 1798314972083, 9, false, 'test:loja_7', 'evt_e1038904ab9303aa9177ba9c', 'webhook.delivery_dead', NULL, NULL, '{}', NULL, 'not_subscribed', '\x7b226964223a226576745f653130333839303461623933303361613931373762613963222c226f626a656374223a226576656e74222c2274797065223a22776562686f6f6b2e64656c69766572795f64656164222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32365431393a35363a31322e3035365a222c2264617461223a7b226f626a656374223a7b22636f6465223a22686f6f6b5f313930336137643232393866626262366562353466626262222c22617474656d70745f6964223a226174745f36363338656435313963613332323535383836626166313061222c226576656e745f6964223a226576745f726573656e74222c226576656e745f74797065223a226368617267652e70616964222c22656e64706f696e745f6964223a6e756c6c2c2275726c223a22687474703a2f2f612e2e622f222c22617474656d707473223a312c227374617475735f636f6465223a6e756c6c2c226572726f72223a22696e76616c69645f75726c227d7d7d', 2);
INSERT INTO public.events VALUES (1544572997588919915, 1798314972168, 1798314972168, 1798314972190, 9, true, 'test:loja_7', 'evt_silent', 'charge.paid', 'ch_d18377ee691c', NULL, '{}', NULL, 'deliver_false', '\x7b226964223a226576745f73696c656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32365431393a35363a31322e3136385a222c2264617461223a7b226f626a656374223a207b226964223a202263685f643138333737656536393163222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 3);
INSERT INTO public.events VALUES (3496939347294026314, 1798314972210, 1798314972210, 1798314972235, 10, true, 'test:loja_7', 'evt_replayed', 'charge.refunded', 'ch_9', NULL, '{we_6638ed5154dc35793cc21628d}', NULL, NULL, '\x7b226964223a226576745f7265706c61796564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e726566756e646564222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32365431393a35363a31322e3231305a222c2264617461223a7b226f626a656374223a207b226964223a202263685f39222c2022616d6f756e74223a2031302e317d7d7d', 4);
INSERT INTO public.events VALUES (5385231520363447746, 1798314975165, 1798314975165, 1798314975165, 11, false, 'test:loja_7', 'evt_6638ed549fba884377a4ec908', 'ping', NULL, NULL, '{we_6638ed5154dc35793cc21628d}', NULL, NULL, '\x7b226964223a226576745f36363338656435343966626138383433373761346563393038222c226f626a656374223a226576656e74222c2274797065223a2270696e67222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32365431393a35363a31352e3136355a222c2264617461223a7b226f626a656374223a7b22656e64706f696e745f6964223a2277655f36363338656435313534646333353739336363323136323864222c2275726c223a22687474703a2f2f616e613a2a2a2a403132372e302e302e313a3433353435227d7d7d', 0);
INSERT INTO public.events VALUES (-3854442541098568150, 1798314976292, 1798314976292, 1798314976312, 11, true, 'test:loja_7', 'evt_postback', 'charge.paid', 'ch_c8db08e5587e', NULL, '{we_6638ed5154dc35793cc21628d}', '{"shown":"http://127.0.0.1:43545/pix"}', NULL, '\x7b226964223a226576745f706f73746261636b222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32365431393a35363a31362e3239325a222c2264617461223a7b226f626a656374223a207b226964223a202263685f633864623038653535383765222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 5);
INSERT INTO public.events VALUES (3575585632676039351, 1798314976508, 1798314976508, 1798314976540, 12, true, 'test:loja_7', 'evt_waiting', 'charge.paid', 'ch_9e5f3f701917', NULL, '{we_6638ed5154dc35793cc21628d}', NULL, NULL, '\x7b226964223a226576745f77616974696e67222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32365431393a35363a31362e3530385a222c2264617461223a7b226f626a656374223a207b226964223a202263685f396535663366373031393137222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 6);
INSERT INTO public.events VALUES (-297136435384398536, 1798314976553, 1798314976553, 1798314976609, 12, true, 'live:loja_7', 'evt_held_1', 'charge.paid', 'ch_held', NULL, '{we_6638ed55e942dc59f0d01b756}', NULL, NULL, '\x7b226964223a226576745f68656c645f31222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32365431393a35363a31362e3535335a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 7);
INSERT INTO public.events VALUES (-6762161064823631426, 1798314976575, 1798314976575, 1798314976639, 12, true, 'live:loja_7', 'evt_held_2', 'charge.paid', 'ch_held', NULL, '{we_6638ed55e942dc59f0d01b756}', NULL, NULL, '\x7b226964223a226576745f68656c645f32222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32365431393a35363a31362e3537355a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 8);
INSERT INTO public.migrations VALUES ('0001_history');
INSERT INTO public.migrations VALUES ('0002_event_sequence');
INSERT INTO public.positions VALUES ('reenvio.history', 0, 31);
INSERT INTO public.replay_counts VALUES (1798314975988, 1, 0, 'rpl_6638ed5501c31759a04ef9f34');
INSERT INTO public.replays VALUES (1798314972570, 3, 'rpl_6638ed5226258de4f44328a35', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_6638ed5226258de4f44328a35","created_at":1798314972570,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":3}');
INSERT INTO public.replays VALUES (1798314975566, 3, 'rpl_6638ed5501c31759a04ef9f34', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_6638ed5501c31759a04ef9f34","created_at":1798314975566,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}');
INSERT INTO public.requests VALUES (1798314972235, true, 'att_6638ed5243b86285102e4c82e', 'test:loja_7', 'hook_f94215b8239cd0545d6bc4db', 'we_6638ed5154dc35793cc21628d', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798314975165, true, 'att_6638ed549fc1aeffd312dbd06', 'test:loja_7', 'hook_4f1c418da9242b1af0314c39', 'we_6638ed5154dc35793cc21628d', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798314971966, true, 'att_6638ed54ed6c7dff3646d7822', 'test:loja_7', 'hook_7f108a87d3119aeb52ae0e83', 'we_6638ed5154dc35793cc21628d', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798314972235, true, 'att_6638ed55663ee750912f71882', 'test:loja_7', 'hook_f94215b8239cd0545d6bc4db', 'we_6638ed5154dc35793cc21628d', NULL, NULL, NULL);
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
