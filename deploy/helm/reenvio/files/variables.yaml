# Every variable that the chart knows. Other OTEL_ variables are passed on, to the roles in `tracing`.
#   under: the sections of the values that may give it. The default is `settings`
#   for:   the pods that get it. The default is all of them, and so the migration's checks it first
#   form:  an entry of `forms`, which a value under `settings` must match
#   each:  the same, for each item of a comma-separated list
tracing: &tracing [api, fanout, dispatcher]

variables:
  REENVIO_KAFKA_BROKERS: {each: broker}
  REENVIO_KAFKA_SECURITY_PROTOCOL: {form: protocol}
  REENVIO_KAFKA_SASL_MECHANISM: {form: mechanism}
  REENVIO_KAFKA_USERNAME: {under: [settings, secrets]}
  REENVIO_KAFKA_PASSWORD: {under: [secrets]}
  REENVIO_KAFKA_TOKEN_FILE: {under: [files, settings]}
  REENVIO_KAFKA_TOKEN_URL: {form: url}
  REENVIO_KAFKA_TOKEN_SCOPE: {}
  REENVIO_KAFKA_TOKEN_AUDIENCE: {}
  REENVIO_KAFKA_SASL_EXTENSIONS: {each: pair}
  REENVIO_KAFKA_CA_FILE: {under: [files]}
  REENVIO_KAFKA_CERT_FILE: {under: [files]}
  REENVIO_KAFKA_KEY_FILE: {under: [files], private: true}
  REENVIO_KAFKA_COMPRESSION: {form: compression}
  REENVIO_KAFKA_SESSION_TIMEOUT: {form: duration}
  REENVIO_TOPIC_PREFIX: {form: topic}
  REENVIO_EVENT_TOPICS: {each: topic}
  REENVIO_SOURCES: {under: [sources]}
  REENVIO_SCHEMA_REGISTRY_URL: {under: [settings, secrets], for: [fanout], form: url}
  REENVIO_PARTITIONS: {form: count}
  REENVIO_REPLICATION_FACTOR: {form: count}

  REENVIO_DATABASE_URL: {under: [secrets], for: &database [api, projector, migrate]}
  PGSSLROOTCERT: {under: [files], for: *database}
  PGSSLCERT: {under: [files], for: *database}
  PGSSLKEY: {under: [files], for: *database, private: true}
  REENVIO_ADMIN_TOKEN: {under: [secrets], for: [api]}
  REENVIO_SECRET_KEY: {under: [secrets], for: &vault [api, fanout, dispatcher]}
  REENVIO_OLD_SECRET_KEYS: {under: [secrets], for: *vault}
  REENVIO_PUBLIC_URL: {form: origin}
  REENVIO_FRAME_ANCESTORS: {each: origins}
  REENVIO_BRAND_NAME: {form: name}
  REENVIO_BRAND_LOGO_FILE: {under: [files], for: [api, mailer]}
  REENVIO_BRAND_COLOR: {form: color}

  REENVIO_SMTP_URL: {under: [secrets], for: [mailer]}
  REENVIO_SMTP_CA_FILE: {under: [files], for: [mailer]}
  REENVIO_MAIL_FROM: {form: sender}

  REENVIO_TIMEZONE: {form: zone}
  REENVIO_DELIVER_FROM: {form: time}
  REENVIO_RETRY_SCHEDULE: {each: duration}
  REENVIO_FAILING_AFTER: {form: duration}
  REENVIO_AUTO_RECOVER: {form: flag}
  REENVIO_PROBE_INTERVAL: {form: duration}
  REENVIO_DELIVERY_TIMEOUT: {form: duration}
  REENVIO_ALLOW_NETWORKS: {each: network}
  REENVIO_ALLOW_HTTP: {form: flag}
  REENVIO_DNS_SERVERS: {each: address}
  REENVIO_EGRESS_PROXY: {under: [settings, secrets], for: [dispatcher], form: proxy}
  REENVIO_CLIENT_CERT_FILE: {under: [files], for: [api, dispatcher]}
  REENVIO_CLIENT_KEY_FILE: {under: [files], for: [dispatcher], private: true}
  REENVIO_CLIENT_CERT_FOR: {form: offer}
  REENVIO_TEST_CLIENT_CERT_FILE: {under: [files], for: [api, dispatcher]}
  REENVIO_TEST_CLIENT_KEY_FILE: {under: [files], for: [dispatcher], private: true}
  REENVIO_RETENTION: {form: duration}
  REENVIO_CHARGE_RETENTION: {form: duration}
  REENVIO_BACKLOG_DISK: {form: size}
  REENVIO_LOG_LEVEL: {form: level}
  SSL_CERT_FILE: {under: [files]}

  OTEL_EXPORTER_OTLP_ENDPOINT: &endpoint {under: [settings, secrets], for: *tracing, form: collector}
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: *endpoint
  OTEL_EXPORTER_OTLP_HEADERS: &headers {under: [secrets], for: *tracing}
  OTEL_EXPORTER_OTLP_TRACES_HEADERS: *headers
  OTEL_EXPORTER_OTLP_CERTIFICATE: &certificate {under: [files], for: *tracing}
  OTEL_EXPORTER_OTLP_TRACES_CERTIFICATE: *certificate
  OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE: *certificate
  OTEL_EXPORTER_OTLP_TRACES_CLIENT_CERTIFICATE: *certificate
  OTEL_EXPORTER_OTLP_CLIENT_KEY: &key {under: [files], for: *tracing, private: true}
  OTEL_EXPORTER_OTLP_TRACES_CLIENT_KEY: *key

