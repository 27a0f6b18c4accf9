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
INSERT INTO public.activity VALUES (1798509600000, 1, 0, 1, 3, 1798512644683, NULL, 'test:loja_moved', '', NULL);
INSERT INTO public.activity VALUES (1798509600000, 1, 1, 1, 3, 1798512648425, 1798512645941, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798509600000, 2, 0, 2, 2, 1798512648616, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798509600000, 4, 2, 6, 13, 1798512648425, 1798512649709, 'test:loja_7', 'we_663bcdb4dc2fecf1cebb95b79', 'http_error');
INSERT INTO public.attempts VALUES (1790196557020657556, 1798512644683, 1798512644663, NULL, 1, 200, 3, true, 'att_663bcdb4f83158d8143eafe74', 'test:loja_moved', 'hook_3ec4320bf3d151d6c135b8fa', 'evt_moved', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:33899', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '', 'own');
INSERT INTO public.attempts VALUES (-5374170599221901031, 1798512645941, 1798512645936, NULL, 1, NULL, NULL, false, 'att_663bcdb62a7410b6b08952712', 'test:loja_7', 'hook_1903a7d2298fbbb6eb54fbbb', 'evt_resent', 'charge.paid', '', 'dead', 'automatic', 'event', 'http://a..b/', '', 'invalid_url', 'The URL''s host is neither a valid name nor a valid address.', NULL, NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (4918483712586322686, 1798512647772, 1798512647749, NULL, 1, 200, 6, true, 'att_663bcdb7e3f419a76f3971df3', 'test:loja_7', 'hook_c45e05086ad94e7cc610dbd8', 'evt_663bcdb7e3efe7911bd23d1f2', 'ping', 'we_663bcdb4dc2fecf1cebb95b79', 'success', 'ping', 'delivery', 'http://ana:***@127.0.0.1:33899', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.attempts VALUES (-5374170599221901031, 1798512647905, 1798512645936, NULL, 2, 200, 1, true, 'att_663bcdb8089f279a0b73b9e4d', 'test:loja_7', 'hook_14d04e13578e0ed58b97bacc', 'evt_resent', 'charge.paid', 'we_663bcdb4dc2fecf1cebb95b79', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:33899', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.attempts VALUES (-5374170599221901031, 1798512645940, 1798512645936, 1798512646944, 1, 500, 1, true, 'att_663bcdb62b066cf2c95aadd20', 'test:loja_7', 'hook_14d04e13578e0ed58b97bacc', 'evt_resent', 'charge.paid', 'we_663bcdb4dc2fecf1cebb95b79', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:33899', '127.0.0.1', 'http_error', 'The receiver answered 500.', 'Reenvio/0.1.0', 'Authorization X-Token', 'não deu', NULL);
INSERT INTO public.attempts VALUES (-6265488006833207779, 1798512648226, 1798512646131, NULL, 2, 200, 2, true, 'att_663bcdb8573e09a080a7e2dce', 'test:loja_7', 'hook_c7bd5d4f6be619bfaa38cf33', 'evt_replayed', 'charge.refunded', 'we_663bcdb4dc2fecf1cebb95b79', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:33899', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.attempts VALUES (-6265488006833207779, 1798512646136, 1798512646131, NULL, 1, NULL, NULL, true, 'att_663bcdb65a2e8ddb40ced8adb', 'test:loja_7', 'hook_c7bd5d4f6be619bfaa38cf33', 'evt_replayed', 'charge.refunded', 'we_663bcdb4dc2fecf1cebb95b79', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:33899', '127.0.0.1', 'endpoint_disabled', 'The endpoint is disabled, so nothing was sent.', NULL, NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (2629457456126645414, 1798512648425, 1798512648420, NULL, 1, 200, 1, true, 'att_663bcdb88959782574af1c1cf', 'test:loja_7', 'hook_19ff602a56ff7acb8965f5d5', 'evt_postback', 'charge.paid', 'we_663bcdb4dc2fecf1cebb95b79', 'success', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:33899', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.attempts VALUES (2629457456126645414, 1798512648425, 1798512648420, NULL, 1, 200, 3, true, 'att_663bcdb889e234991c6f3c829', 'test:loja_7', 'hook_f845824729b618aad759506a', 'evt_postback', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:33899/pix', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '', NULL);
INSERT INTO public.attempts VALUES (-3372494733014994435, 1798512648612, 1798512648607, NULL, 1, 200, 1, true, 'att_663bcdb8b72fec8c8d9bb2df9', 'test:loja_stopped', 'hook_c93f412dad07518553dc672b', 'evt_cancelled', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:33899/pix', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '', NULL);
INSERT INTO public.attempts VALUES (7906838487979824721, 1798512648616, 1798512648611, NULL, 1, 200, 1, true, 'att_663bcdb8b7cb7cb62c0f41d12', 'test:loja_stopped', 'hook_a5e2ffc75f015979d4ac891f', 'evt_erased', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:33899', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '', NULL);
INSERT INTO public.attempts VALUES (6389392048665905004, 1798512649709, 1798512649703, 1798512650712, 1, 503, 2, false, 'att_663bcdb9c2ed72099ade55831', 'test:loja_7', 'hook_5507f5cbdc76a1647a8cc5b9', 'evt_waiting', 'charge.paid', 'we_663bcdb4dc2fecf1cebb95b79', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:33899', '127.0.0.1', 'http_error', 'The receiver answered 503.', 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.audit VALUES (1798512644455, 'aud_663bcdb4bfbe2d44ea4d9a523', 'admin', NULL, 'account.create', 'loja_7', NULL, 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798512644455, 'aud_663bcdb4bfbff4ac69fa54e58', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663bcdb4bf3b40dc370d4c977', NULL);
INSERT INTO public.audit VALUES (1798512644455, 'aud_663bcdb4bfc07ea6dd43aaae4', 'admin', NULL, 'key.create', 'loja_7', 'test', 'key_663bcdb4bf3c845bf26dcc92e', NULL);
INSERT INTO public.audit VALUES (1798512644471, 'aud_663bcdb4c3bc3ac7b2046af53', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663bcdb4c345cb4bde349becb', NULL);
INSERT INTO public.audit VALUES (1798512644482, 'aud_663bcdb4c669a09161172cca3', 'admin', NULL, 'key.revoke', 'loja_7', 'live', 'key_663bcdb4c345cb4bde349becb', NULL);
INSERT INTO public.audit VALUES (1798512644491, 'aud_663bcdb4c884725734648397a', 'admin', NULL, 'portal_link.create', 'loja_7', 'live', 'link_663bcdb4c881e9db790cfe260', NULL);
INSERT INTO public.audit VALUES (1798512644511, 'aud_663bcdb4cd56b7df4d0feffc0', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663bcdb4cd1abc5c82dd8c29e', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798512644521, 'aud_663bcdb4cfc2c240a9077dc22', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663bcdb4cf7f6d68bac672651', 'Ana (support)');
INSERT INTO public.audit VALUES (1798512644532, 'aud_663bcdb4d2900915adfd44ca7', 'admin', NULL, 'token.revoke', NULL, NULL, 'tok_663bcdb4cd1abc5c82dd8c29e', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798512644540, 'aud_663bcdb4d466a2c7c57a3800a', 'key_663bcdb4bf3c845bf26dcc92e', 'key_663bcdb4bf3c845bf26dcc92e', 'postback_secret.rotate', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798512644550, 'aud_663bcdb4d6e3c31cab5348626', 'key_663bcdb4bf3c845bf26dcc92e', 'key_663bcdb4bf3c845bf26dcc92e', 'endpoint.create', 'loja_7', 'test', 'we_663bcdb4d69ec3496b56501b0', NULL);
INSERT INTO public.audit VALUES (1798512644560, 'aud_663bcdb4d970ffe900d85ac6b', 'key_663bcdb4bf3c845bf26dcc92e', 'key_663bcdb4bf3c845bf26dcc92e', 'endpoint.delete', 'loja_7', 'test', 'we_663bcdb4d69ec3496b56501b0', NULL);
INSERT INTO public.audit VALUES (1798512644573, 'aud_663bcdb4dc8703cc388966cdc', 'key_663bcdb4bf3c845bf26dcc92e', 'key_663bcdb4bf3c845bf26dcc92e', 'endpoint.create', 'loja_7', 'test', 'we_663bcdb4dc2fecf1cebb95b79', NULL);
INSERT INTO public.audit VALUES (1798512644584, 'aud_663bcdb4df2618af40d65f87b', 'key_663bcdb4bf3c845bf26dcc92e', 'key_663bcdb4bf3c845bf26dcc92e', 'endpoint.rotate_secret', 'loja_7', 'test', 'we_663bcdb4dc2fecf1cebb95b79', NULL);
INSERT INTO public.audit VALUES (1798512644595, 'aud_663bcdb4e1dd022cc9c52d725', 'admin', NULL, 'format.create', NULL, NULL, 'own', NULL);
INSERT INTO public.audit VALUES (1798512644605, 'aud_663bcdb4e46d502a7a1d382e2', 'admin', NULL, 'account.create', 'loja_moved', NULL, 'loja_moved', NULL);
INSERT INTO public.audit VALUES (1798512644605, 'aud_663bcdb4e46eb292adfba919a', 'admin', NULL, 'key.create', 'loja_moved', 'live', 'key_663bcdb4e40be492e447f07f4', NULL);
INSERT INTO public.audit VALUES (1798512644605, 'aud_663bcdb4e46f223dbc8106eb1', 'admin', NULL, 'key.create', 'loja_moved', 'test', 'key_663bcdb4e40c9179b1679b445', NULL);
INSERT INTO public.audit VALUES (1798512644639, 'aud_663bcdb4eca78c83e18f28c3e', 'key_663bcdb4e40c9179b1679b445', 'key_663bcdb4e40c9179b1679b445', 'endpoint.create', 'loja_moved', 'test', 'we_663bcdb4eb67d7c28b1432712', NULL);
INSERT INTO public.audit VALUES (1798512646120, 'aud_663bcdb6562b61e9333bd2ba4', 'key_663bcdb4bf3c845bf26dcc92e', 'key_663bcdb4bf3c845bf26dcc92e', 'endpoint.update', 'loja_7', 'test', 'we_663bcdb4dc2fecf1cebb95b79', 'enabled');
INSERT INTO public.audit VALUES (1798512646189, 'aud_663bcdb66726f29c7d4e47440', 'key_663bcdb4bf3c845bf26dcc92e', 'key_663bcdb4bf3c845bf26dcc92e', 'endpoint.update', 'loja_7', 'test', 'we_663bcdb4dc2fecf1cebb95b79', 'enabled');
INSERT INTO public.audit VALUES (1798512646256, 'aud_663bcdb6778752b50c8c30f98', 'key_663bcdb4bf3c845bf26dcc92e', 'key_663bcdb4bf3c845bf26dcc92e', 'replay.create', 'loja_7', 'test', 'rpl_663bcdb67558dfa26074d0096', NULL);
INSERT INTO public.audit VALUES (1798512646558, 'aud_663bcdb6c12670891f4436bb0', 'key_663bcdb4bf3c845bf26dcc92e', 'key_663bcdb4bf3c845bf26dcc92e', 'replay.cancel', 'loja_7', 'test', 'rpl_663bcdb67558dfa26074d0096', NULL);
INSERT INTO public.audit VALUES (1798512647750, 'aud_663bcdb7e41878183cce51a9b', 'key_663bcdb4bf3c845bf26dcc92e', 'key_663bcdb4bf3c845bf26dcc92e', 'endpoint.ping', 'loja_7', 'test', 'we_663bcdb4dc2fecf1cebb95b79', 'att_663bcdb7e3f419a76f3971df3');
INSERT INTO public.audit VALUES (1798512647899, 'aud_663bcdb808a16a0d8af0738bb', 'key_663bcdb4bf3c845bf26dcc92e', 'key_663bcdb4bf3c845bf26dcc92e', 'delivery.resend', 'loja_7', 'test', 'hook_14d04e13578e0ed58b97bacc', 'att_663bcdb8089f279a0b73b9e4d');
INSERT INTO public.audit VALUES (1798512647993, 'aud_663bcdb81f87d713544f01947', 'key_663bcdb4bf3c845bf26dcc92e', 'key_663bcdb4bf3c845bf26dcc92e', 'replay.create', 'loja_7', 'test', 'rpl_663bcdb81ea54457bb79f4b10', NULL);
INSERT INTO public.audit VALUES (1798512648592, 'aud_663bcdb8b1c51a17e87e88f61', 'admin', NULL, 'account.create', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798512648592, 'aud_663bcdb8b1c64d399ae7171b1', 'admin', NULL, 'key.create', 'loja_stopped', 'live', 'key_663bcdb8b16e930da36d3ead2', NULL);
INSERT INTO public.audit VALUES (1798512648592, 'aud_663bcdb8b1c6aebcc32a801a6', 'admin', NULL, 'key.create', 'loja_stopped', 'test', 'key_663bcdb8b16f04c46aab2b0d4', NULL);
INSERT INTO public.audit VALUES (1798512648600, 'aud_663bcdb8b39d14e8a4d7412e6', 'admin', NULL, 'account.create', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798512648600, 'aud_663bcdb8b39e1009899d22c1d', 'admin', NULL, 'key.create', 'loja_closed', 'live', 'key_663bcdb8b372a68d1d954c853', NULL);
INSERT INTO public.audit VALUES (1798512648600, 'aud_663bcdb8b39e79572029b5a8a', 'admin', NULL, 'key.create', 'loja_closed', 'test', 'key_663bcdb8b373079620d069134', NULL);
INSERT INTO public.audit VALUES (1798512648789, 'aud_663bcdb8e1e52a5d195b9d754', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663bcdb8e1e203c4c987682f7', NULL);
INSERT INTO public.audit VALUES (1798512648902, 'aud_663bcdb8fd64d3eab94cd9fc0', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663bcdb8e417c9717a6006283', NULL);
INSERT INTO public.audit VALUES (1798512648909, 'aud_663bcdb8ff3538604358b61b6', 'admin', NULL, 'erasure.create', 'loja_stopped', 'test', 'era_663bcdb8ff3049457fd01cea4', NULL);
INSERT INTO public.audit VALUES (1798512648921, 'aud_663bcdb90228bbe088c4d6a62', 'admin', NULL, 'replay.create', 'loja_stopped', 'live', 'rpl_663bcdb90091d558f67713ff0', NULL);
INSERT INTO public.audit VALUES (1798512649537, 'aud_663bcdb99878d26705c0217d5', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663bcdb99876dceb6a88fae1d', NULL);
INSERT INTO public.audit VALUES (1798512649542, 'aud_663bcdb999babc866a625a904', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663bcdb999b946f250932a605', NULL);
INSERT INTO public.audit VALUES (1798512649547, 'aud_663bcdb99ad0d5d4ea2db3281', 'admin', NULL, 'pause.end', 'loja_stopped', NULL, 'pau_663bcdb99876dceb6a88fae1d', NULL);
INSERT INTO public.audit VALUES (1798512649552, 'aud_663bcdb99c0f521c675f07382', 'admin', NULL, 'account.suspend', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798512649552, 'aud_663bcdb99c0ff9cbad61c7b43', 'admin', NULL, 'account.update', 'loja_stopped', NULL, 'loja_stopped', 'name');
INSERT INTO public.audit VALUES (1798512649558, 'aud_663bcdb99d968574538a36881', 'admin', NULL, 'account.close', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798512649702, 'aud_663bcdb9c0d19962dc8b235f4', 'key_663bcdb4bf3b40dc370d4c977', 'key_663bcdb4bf3b40dc370d4c977', 'endpoint.create', 'loja_7', 'live', 'we_663bcdb9c0754036ad1135755', NULL);
INSERT INTO public.audit VALUES (1798512653240, 'aud_663bcdbd20a7eb5b6b290a759', 'key_663bcdb4bf3c845bf26dcc92e', 'key_663bcdb4bf3c845bf26dcc92e', 'postback_secret.read', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.deliveries VALUES (1790196557020657556, 1798512644651, 1798512644651, 1798512644663, 1798512644683, NULL, 1798512644683, NULL, -30455283871246155, 1, 1, 200, true, 'hook_3ec4320bf3d151d6c135b8fa', 'test:loja_moved', 'evt_moved', 'charge.paid', '', 'att_663bcdb4f83158d8143eafe74', NULL, 'event', 'http://127.0.0.1:33899', NULL, 'own');
INSERT INTO public.deliveries VALUES (-5374170599221901031, 1798512645924, 1798512645924, 1798512645936, 1798512645941, NULL, 1798512645941, NULL, -7190718485832282868, 1, 1, NULL, false, 'hook_1903a7d2298fbbb6eb54fbbb', 'test:loja_7', 'evt_resent', 'charge.paid', '', 'att_663bcdb62a7410b6b08952712', NULL, 'event', 'http://a..b/', 'invalid_url', NULL);
INSERT INTO public.deliveries VALUES (4918483712586322686, 1798512647749, 1798512647749, 1798512647749, 1798512647772, NULL, NULL, NULL, -9038919134766630732, 1, 1, 200, true, 'hook_c45e05086ad94e7cc610dbd8', 'test:loja_7', 'evt_663bcdb7e3efe7911bd23d1f2', 'ping', 'we_663bcdb4dc2fecf1cebb95b79', 'att_663bcdb7e3f419a76f3971df3', NULL, 'delivery', 'http://ana:***@127.0.0.1:33899', NULL, NULL);
INSERT INTO public.deliveries VALUES (-5374170599221901031, 1798512645924, 1798512645924, 1798512645936, 1798512647905, 1798512645940, NULL, 1798512646944, -9038919134766630732, 2, 2, 200, true, 'hook_14d04e13578e0ed58b97bacc', 'test:loja_7', 'evt_resent', 'charge.paid', 'we_663bcdb4dc2fecf1cebb95b79', 'att_663bcdb8089f279a0b73b9e4d', NULL, 'delivery', 'http://ana:***@127.0.0.1:33899', NULL, NULL);
INSERT INTO public.deliveries VALUES (-6265488006833207779, 1798512646127, 1798512646127, 1798512646131, 1798512648226, NULL, 1798512646136, NULL, -9038919134766630732, 2, 2, 200, true, 'hook_c7bd5d4f6be619bfaa38cf33', 'test:loja_7', 'evt_replayed', 'charge.refunded', 'we_663bcdb4dc2fecf1cebb95b79', 'att_663bcdb8573e09a080a7e2dce', 'rpl_663bcdb81ea54457bb79f4b10', 'delivery', 'http://ana:***@127.0.0.1:33899', NULL, NULL);
INSERT INTO public.deliveries VALUES (2629457456126645414, 1798512648415, 1798512648415, 1798512648420, 1798512648425, NULL, 1798512648425, NULL, -9038919134766630732, 1, 1, 200, true, 'hook_19ff602a56ff7acb8965f5d5', 'test:loja_7', 'evt_postback', 'charge.paid', 'we_663bcdb4dc2fecf1cebb95b79', 'att_663bcdb88959782574af1c1cf', NULL, 'delivery', 'http://ana:***@127.0.0.1:33899', NULL, NULL);
INSERT INTO public.deliveries VALUES (2629457456126645414, 1798512648415, 1798512648415, 1798512648420, 1798512648425, NULL, 1798512648425, NULL, -2346192131269755734, 1, 1, 200, true, 'hook_f845824729b618aad759506a', 'test:loja_7', 'evt_postback', 'charge.paid', '', 'att_663bcdb889e234991c6f3c829', NULL, 'event', 'http://127.0.0.1:33899/pix', NULL, NULL);
INSERT INTO public.deliveries VALUES (-3372494733014994435, 1798512648604, 1798512648604, 1798512648607, 1798512648612, NULL, 1798512648612, NULL, -2346192131269755734, 1, 1, 200, true, 'hook_c93f412dad07518553dc672b', 'test:loja_stopped', 'evt_cancelled', 'charge.paid', '', 'att_663bcdb8b72fec8c8d9bb2df9', NULL, 'event', 'http://127.0.0.1:33899/pix', NULL, NULL);
INSERT INTO public.deliveries VALUES (7906838487979824721, 1798512648606, 1798512648606, 1798512648611, 1798512648616, NULL, 1798512648616, NULL, -30455283871246155, 1, 1, 200, true, 'hook_a5e2ffc75f015979d4ac891f', 'test:loja_stopped', 'evt_erased', 'charge.paid', '', 'att_663bcdb8b7cb7cb62c0f41d12', NULL, 'event', 'http://127.0.0.1:33899', NULL, NULL);
INSERT INTO public.deliveries VALUES (6389392048665905004, 1798512649698, 1798512649698, 1798512649703, 1798512649709, 1798512649709, NULL, 1798512650712, -9038919134766630732, 1, 1, 503, false, 'hook_5507f5cbdc76a1647a8cc5b9', 'test:loja_7', 'evt_waiting', 'charge.paid', 'we_663bcdb4dc2fecf1cebb95b79', 'att_663bcdb9c2ed72099ade55831', NULL, 'delivery', 'http://ana:***@127.0.0.1:33899', 'http_error', NULL);
INSERT INTO public.erasures VALUES (1, 'era_663bcdb8ff3049457fd01cea4');
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.events VALUES (1790196557020657556, 1798512644651, 1798512644651, 1798512644663, 11, true, 'test:loja_moved', 'evt_moved', 'charge.paid', 'ch_4eab43c83986', NULL, '{}', '{"shown":"http://127.0.0.1:33899"}', NULL, '\x7b226964223a226576745f6d6f766564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430323a35303a34342e3635315a222c2264617461223a7b226f626a656374223a207b226964223a202263685f346561623433633833393836222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 0, 4023309810, false, false, NULL);
INSERT INTO public.events VALUES (-5374170599221901031, 1798512645924, 1798512645924, 1798512645936, 11, true, 'test:loja_7', 'evt_resent', 'charge.paid', 'ch_40da84fd73ae', 'or_5', '{we_663bcdb4dc2fecf1cebb95b79}', '{"shown":"http://a..b/","flaw":"The URL''s host is neither a valid name nor a valid address"}', NULL, '\x7b226964223a226576745f726573656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430323a35303a34352e3932345a222c2264617461223a7b226f626a656374223a207b226964223a202263685f343064613834666437336165222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 2, 4023309810, false, false, NULL);
INSERT INTO public.events VALUES (-1082877013776710703, 1798512645971, 1798512645971, 1798512645977, 11, false, 'test:loja_7', 'evt_e1038904ab9303aa9177ba9c', 'webhook.delivery_dead', NULL, NULL, '{}', NULL, 'not_subscribed', '\x7b226964223a226576745f653130333839303461623933303361613931373762613963222c226f626a656374223a226576656e74222c2274797065223a22776562686f6f6b2e64656c69766572795f64656164222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430323a35303a34352e3937315a222c2264617461223a7b226f626a656374223a7b22636f6465223a22686f6f6b5f313930336137643232393866626262366562353466626262222c22617474656d70745f6964223a226174745f36363362636462363261373431306236623038393532373132222c226576656e745f6964223a226576745f726573656e74222c226576656e745f74797065223a226368617267652e70616964222c22656e64706f696e745f6964223a6e756c6c2c2275726c223a22687474703a2f2f612e2e622f222c22617474656d707473223a312c227374617475735f636f6465223a6e756c6c2c226572726f72223a22696e76616c69645f75726c227d7d7d', 3, 4023309810, false, false, NULL);
INSERT INTO public.events VALUES (8943451936892542484, 1798512646113, 1798512646113, 1798512646119, 11, true, 'test:loja_7', 'evt_silent', 'charge.paid', 'ch_386c264ba3a6', NULL, '{}', NULL, 'deliver_false', '\x7b226964223a226576745f73696c656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430323a35303a34362e3131335a222c2264617461223a7b226f626a656374223a207b226964223a202263685f333836633236346261336136222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 4, 4023309810, false, false, NULL);
INSERT INTO public.events VALUES (-6265488006833207779, 1798512646127, 1798512646127, 1798512646131, 12, true, 'test:loja_7', 'evt_replayed', 'charge.refunded', 'ch_9', NULL, '{we_663bcdb4dc2fecf1cebb95b79}', NULL, NULL, '\x7b226964223a226576745f7265706c61796564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e726566756e646564222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430323a35303a34362e3132375a222c2264617461223a7b226f626a656374223a207b226964223a202263685f39222c2022616d6f756e74223a2031302e317d7d7d', 5, 4023309810, false, false, NULL);
INSERT INTO public.events VALUES (4918483712586322686, 1798512647749, 1798512647749, 1798512647749, 13, false, 'test:loja_7', 'evt_663bcdb7e3efe7911bd23d1f2', 'ping', NULL, NULL, '{we_663bcdb4dc2fecf1cebb95b79}', NULL, NULL, '\x7b226964223a226576745f36363362636462376533656665373931316264323364316632222c226f626a656374223a226576656e74222c2274797065223a2270696e67222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430323a35303a34372e3734395a222c2264617461223a7b226f626a656374223a7b22656e64706f696e745f6964223a2277655f36363362636462346463326665636631636562623935623739222c2275726c223a22687474703a2f2f616e613a2a2a2a403132372e302e302e313a3333383939227d7d7d', 0, 0, false, false, NULL);
INSERT INTO public.events VALUES (2629457456126645414, 1798512648415, 1798512648415, 1798512648420, 13, true, 'test:loja_7', 'evt_postback', 'charge.paid', 'ch_6c56784c5ef4', NULL, '{we_663bcdb4dc2fecf1cebb95b79}', '{"shown":"http://127.0.0.1:33899/pix"}', NULL, '\x7b226964223a226576745f706f73746261636b222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430323a35303a34382e3431355a222c2264617461223a7b226f626a656374223a207b226964223a202263685f366335363738346335656634222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 6, 4023309810, false, false, NULL);
INSERT INTO public.events VALUES (-3372494733014994435, 1798512648604, 1798512648604, 1798512648607, 15, true, 'test:loja_stopped', 'evt_cancelled', 'charge.paid', 'ch_49241271b7fb', 'evt_cancelled', '{}', '{"shown":"http://127.0.0.1:33899/pix"}', NULL, '\x7b226964223a226576745f63616e63656c6c6564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430323a35303a34382e3630345a222c2264617461223a7b226f626a656374223a207b226964223a202263685f343932343132373162376662222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 7, 4023309810, true, false, NULL);
INSERT INTO public.events VALUES (7906838487979824721, 1798512648606, 1798512648606, 1798512648611, 15, true, 'test:loja_stopped', 'evt_erased', 'charge.paid', 'ch_31affed3b00f', 'evt_erased', '{}', '{"shown":"http://127.0.0.1:33899"}', NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430323a35303a34382e3630365a222c2264617461223a7b7d7d', 8, 4023309810, false, true, NULL);
INSERT INTO public.events VALUES (6389392048665905004, 1798512649698, 1798512649698, 1798512649703, 17, true, 'test:loja_7', 'evt_waiting', 'charge.paid', 'ch_1dcc6f1b0a13', NULL, '{we_663bcdb4dc2fecf1cebb95b79}', NULL, NULL, '\x7b226964223a226576745f77616974696e67222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430323a35303a34392e3639385a222c2264617461223a7b226f626a656374223a207b226964223a202263685f316463633666316230613133222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 9, 4023309810, false, false, NULL);
INSERT INTO public.events VALUES (-2302709849768307146, 1798512649709, 1798512649709, 1798512649714, 18, true, 'live:loja_7', 'evt_held_1', 'charge.paid', 'ch_held', NULL, '{we_663bcdb9c0754036ad1135755}', NULL, NULL, '\x7b226964223a226576745f68656c645f31222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32395430323a35303a34392e3730395a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 10, 4023309810, false, false, NULL);
INSERT INTO public.events VALUES (3437404482625322929, 1798512649712, 1798512649712, 1798512649723, 18, true, 'live:loja_7', 'evt_held_2', 'charge.paid', 'ch_held', NULL, '{we_663bcdb9c0754036ad1135755}', NULL, NULL, '\x7b226964223a226576745f68656c645f32222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32395430323a35303a34392e3731325a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 11, 4023309810, false, false, NULL);
INSERT INTO public.migrations VALUES ('0001_history');
INSERT INTO public.migrations VALUES ('0002_event_sequence');
INSERT INTO public.migrations VALUES ('0003_record_order');
INSERT INTO public.migrations VALUES ('0004_stopped_events');
INSERT INTO public.migrations VALUES ('0005_formats_and_sources');
INSERT INTO public.migrations VALUES ('0006_audit');
INSERT INTO public.positions VALUES ('reenvio.controls', 0, 7);
INSERT INTO public.positions VALUES ('reenvio.history', 0, 41);
INSERT INTO public.positions VALUES ('reenvio.audit', 0, 44);
INSERT INTO public.replay_counts VALUES (1798512648226, 1, 0, 'rpl_663bcdb81ea54457bb79f4b10', 0, NULL);
INSERT INTO public.replays VALUES (1798512646247, 3, 'rpl_663bcdb67558dfa26074d0096', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663bcdb67558dfa26074d0096","created_at":1798512646247,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":3}');
INSERT INTO public.replays VALUES (1798512647989, 3, 'rpl_663bcdb81ea54457bb79f4b10', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663bcdb81ea54457bb79f4b10","created_at":1798512647989,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}');
INSERT INTO public.replays VALUES (1798512648915, 3, 'rpl_663bcdb90091d558f67713ff0', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_663bcdb90091d558f67713ff0","created_at":1798512648915,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}');
INSERT INTO public.requests VALUES (1798512646131, true, 'att_663bcdb6ace33e6c0c2ae8caf', 'test:loja_7', 'hook_c7bd5d4f6be619bfaa38cf33', 'we_663bcdb4dc2fecf1cebb95b79', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798512647749, true, 'att_663bcdb7e3f419a76f3971df3', 'test:loja_7', 'hook_c45e05086ad94e7cc610dbd8', 'we_663bcdb4dc2fecf1cebb95b79', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798512645936, true, 'att_663bcdb8089f279a0b73b9e4d', 'test:loja_7', 'hook_14d04e13578e0ed58b97bacc', 'we_663bcdb4dc2fecf1cebb95b79', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798512646131, true, 'att_663bcdb8573e09a080a7e2dce', 'test:loja_7', 'hook_c7bd5d4f6be619bfaa38cf33', 'we_663bcdb4dc2fecf1cebb95b79', NULL, NULL, NULL);
ALTER TABLE ONLY public.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (scope, hour, endpoint_id);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (created_at, id);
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
CREATE INDEX audit_by_account ON public.audit USING btree (account, created_at, id);
CREATE INDEX audit_by_actor ON public.audit USING btree (actor, created_at, id);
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
