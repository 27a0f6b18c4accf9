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
INSERT INTO public.activity VALUES (1798513200000, 1, 0, 1, 6, 1798516373562, NULL, 'test:loja_moved', '', NULL);
INSERT INTO public.activity VALUES (1798513200000, 1, 1, 1, 4, 1798516377972, 1798516374816, 'test:loja_7', '', 'invalid_url');
INSERT INTO public.activity VALUES (1798513200000, 2, 0, 2, 3, 1798516378140, NULL, 'test:loja_stopped', '', NULL);
INSERT INTO public.activity VALUES (1798513200000, 4, 2, 6, 11, 1798516377972, 1798516378719, 'test:loja_7', 'we_663bdb98f74ec7a9f6c7e6347', 'http_error');
INSERT INTO public.attempts VALUES (-3581995275690902532, 1798516373562, 1798516373541, NULL, 1, 200, 6, true, 'att_663bdb991bf5a1762f76d2f67', 'test:loja_moved', 'hook_3ec4320bf3d151d6c135b8fa', 'evt_moved', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:43113', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '', 'own');
INSERT INTO public.attempts VALUES (-7368724954346312348, 1798516374816, 1798516374807, NULL, 1, NULL, NULL, false, 'att_663bdb9a4c777e6ea563ba04c', 'test:loja_7', 'hook_1903a7d2298fbbb6eb54fbbb', 'evt_resent', 'charge.paid', '', 'dead', 'automatic', 'event', 'http://a..b/', '', 'invalid_url', 'The URL''s host is neither a valid name nor a valid address.', NULL, NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (-8351854453919818137, 1798516377011, 1798516376967, NULL, 1, 200, 5, true, 'att_663bdb9c598cb7d969f2810bf', 'test:loja_7', 'hook_e6496667a6cd75f087fe87ba', 'evt_663bdb9c59877d0cce7c274f2', 'ping', 'we_663bdb98f74ec7a9f6c7e6347', 'success', 'ping', 'delivery', 'http://ana:***@127.0.0.1:43113', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.attempts VALUES (-7368724954346312348, 1798516377105, 1798516374807, NULL, 2, 200, 1, true, 'att_663bdb9c7945f246100eeaf1a', 'test:loja_7', 'hook_b7a578bb7babd285da8db0a8', 'evt_resent', 'charge.paid', 'we_663bdb98f74ec7a9f6c7e6347', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:43113', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.attempts VALUES (-7368724954346312348, 1798516374816, 1798516374807, 1798516375821, 1, 500, 2, true, 'att_663bdb9a4d780ed3007ee7b3f', 'test:loja_7', 'hook_b7a578bb7babd285da8db0a8', 'evt_resent', 'charge.paid', 'we_663bdb98f74ec7a9f6c7e6347', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:43113', '127.0.0.1', 'http_error', 'The receiver answered 500.', 'Reenvio/0.1.0', 'Authorization X-Token', 'não deu', NULL);
INSERT INTO public.attempts VALUES (6932618571918250799, 1798516377715, 1798516375025, NULL, 2, 200, 1, true, 'att_663bdb9d0e5480d7d30053d96', 'test:loja_7', 'hook_656d9f2b3fedaa6e460ea3d7', 'evt_replayed', 'charge.refunded', 'we_663bdb98f74ec7a9f6c7e6347', 'success', 'manual', 'delivery', 'http://ana:***@127.0.0.1:43113', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.attempts VALUES (6932618571918250799, 1798516375036, 1798516375025, NULL, 1, NULL, NULL, true, 'att_663bdb9a8214f125479183790', 'test:loja_7', 'hook_656d9f2b3fedaa6e460ea3d7', 'evt_replayed', 'charge.refunded', 'we_663bdb98f74ec7a9f6c7e6347', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:43113', '127.0.0.1', 'endpoint_disabled', 'The endpoint is disabled, so nothing was sent.', NULL, NULL, NULL, NULL);
INSERT INTO public.attempts VALUES (8335959930644047885, 1798516377972, 1798516377961, NULL, 1, 200, 1, true, 'att_663bdb9d4f845078ac0c50561', 'test:loja_7', 'hook_bf621b517ecd64a9e1687500', 'evt_postback', 'charge.paid', 'we_663bdb98f74ec7a9f6c7e6347', 'success', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:43113', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.attempts VALUES (8335959930644047885, 1798516377972, 1798516377961, NULL, 1, 200, 4, true, 'att_663bdb9d50312b6256c0fc712', 'test:loja_7', 'hook_f845824729b618aad759506a', 'evt_postback', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:43113/pix', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '', NULL);
INSERT INTO public.attempts VALUES (-2644450306881813044, 1798516378132, 1798516378116, NULL, 1, 200, 1, true, 'att_663bdb9d7669031bdae49813e', 'test:loja_stopped', 'hook_c93f412dad07518553dc672b', 'evt_cancelled', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:43113/pix', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '', NULL);
INSERT INTO public.attempts VALUES (-4196034348951282565, 1798516378140, 1798516378130, NULL, 1, 200, 2, true, 'att_663bdb9d788e45c7b41899072', 'test:loja_stopped', 'hook_a5e2ffc75f015979d4ac891f', 'evt_erased', 'charge.paid', '', 'success', 'automatic', 'event', 'http://127.0.0.1:43113', '127.0.0.1', NULL, NULL, 'Reenvio/0.1.0', NULL, '', NULL);
INSERT INTO public.attempts VALUES (5000920398280018839, 1798516378719, 1798516378710, 1798516379723, 1, 503, 1, false, 'att_663bdb9e05f916331201e5cdd', 'test:loja_7', 'hook_1251c5628d13b897642318b8', 'evt_waiting', 'charge.paid', 'we_663bdb98f74ec7a9f6c7e6347', 'failed', 'automatic', 'delivery', 'http://ana:***@127.0.0.1:43113', '127.0.0.1', 'http_error', 'The receiver answered 503.', 'Reenvio/0.1.0', 'Authorization X-Token', '', NULL);
INSERT INTO public.audit VALUES (1798516373231, 'aud_663bdb98c987cc6724f567b24', 'admin', NULL, 'account.create', 'loja_7', NULL, 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798516373231, 'aud_663bdb98c98a9e2f3cc54ee89', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663bdb98c8eacc0bdac45ce29', NULL);
INSERT INTO public.audit VALUES (1798516373231, 'aud_663bdb98c98b3bb6870477665', 'admin', NULL, 'key.create', 'loja_7', 'test', 'key_663bdb98c8ec8849e400c999f', NULL);
INSERT INTO public.audit VALUES (1798516373256, 'aud_663bdb98cf997bc6ca2c95e5d', 'admin', NULL, 'key.create', 'loja_7', 'live', 'key_663bdb98cf051bb7bb41e2850', NULL);
INSERT INTO public.audit VALUES (1798516373271, 'aud_663bdb98d3591e06945db198a', 'admin', NULL, 'key.revoke', 'loja_7', 'live', 'key_663bdb98cf051bb7bb41e2850', NULL);
INSERT INTO public.audit VALUES (1798516373286, 'aud_663bdb98d6f43ab0aee914b3d', 'admin', NULL, 'portal_link.create', 'loja_7', 'live', 'link_663bdb98d6f08471bc12b1b11', NULL);
INSERT INTO public.audit VALUES (1798516373321, 'aud_663bdb98df686474ee332a609', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663bdb98ded60177aa841ffad', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798516373344, 'aud_663bdb98e4fb02b80accd7fde', 'admin', NULL, 'token.create', NULL, NULL, 'tok_663bdb98e46eb5098e2e92d06', 'Ana (support)');
INSERT INTO public.audit VALUES (1798516373357, 'aud_663bdb98e85828f9cf0f6f15b', 'admin', NULL, 'token.revoke', NULL, NULL, 'tok_663bdb98ded60177aa841ffad', 'Ana (admin)');
INSERT INTO public.audit VALUES (1798516373369, 'aud_663bdb98eb10633a19c5e162a', 'key_663bdb98c8ec8849e400c999f', 'key_663bdb98c8ec8849e400c999f', 'postback_secret.rotate', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.audit VALUES (1798516373386, 'aud_663bdb98ef66ff89b1c281c26', 'key_663bdb98c8ec8849e400c999f', 'key_663bdb98c8ec8849e400c999f', 'endpoint.create', 'loja_7', 'test', 'we_663bdb98ef052ffaa97f4903f', NULL);
INSERT INTO public.audit VALUES (1798516373405, 'aud_663bdb98f3ec8117427d25138', 'key_663bdb98c8ec8849e400c999f', 'key_663bdb98c8ec8849e400c999f', 'endpoint.delete', 'loja_7', 'test', 'we_663bdb98ef052ffaa97f4903f', NULL);
INSERT INTO public.audit VALUES (1798516373421, 'aud_663bdb98f7d7f500dfd862c16', 'key_663bdb98c8ec8849e400c999f', 'key_663bdb98c8ec8849e400c999f', 'endpoint.create', 'loja_7', 'test', 'we_663bdb98f74ec7a9f6c7e6347', NULL);
INSERT INTO public.audit VALUES (1798516373436, 'aud_663bdb98fb791425c1e9c09e5', 'key_663bdb98c8ec8849e400c999f', 'key_663bdb98c8ec8849e400c999f', 'endpoint.rotate_secret', 'loja_7', 'test', 'we_663bdb98f74ec7a9f6c7e6347', NULL);
INSERT INTO public.audit VALUES (1798516373458, 'aud_663bdb9900ddc4997302906f8', 'admin', NULL, 'format.create', NULL, NULL, 'own', NULL);
INSERT INTO public.audit VALUES (1798516373474, 'aud_663bdb9904e6b8a7aa3ce5c57', 'admin', NULL, 'account.create', 'loja_moved', NULL, 'loja_moved', NULL);
INSERT INTO public.audit VALUES (1798516373474, 'aud_663bdb9904e8a2c64dfd2344d', 'admin', NULL, 'key.create', 'loja_moved', 'live', 'key_663bdb99043ad131a7dc8e33a', NULL);
INSERT INTO public.audit VALUES (1798516373474, 'aud_663bdb9904e9483f32376729e', 'admin', NULL, 'key.create', 'loja_moved', 'test', 'key_663bdb99043c170b0c20e74bf', NULL);
INSERT INTO public.audit VALUES (1798516373510, 'aud_663bdb990d85fed117ad0a65a', 'key_663bdb99043c170b0c20e74bf', 'key_663bdb99043c170b0c20e74bf', 'endpoint.create', 'loja_moved', 'test', 'we_663bdb990bbeb2e8b80037d7c', NULL);
INSERT INTO public.audit VALUES (1798516375003, 'aud_663bdb9a7a0c457817147ba71', 'key_663bdb98c8ec8849e400c999f', 'key_663bdb98c8ec8849e400c999f', 'endpoint.update', 'loja_7', 'test', 'we_663bdb98f74ec7a9f6c7e6347', 'enabled');
INSERT INTO public.audit VALUES (1798516375215, 'aud_663bdb9aade8558aac97e0b50', 'key_663bdb98c8ec8849e400c999f', 'key_663bdb98c8ec8849e400c999f', 'endpoint.update', 'loja_7', 'test', 'we_663bdb98f74ec7a9f6c7e6347', 'enabled');
INSERT INTO public.audit VALUES (1798516375294, 'aud_663bdb9ac11236df05cb1b3a4', 'key_663bdb98c8ec8849e400c999f', 'key_663bdb98c8ec8849e400c999f', 'replay.create', 'loja_7', 'test', 'rpl_663bdb9abdd6614c1a8879ae0', NULL);
INSERT INTO public.audit VALUES (1798516375647, 'aud_663bdb9b175cae5cceef15945', 'key_663bdb98c8ec8849e400c999f', 'key_663bdb98c8ec8849e400c999f', 'replay.cancel', 'loja_7', 'test', 'rpl_663bdb9abdd6614c1a8879ae0', NULL);
INSERT INTO public.audit VALUES (1798516376969, 'aud_663bdb9c5a2753a83d180c811', 'key_663bdb98c8ec8849e400c999f', 'key_663bdb98c8ec8849e400c999f', 'endpoint.ping', 'loja_7', 'test', 'we_663bdb98f74ec7a9f6c7e6347', 'att_663bdb9c598cb7d969f2810bf');
INSERT INTO public.audit VALUES (1798516377097, 'aud_663bdb9c7949cd1e7fcb73076', 'key_663bdb98c8ec8849e400c999f', 'key_663bdb98c8ec8849e400c999f', 'delivery.resend', 'loja_7', 'test', 'hook_b7a578bb7babd285da8db0a8', 'att_663bdb9c7945f246100eeaf1a');
INSERT INTO public.audit VALUES (1798516377196, 'aud_663bdb9c9188a27e464a862e9', 'key_663bdb98c8ec8849e400c999f', 'key_663bdb98c8ec8849e400c999f', 'replay.create', 'loja_7', 'test', 'rpl_663bdb9c9098448ba67ed0e79', NULL);
INSERT INTO public.audit VALUES (1798516378084, 'aud_663bdb9d6a45df24bf412c46e', 'admin', NULL, 'account.create', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798516378084, 'aud_663bdb9d6a47ee832116155aa', 'admin', NULL, 'key.create', 'loja_stopped', 'live', 'key_663bdb9d69cef53b0fb33bfd4', NULL);
INSERT INTO public.audit VALUES (1798516378084, 'aud_663bdb9d6a48612ebd2dccd93', 'admin', NULL, 'key.create', 'loja_stopped', 'test', 'key_663bdb9d69cfd4d927c7125cd', NULL);
INSERT INTO public.audit VALUES (1798516378097, 'aud_663bdb9d6d87b5c90c8e617a2', 'admin', NULL, 'account.create', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798516378097, 'aud_663bdb9d6d89722a2e7ffe28a', 'admin', NULL, 'key.create', 'loja_closed', 'live', 'key_663bdb9d6d2693356076632bb', NULL);
INSERT INTO public.audit VALUES (1798516378097, 'aud_663bdb9d6d89f8dbf1a8f0deb', 'admin', NULL, 'key.create', 'loja_closed', 'test', 'key_663bdb9d6d27c86114ec0e50f', NULL);
INSERT INTO public.audit VALUES (1798516378310, 'aud_663bdb9da15923680c10052f3', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663bdb9da153f5de1e843b3c9', NULL);
INSERT INTO public.audit VALUES (1798516378334, 'aud_663bdb9da744330bfbfae5173', 'admin', NULL, 'cancellation.create', 'loja_stopped', NULL, 'can_663bdb9da4b3d5e5d1f22268c', NULL);
INSERT INTO public.audit VALUES (1798516378347, 'aud_663bdb9daa7a4820e5b5115e1', 'admin', NULL, 'erasure.create', 'loja_stopped', 'test', 'era_663bdb9daa72727232ec346f7', NULL);
INSERT INTO public.audit VALUES (1798516378372, 'aud_663bdb9db0a17f86e4ed9007c', 'admin', NULL, 'replay.create', 'loja_stopped', 'live', 'rpl_663bdb9dadd29273fcae1c186', NULL);
INSERT INTO public.audit VALUES (1798516378568, 'aud_663bdb9de08889a35195bdc98', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663bdb9de085201efafdbf6d6', NULL);
INSERT INTO public.audit VALUES (1798516378579, 'aud_663bdb9de3162999e7205b0f6', 'admin', NULL, 'pause.create', 'loja_stopped', NULL, 'pau_663bdb9de312eb35554725a65', NULL);
INSERT INTO public.audit VALUES (1798516378589, 'aud_663bdb9de590b4cbb1f8c7eb0', 'admin', NULL, 'pause.end', 'loja_stopped', NULL, 'pau_663bdb9de085201efafdbf6d6', NULL);
INSERT INTO public.audit VALUES (1798516378601, 'aud_663bdb9de87ec585892bdab95', 'admin', NULL, 'account.suspend', 'loja_stopped', NULL, 'loja_stopped', NULL);
INSERT INTO public.audit VALUES (1798516378601, 'aud_663bdb9de880691bee1b74e66', 'admin', NULL, 'account.update', 'loja_stopped', NULL, 'loja_stopped', 'name');
INSERT INTO public.audit VALUES (1798516378617, 'aud_663bdb9dec7100da258ffa191', 'admin', NULL, 'account.close', 'loja_closed', NULL, 'loja_closed', NULL);
INSERT INTO public.audit VALUES (1798516378711, 'aud_663bdb9e0344e289b0430aecb', 'key_663bdb98c8eacc0bdac45ce29', 'key_663bdb98c8eacc0bdac45ce29', 'endpoint.create', 'loja_7', 'live', 'we_663bdb9e02db563a13ae3f367', NULL);
INSERT INTO public.audit VALUES (1798516380149, 'aud_663bdb9f6271e5d7296029558', 'key_663bdb98c8ec8849e400c999f', 'key_663bdb98c8ec8849e400c999f', 'postback_secret.read', 'loja_7', 'test', 'loja_7', NULL);
INSERT INTO public.deliveries VALUES (-3581995275690902532, 1798516373530, 1798516373530, 1798516373541, 1798516373562, NULL, 1798516373562, NULL, 493083826604104999, 1, 1, 200, true, 'hook_3ec4320bf3d151d6c135b8fa', 'test:loja_moved', 'evt_moved', 'charge.paid', '', 'att_663bdb991bf5a1762f76d2f67', NULL, 'event', 'http://127.0.0.1:43113', NULL, 'own');
INSERT INTO public.deliveries VALUES (-7368724954346312348, 1798516374792, 1798516374792, 1798516374807, 1798516374816, NULL, 1798516374816, NULL, -7190718485832282868, 1, 1, NULL, false, 'hook_1903a7d2298fbbb6eb54fbbb', 'test:loja_7', 'evt_resent', 'charge.paid', '', 'att_663bdb9a4c777e6ea563ba04c', NULL, 'event', 'http://a..b/', 'invalid_url', NULL);
INSERT INTO public.deliveries VALUES (-8351854453919818137, 1798516376967, 1798516376967, 1798516376967, 1798516377011, NULL, NULL, NULL, -692781053216373416, 1, 1, 200, true, 'hook_e6496667a6cd75f087fe87ba', 'test:loja_7', 'evt_663bdb9c59877d0cce7c274f2', 'ping', 'we_663bdb98f74ec7a9f6c7e6347', 'att_663bdb9c598cb7d969f2810bf', NULL, 'delivery', 'http://ana:***@127.0.0.1:43113', NULL, NULL);
INSERT INTO public.deliveries VALUES (-7368724954346312348, 1798516374792, 1798516374792, 1798516374807, 1798516377105, 1798516374816, NULL, 1798516375821, -692781053216373416, 2, 2, 200, true, 'hook_b7a578bb7babd285da8db0a8', 'test:loja_7', 'evt_resent', 'charge.paid', 'we_663bdb98f74ec7a9f6c7e6347', 'att_663bdb9c7945f246100eeaf1a', NULL, 'delivery', 'http://ana:***@127.0.0.1:43113', NULL, NULL);
INSERT INTO public.deliveries VALUES (6932618571918250799, 1798516375019, 1798516375019, 1798516375025, 1798516377715, NULL, 1798516375036, NULL, -692781053216373416, 2, 2, 200, true, 'hook_656d9f2b3fedaa6e460ea3d7', 'test:loja_7', 'evt_replayed', 'charge.refunded', 'we_663bdb98f74ec7a9f6c7e6347', 'att_663bdb9d0e5480d7d30053d96', 'rpl_663bdb9c9098448ba67ed0e79', 'delivery', 'http://ana:***@127.0.0.1:43113', NULL, NULL);
INSERT INTO public.deliveries VALUES (8335959930644047885, 1798516377951, 1798516377951, 1798516377961, 1798516377972, NULL, 1798516377972, NULL, -692781053216373416, 1, 1, 200, true, 'hook_bf621b517ecd64a9e1687500', 'test:loja_7', 'evt_postback', 'charge.paid', 'we_663bdb98f74ec7a9f6c7e6347', 'att_663bdb9d4f845078ac0c50561', NULL, 'delivery', 'http://ana:***@127.0.0.1:43113', NULL, NULL);
INSERT INTO public.deliveries VALUES (8335959930644047885, 1798516377951, 1798516377951, 1798516377961, 1798516377972, NULL, 1798516377972, NULL, 580454226622930765, 1, 1, 200, true, 'hook_f845824729b618aad759506a', 'test:loja_7', 'evt_postback', 'charge.paid', '', 'att_663bdb9d50312b6256c0fc712', NULL, 'event', 'http://127.0.0.1:43113/pix', NULL, NULL);
INSERT INTO public.deliveries VALUES (-2644450306881813044, 1798516378108, 1798516378108, 1798516378116, 1798516378132, NULL, 1798516378132, NULL, 580454226622930765, 1, 1, 200, true, 'hook_c93f412dad07518553dc672b', 'test:loja_stopped', 'evt_cancelled', 'charge.paid', '', 'att_663bdb9d7669031bdae49813e', NULL, 'event', 'http://127.0.0.1:43113/pix', NULL, NULL);
INSERT INTO public.deliveries VALUES (-4196034348951282565, 1798516378115, 1798516378115, 1798516378130, 1798516378140, NULL, 1798516378140, NULL, 493083826604104999, 1, 1, 200, true, 'hook_a5e2ffc75f015979d4ac891f', 'test:loja_stopped', 'evt_erased', 'charge.paid', '', 'att_663bdb9d788e45c7b41899072', NULL, 'event', 'http://127.0.0.1:43113', NULL, NULL);
INSERT INTO public.deliveries VALUES (5000920398280018839, 1798516378704, 1798516378704, 1798516378710, 1798516378719, 1798516378719, NULL, 1798516379723, -692781053216373416, 1, 1, 503, false, 'hook_1251c5628d13b897642318b8', 'test:loja_7', 'evt_waiting', 'charge.paid', 'we_663bdb98f74ec7a9f6c7e6347', 'att_663bdb9e05f916331201e5cdd', NULL, 'delivery', 'http://ana:***@127.0.0.1:43113', 'http_error', NULL);
INSERT INTO public.erasures VALUES (1, 'era_663bdb9daa72727232ec346f7');
INSERT INTO public.erasures VALUES (0, 'era_32a67098d986c1e48c8fba8d');
INSERT INTO public.events VALUES (-3581995275690902532, 1798516373530, 1798516373530, 1798516373541, 11, true, 'test:loja_moved', 'evt_moved', 'charge.paid', 'ch_00943e118887', NULL, '{}', '{"shown":"http://127.0.0.1:43113"}', NULL, '\x7b226964223a226576745f6d6f766564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430333a35323a35332e3533305a222c2264617461223a7b226f626a656374223a207b226964223a202263685f303039343365313138383837222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 0, 3628682762, false, false, NULL);
INSERT INTO public.events VALUES (-7368724954346312348, 1798516374792, 1798516374792, 1798516374807, 11, true, 'test:loja_7', 'evt_resent', 'charge.paid', 'ch_3b81b7cff7a7', 'or_5', '{we_663bdb98f74ec7a9f6c7e6347}', '{"shown":"http://a..b/","flaw":"The URL''s host is neither a valid name nor a valid address"}', NULL, '\x7b226964223a226576745f726573656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430333a35323a35342e3739325a222c2264617461223a7b226f626a656374223a207b226964223a202263685f336238316237636666376137222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 2, 3628682762, false, false, NULL);
INSERT INTO public.events VALUES (2358490845451530352, 1798516374850, 1798516374850, 1798516374862, 11, false, 'test:loja_7', 'evt_e1038904ab9303aa9177ba9c', 'webhook.delivery_dead', NULL, NULL, '{}', NULL, 'not_subscribed', '\x7b226964223a226576745f653130333839303461623933303361613931373762613963222c226f626a656374223a226576656e74222c2274797065223a22776562686f6f6b2e64656c69766572795f64656164222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430333a35323a35342e3835305a222c2264617461223a7b226f626a656374223a7b22636f6465223a22686f6f6b5f313930336137643232393866626262366562353466626262222c22617474656d70745f6964223a226174745f36363362646239613463373737653665613536336261303463222c226576656e745f6964223a226576745f726573656e74222c226576656e745f74797065223a226368617267652e70616964222c22656e64706f696e745f6964223a6e756c6c2c2275726c223a22687474703a2f2f612e2e622f222c22617474656d707473223a312c227374617475735f636f6465223a6e756c6c2c226572726f72223a22696e76616c69645f75726c227d7d7d', 3, 3628682762, false, false, NULL);
INSERT INTO public.events VALUES (5935543399699186457, 1798516374993, 1798516374993, 1798516375003, 11, true, 'test:loja_7', 'evt_silent', 'charge.paid', 'ch_ad277150c499', NULL, '{}', NULL, 'deliver_false', '\x7b226964223a226576745f73696c656e74222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430333a35323a35342e3939335a222c2264617461223a7b226f626a656374223a207b226964223a202263685f616432373731353063343939222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 4, 3628682762, false, false, NULL);
INSERT INTO public.events VALUES (6932618571918250799, 1798516375019, 1798516375019, 1798516375025, 12, true, 'test:loja_7', 'evt_replayed', 'charge.refunded', 'ch_9', NULL, '{we_663bdb98f74ec7a9f6c7e6347}', NULL, NULL, '\x7b226964223a226576745f7265706c61796564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e726566756e646564222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430333a35323a35352e3031395a222c2264617461223a7b226f626a656374223a207b226964223a202263685f39222c2022616d6f756e74223a2031302e317d7d7d', 5, 3628682762, false, false, NULL);
INSERT INTO public.events VALUES (-8351854453919818137, 1798516376967, 1798516376967, 1798516376967, 13, false, 'test:loja_7', 'evt_663bdb9c59877d0cce7c274f2', 'ping', NULL, NULL, '{we_663bdb98f74ec7a9f6c7e6347}', NULL, NULL, '\x7b226964223a226576745f36363362646239633539383737643063636537633237346632222c226f626a656374223a226576656e74222c2274797065223a2270696e67222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430333a35323a35362e3936375a222c2264617461223a7b226f626a656374223a7b22656e64706f696e745f6964223a2277655f36363362646239386637346563376139663663376536333437222c2275726c223a22687474703a2f2f616e613a2a2a2a403132372e302e302e313a3433313133227d7d7d', 0, 0, false, false, NULL);
INSERT INTO public.events VALUES (8335959930644047885, 1798516377951, 1798516377951, 1798516377961, 13, true, 'test:loja_7', 'evt_postback', 'charge.paid', 'ch_66646e3b4c01', NULL, '{we_663bdb98f74ec7a9f6c7e6347}', '{"shown":"http://127.0.0.1:43113/pix"}', NULL, '\x7b226964223a226576745f706f73746261636b222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430333a35323a35372e3935315a222c2264617461223a7b226f626a656374223a207b226964223a202263685f363636343665336234633031222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 6, 3628682762, false, false, NULL);
INSERT INTO public.events VALUES (-4196034348951282565, 1798516378115, 1798516378115, 1798516378130, 15, true, 'test:loja_stopped', 'evt_erased', 'charge.paid', 'ch_3f05176b597c', 'evt_erased', '{}', '{"shown":"http://127.0.0.1:43113"}', NULL, '\x7b226964223a226576745f657261736564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430333a35323a35382e3131355a222c2264617461223a7b7d7d', 8, 3628682762, false, true, NULL);
INSERT INTO public.events VALUES (-2644450306881813044, 1798516378108, 1798516378108, 1798516378116, 15, true, 'test:loja_stopped', 'evt_cancelled', 'charge.paid', 'ch_43c260b65447', 'evt_cancelled', '{}', '{"shown":"http://127.0.0.1:43113/pix"}', NULL, '\x7b226964223a226576745f63616e63656c6c6564222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430333a35323a35382e3130385a222c2264617461223a7b226f626a656374223a207b226964223a202263685f343363323630623635343437222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 7, 3628682762, true, false, NULL);
INSERT INTO public.events VALUES (5000920398280018839, 1798516378704, 1798516378704, 1798516378710, 17, true, 'test:loja_7', 'evt_waiting', 'charge.paid', 'ch_bdadebead7a7', NULL, '{we_663bdb98f74ec7a9f6c7e6347}', NULL, NULL, '\x7b226964223a226576745f77616974696e67222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a2274657374222c22637265617465645f6174223a22323032362d31322d32395430333a35323a35382e3730345a222c2264617461223a7b226f626a656374223a207b226964223a202263685f626461646562656164376137222c2022737461747573223a202270616964222c2022616d6f756e74223a20313939307d7d7d', 9, 3628682762, false, false, NULL);
INSERT INTO public.events VALUES (-3978318350320266839, 1798516378726, 1798516378726, 1798516378732, 18, true, 'live:loja_7', 'evt_held_1', 'charge.paid', 'ch_held', NULL, '{we_663bdb9e02db563a13ae3f367}', NULL, NULL, '\x7b226964223a226576745f68656c645f31222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32395430333a35323a35382e3732365a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 10, 3628682762, false, false, NULL);
INSERT INTO public.events VALUES (2153915550142819664, 1798516378732, 1798516378732, 1798516378744, 18, true, 'live:loja_7', 'evt_held_2', 'charge.paid', 'ch_held', NULL, '{we_663bdb9e02db563a13ae3f367}', NULL, NULL, '\x7b226964223a226576745f68656c645f32222c226f626a656374223a226576656e74222c2274797065223a226368617267652e70616964222c226d6f6465223a226c697665222c22637265617465645f6174223a22323032362d31322d32395430333a35323a35382e3733325a222c2264617461223a7b226f626a656374223a207b226964223a202263685f68656c64227d7d7d', 11, 3628682762, false, false, NULL);
INSERT INTO public.migrations VALUES ('0001_history');
INSERT INTO public.migrations VALUES ('0002_event_sequence');
INSERT INTO public.migrations VALUES ('0003_record_order');
INSERT INTO public.migrations VALUES ('0004_stopped_events');
INSERT INTO public.migrations VALUES ('0005_formats_and_sources');
INSERT INTO public.migrations VALUES ('0006_audit');
INSERT INTO public.positions VALUES ('reenvio.controls', 0, 7);
INSERT INTO public.positions VALUES ('reenvio.history', 0, 41);
INSERT INTO public.positions VALUES ('reenvio.audit', 0, 44);
INSERT INTO public.replay_counts VALUES (1798516377715, 1, 0, 'rpl_663bdb9c9098448ba67ed0e79', 0, NULL);
INSERT INTO public.replays VALUES (1798516375281, 3, 'rpl_663bdb9abdd6614c1a8879ae0', 'test:loja_7', 'cancelled', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663bdb9abdd6614c1a8879ae0","created_at":1798516375281,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"cancelled","revision":3}');
INSERT INTO public.replays VALUES (1798516377192, 3, 'rpl_663bdb9c9098448ba67ed0e79', 'test:loja_7', 'done', '{"record":"replay/1","account":"loja_7","mode":"test","id":"rpl_663bdb9c9098448ba67ed0e79","created_at":1798516377192,"since":1577836800000,"until":null,"total":1,"lanes":{},"event_type":"charge.refunded","status":"done","revision":3}');
INSERT INTO public.replays VALUES (1798516378361, 3, 'rpl_663bdb9dadd29273fcae1c186', 'live:', 'done', '{"record":"replay/1","account":"","mode":"live","id":"rpl_663bdb9dadd29273fcae1c186","created_at":1798516378361,"since":1577836800000,"until":null,"total":0,"lanes":{},"status":"done","revision":3,"sellers":{"mode":"live","account":"loja_stopped","include_too_old":true}}');
INSERT INTO public.requests VALUES (1798516375025, true, 'att_663bdb9b0e38a60501c21e4bd', 'test:loja_7', 'hook_656d9f2b3fedaa6e460ea3d7', 'we_663bdb98f74ec7a9f6c7e6347', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798516376967, true, 'att_663bdb9c598cb7d969f2810bf', 'test:loja_7', 'hook_e6496667a6cd75f087fe87ba', 'we_663bdb98f74ec7a9f6c7e6347', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798516374807, true, 'att_663bdb9c7945f246100eeaf1a', 'test:loja_7', 'hook_b7a578bb7babd285da8db0a8', 'we_663bdb98f74ec7a9f6c7e6347', NULL, NULL, NULL);
INSERT INTO public.requests VALUES (1798516375025, true, 'att_663bdb9d0e5480d7d30053d96', 'test:loja_7', 'hook_656d9f2b3fedaa6e460ea3d7', 'we_663bdb98f74ec7a9f6c7e6347', NULL, NULL, NULL);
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
CREATE INDEX deliveries_undelivered ON public.deliveries USING btree (scope, endpoint_id, event_at, code, GREATEST(event_at, updated_at)) WHERE (NOT succeeded);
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
