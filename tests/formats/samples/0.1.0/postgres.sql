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
    body bytea NOT NULL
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
INSERT INTO public.activity VALUES (1798232400000, 1, 1, 1, 5, 1798234049446, 1798234047266, 'test:loja_7', '');
INSERT INTO public.activity VALUES (1798232400000, 4, 3, 6, 15, 1798234049446, 1798234049622, 'test:loja_7', 'we_6637bfd996b16c170e15bdbdb');
INSERT INTO public.attempts VALUES (-3895313855331239342, 1798234047266, 1798234047242, NULL, 1, NULL, NULL, false, 'att_6637bfd9c3f3842ce8caa5fb3', 'test:loja_7', 'hook_1903a7d2298fbbb6eb54fbbb', 'evt_resent', 'charge.paid', '', 'dead', 'automatic', 'event', 'http://a..b/', '', 'invalid_url', 'The URL''s host is neither a valid name nor a valid address.', NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (-7289459560547701751, 1798234048792, 1798234048760, NULL, 1, 200, 5, true, 'att_6637bfdb309ef52313baafc8c', 'test:loja_7', 'hook_53f1b968f1ab7d3bb64698dc', 'evt_6637bfdb309c01e1605a433b9', 'ping', 'we_6637bfd996b16c170e15bdbdb', 'success', 'ping', 'delivery', 'http://ana:***@127.0.0.1:35643', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (-3895313855331239342, 1798234048923, 1798234047242, NULL, 2, 200, 2, true, 'att_6637bfdb575486a5b73af0912', 'test:loja_7', 'hook_26cc620ddb4c443ec6abec6d', 'evt_resent', 'charge.paid', 'we_6637bfd996b16c170e15bdbdb', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:35643', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (-3895313855331239342, 1798234047267, 1798234047242, 1798234048272, 1, 500, 4, true, 'att_6637bfd9c520e0be2aa266121', 'test:loja_7', 'hook_26cc620ddb4c443ec6abec6d', 'evt_resent', 'charge.paid', 'we_6637bfd996b16c170e15bdbdb', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:35643', '127.0.0.1', 'http_error', 'The receiver answered 500.', 'Reenvio/0.1.0', 'Authorization X-Token', 'não deu');
INSERT INTO public.attempts VALUES (-3530260979868047445, 1798234049204, 1798234047437, NULL, 2, 200, 2, true, 'att_6637bfdb9bc33660af7b27dba', 'test:loja_7', 'hook_115ec59ea9b41d23a5c5627d', 'evt_replayed', 'charge.refunded', 'we_6637bfd996b16c170e15bdbdb', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:35643', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (-3530260979868047445, 1798234047444, 1798234047437, NULL, 1, NULL, NULL, true, 'att_6637bfd9ef6cb85304fe8200b', 'test:loja_7', 'hook_115ec59ea9b41d23a5c5627d', 'evt_replayed', 'charge.refunded', 'we_6637bfd996b16c170e15bdbdb', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:35643', '127.0.0.1', 'endpoint_disabled', 'The endpoint is disabled, so nothing was sent.', NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (-1894501709870868066, 1798234049446, 1798234049439, NULL, 1, 200, 1, true, 'att_6637bfdbd874d24a3852ad649', 'test:loja_7', 'hook_f2b57f94013ae7c0b679cacd', 'evt_postback', 'charge.paid', 'we_6637bfd996b16c170e15bdbdb', 'success', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:35643', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.attempts VALUES (-1894501709870868066, 1798234049446, 1798234049439, NULL, 1, 200, 5, true, 'att_6637bfdbd952f8a0349668344', 'test:loja_7', 'hook_f845824729b618aad759506a', 'evt_postback', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:35643/pix', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '');
INSERT INTO public.attempts VALUES (494914094759451080, 1798234049622, 1798234049613, 1798234050624, 1, 503, 1, false, 'att_6637bfdc03485c6565cb09976', 'test:loja_7', 'hook_adab68f616a5ec577f8b324b', 'evt_waiting', 'charge.paid', 'we_6637bfd996b16c170e15bdbdb', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:35643', '127.0.0.1', 'http_error', 'The receiver answered 503.', 'Reenvio/0.1.0', 'Authorization X-Token', '');
INSERT INTO public.deliveries VALUES (-3895313855331239342, 1798234047230, 1798234047230, 1798234047242, 1798234047266, NULL, 1798234047266, NULL, -7190718485832282868, 1, 1, NULL, false, 'hook_1903a7d2298fbbb6eb54fbbb', 'test:loja_7', 'evt_resent', 'charge.paid', '', 'att_6637bfd9c3f3842ce8caa5fb3', NULL, 'event', 'http://a..b/', 'invalid_url');
INSERT INTO public.deliveries VALUES (-7289459560547701751, 1798234048760, 1798234048760, 1798234048760, 1798234048792, NULL, NULL, NULL, 6762804168591002871, 1, 1, 200, true, 'hook_53f1b968f1ab7d3bb64698dc', 'test:loja_7', 'evt_6637bfdb309c01e1605a433b9', 'ping', 'we_6637bfd996b16c170e15bdbdb', 'att_6637bfdb309ef52313baafc8c', NULL, 'delivery', 'http://ana:***@127.0.0.1:35643', NULL);
INSERT INTO public.deliveries VALUES (-3895313855331239342, 1798234047230, 1798234047230, 1798234047242, 1798234048923, 1798234047267, NULL, 1798234048272, 6762804168591002871, 2, 2, 200, true, 'hook_26cc620ddb4c443ec6abec6d', 'test:loja_7', 'evt_resent', 'charge.paid', 'we_6637bfd996b16c170e15bdbdb', 'att_6637bfdb575486a5b73af0912', NULL, 'delivery', 'http://ana:***@127.0.0.1:35643', NULL);
INSERT INTO public.deliveries VALUES (-3530260979868047445, 1798234047429, 1798234047429, 1798234047437, 1798234049204, NULL, 1798234047444, NULL, 6762804168591002871, 2, 2, 200, true, 'hook_115ec59ea9b41d23a5c5627d', 'test:loja_7', 'evt_replayed', 'charge.refunded', 'we_6637bfd996b16c170e15bdbdb', 'att_6637bfdb9bc33660af7b27dba', 'rpl_6637bfdb77b93a0a70052394b', 'delivery', 'http://ana:***@127.0.0.1:35643', NULL);
INSERT INTO public.deliveries VALUES (-1894501709870868066, 1798234049433, 1798234049433, 1798234049439, 1798234049446, NULL, 1798234049446, NULL, 6762804168591002871, 1, 1, 200, true, 'hook_f2b57f94013ae7c0b679cacd', 'test:loja_7', 'evt_postback', 'charge.paid', 'we_6637bfd996b16c170e15bdbdb', 'att_6637bfdbd874d24a3852ad649', NULL, 'delivery', 'http://ana:***@127.0.0.1:35643', NULL);
INSERT INTO public.deliveries VALUES (-1894501709870868066, 1798234049433, 1798234049433, 1798234049439, 1798234049446, NULL, 1798234049446, NULL, 2089947357351003189, 1, 1, 200, true, 'hook_f845824729b618aad759506a', 'test:loja_7', 'evt_postback', 'charge.paid', '', 'att_6637bfdbd952f8a0349668344', NULL, 'event', 'http://127.0.0.1:35643/pix', NULL);
INSERT INTO public.deliveries VALUES (494914094759451080, 1798234049603, 1798234049603, 1798234049613, 1798234049622, 1798234049622, NULL, 1798234050624, 6762804168591002871, 1, 1, 503, false, 'hook_adab68f616a5ec577f8b324b', 'test:loja_7', 'evt_waiting', 'charge.paid', 'we_6637bfd996b16c170e15bdbdb', 'att_6637bfdc03485c6565cb09976', NULL, 'delivery', 'http://ana:***@127.0.0.1:35643', 'http_error');
INSERT INTO public.events VALUES (-3895313855331239342, 1798234047230, 1798234047230, 1798234047242, 9, true, 'test:loja_7', 'evt_resent', 'charge.paid', 'ch_ca57104e33e9', 'or_5', '{we_6637bfd996b16c170e15bdbdb}', '{"shown":"http://a..b/","flaw":"The URL''s host is neither a valid name nor a valid address"}', NULL, '\x7b226964223a226576745f726573656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32355432313a32373a32372e3233305a222c2264617461223a7b226f626a656374223a207b226964223a202263685f636135373130346533336539222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d');
INSERT INTO public.events VALUES (-7779247118240203929, 1798234047267, 1798234047267, 1798234047280, 9, false, 'test:loja_7', 'evt_e1038904ab9303aa9177ba9c', 'webhook.delivery_dead', NULL, NULL, '{}', NULL, 'not_subscribed', '\x7b226964223a226576745f653130333839303461623933303361613931373762613963222c226f626a656374223a226576656e74222c2274797065223a22776562686f6f6b2e64656c69766572795f64656164222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32355432313a32373a32372e3236375a222c2264617461223a7b226f626a656374223a7b22636f6465223a22686f6f6b5f313930336137643232393866626262366562353466626262222c22617474656d70745f6964223a226174745f36363337626664396333663338343263653863616135666233222c226576656e745f6964223a226576745f726573656e74222c226576656e745f74797065223a226368617267652e70616964222c22656e64706f696e745f6964223a6e756c6c2c2275726c223a22687474703a2f2f612e2e622f222c22617474656d707473223a312c227374617475735f636f6465223a6e756c6c2c226572726f72223a22696e76616c69645f75726c227d7d7d');
INSERT INTO public.events VALUES (-9076309635109560559, 1798234047410, 1798234047410, 1798234047418, 9, true, 'test:loja_7', 'evt_silent', 'charge.paid', 'ch_a699d4dfbbb0', NULL, '{}', NULL, 'deliver_false', '\x7b226964223a226576745f73696c656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32355432313a32373a32372e3431305a222c2264617461223a7b226f626a656374223a207b226964223a202263685f613639396434646662626230222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d');
INSERT INTO public.events VALUES (-3530260979868047445, 1798234047429, 1798234047429, 1798234047437, 10, true, 'test:loja_7', 'evt_replayed', 'charge.refunded', 'ch_9', NULL, '{we_6637bfd996b16c170e15bdbdb}', NULL, NULL, '\x7b226964223a226576745f7265706c61796564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e726566756e646564222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32355432313a32373a32372e3432395a222c2264617461223a7b226f626a656374223a207b226964223a202263685f39222c2022616d6f756e74223a2031302e317d7d7d');
INSERT INTO public.events VALUES (-7289459560547701751, 1798234048760, 1798234048760, 1798234048760, 11, false, 'test:loja_7', 'evt_6637bfdb309c01e1605a433b9', 'ping', NULL, NULL, '{we_6637bfd996b16c170e15bdbdb}', NULL, NULL, '\x7b226964223a226576745f36363337626664623330396330316531363035613433336239222c226f626a656374223a226576656e74222c2274797065223a2270696e67222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32355432313a32373a32382e3736305a222c2264617461223a7b226f626a656374223a7b22656e64706f696e745f6964223a2277655f36363337626664393936623136633137306531356264626462222c2275726c223a22687474703a2f2f616e613a2a2a2a403132372e302e302e313a3335363433227d7d7d');
INSERT INTO public.events VALUES (-1894501709870868066, 1798234049433, 1798234049433, 1798234049439, 11, true, 'test:loja_7', 'evt_postback', 'charge.paid', 'ch_63d5c79a27fd', NULL, '{we_6637bfd996b16c170e15bdbdb}', '{"shown":"http://127.0.0.1:35643/pix"}', NULL, '\x7b226964223a226576745f706f73746261636b222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32355432313a32373a32392e3433335a222c2264617461223a7b226f626a656374223a207b226964223a202263685f363364356337396132376664222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d');
INSERT INTO public.events VALUES (494914094759451080, 1798234049603, 1798234049603, 1798234049613, 11, true, 'test:loja_7', 'evt_waiting', 'charge.paid', 'ch_55bedf012ba8', NULL, '{we_6637bfd996b16c170e15bdbdb}', NULL, NULL, '\x7b226964223a226576745f77616974696e67222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32355432313a32373a32392e3630335a222c2264617461223a7b226f626a656374223a207b226964223a202263685f353562656466303132626138222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d');
INSERT INTO public.migrations VALUES ('0001_history');
INSERT INTO public.positions VALUES ('reenvio.history', 0, 29);
INSERT INTO public.replay_counts VALUES (1798234049204, 1, 0, 'rpl_6637bfdb77b93a0a70052394b');
INSERT INTO public.replays VALUES (1798234047564, 3, 'rpl_6637bfda0cc0cf57195f4f11f', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_6637bfda0cc0cf57195f4f11f","created_at":1798234047564,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":3}');
INSERT INTO public.replays VALUES (1798234049051, 3, 'rpl_6637bfdb77b93a0a70052394b', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_6637bfdb77b93a0a70052394b","created_at":1798234049051,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}');
INSERT INTO public.requests VALUES (1798234047437, true, 'att_6637bfda164e28a96748aa075', 'test:loja_7', 'hook_115ec59ea9b41d23a5c5627d', 'we_6637bfd996b16c170e15bdbdb', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798234048760, true, 'att_6637bfdb309ef52313baafc8c', 'test:loja_7', 'hook_53f1b968f1ab7d3bb64698dc', 'we_6637bfd996b16c170e15bdbdb', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798234047242, true, 'att_6637bfdb575486a5b73af0912', 'test:loja_7', 'hook_26cc620ddb4c443ec6abec6d', 'we_6637bfd996b16c170e15bdbdb', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798234047437, true, 'att_6637bfdb9bc33660af7b27dba', 'test:loja_7', 'hook_115ec59ea9b41d23a5c5627d', 'we_6637bfd996b16c170e15bdbdb', NULL, NULL, NULL);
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