# Each is a pattern, in which case does not matter, and what an error says that it expected.
forms:
  address: ['[][0-9a-f:.]+', an IP address]
  broker: ['([^\s/:@]+|\[[0-9a-f:.]+\])(:[1-9][0-9]{0,4})?', 'host:port']
  collector: ['[^\s@]+', 'a URL like http://collector:4318']
  color: ['["'']?(#? ?([0-9a-f]{3}){1,2}|rgb ?\([0-9, ]+\))["'']?', 'a colour in quotes, like "#0a5f3c"']
  compression: [zstd|lz4|snappy|gzip|none, 'zstd, lz4, snappy, gzip or none']
  count: ['[1-9][0-9]{0,3}', a whole number from 1 to 9999]
  duration: ['0*[1-9][0-9]{0,8} ?[smhd]', 'a duration like 90s, 5m, 2h or 30d']
  flag: [true|1|yes|false|0|no, true or false]
  level: [debug|info|warning|error, 'DEBUG, INFO, WARNING or ERROR']
  mechanism: [plain|scram-sha-256|scram-sha-512|oauthbearer, 'PLAIN, SCRAM-SHA-256, SCRAM-SHA-512 or OAUTHBEARER']
  name: ['(\s*\S){1,62}', a name of up to 60 characters]
  network: ['([0-9]{1,3}(\.[0-9]{1,3}){3}|[0-9a-f]*:[0-9a-f:.]+)(/[0-9.]+)?', a network like 10.0.0.0/8]
  offer: [verified|all, verified or all]
  origin: ['(?-i:https?)://[^\s/]+/?', 'a URL like https://webhooks.example.com']
  origins: ['(["'']?https?://[^\s/*@]+/?["'']?\s*)+', 'an origin like https://panel.example.com']
  pair: ['[a-z]+ *=[ -~]+', name=value]
  protocol: [plaintext|ssl|sasl_plaintext|sasl_ssl, 'PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL']
  proxy: ['http://[^\s/?#]+/?', 'a URL like http://proxy:3128']
  sender: ['[^<>]*<[^\s<>@]+@[^\s<>@]+>|[^\s<>@]+@[^\s<>@]+', an address like Payments <webhooks@example.com>]
  size: ['[1-9][0-9]{0,14} ?([kmgt]i?)?b?', a size like 500MB or 2GB]
  time: ['[0-9]{4}-[0-9]{2}-[0-9]{2}([t ][0-9]{2}:[0-9]{2}.*)?', 'a time like 2026-03-01T12:00:00-03:00']
  topic: ['[a-z0-9._-]{1,200}', 'a Kafka name, of A-Z a-z 0-9 . _ -']
  url: ['https?://[^\s/]+(/\S*)?', 'a URL like https://example.com']
  zone: ['[a-z][\w+/-]*', a time zone like America/Sao_Paulo]
