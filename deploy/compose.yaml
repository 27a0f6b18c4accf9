# One Kafka, one Postgres and a container for each role. docs/deploying.md has the commands.
name: reenvio

# Each container gets the settings in .env. These secrets are blanked, and given back to the roles that use them.
x-settings:
  - &no-secrets
    REENVIO_KAFKA_BROKERS: kafka:19092
    POSTGRES_PASSWORD: ""
    REENVIO_DATABASE_URL: ""
    REENVIO_ADMIN_TOKEN: ""
    REENVIO_SECRET_KEY: ""
    REENVIO_OLD_SECRET_KEYS: ""
    REENVIO_SMTP_URL: ""
    REENVIO_SCHEMA_REGISTRY_URL: ""
    REENVIO_EGRESS_PROXY: ""
  - &database
    REENVIO_DATABASE_URL: postgresql://reenvio:${POSTGRES_PASSWORD:?set it, as from openssl rand -hex 16}@postgres/reenvio
  - &keys
    REENVIO_SECRET_KEY: ${REENVIO_SECRET_KEY:?set it, as from openssl rand -base64 32}
    REENVIO_OLD_SECRET_KEYS: ${REENVIO_OLD_SECRET_KEYS:-}
  - &mail
    REENVIO_SMTP_URL: ${REENVIO_SMTP_URL:-}

x-reenvio: &reenvio
  build: {context: .., dockerfile: deploy/Dockerfile}
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  env_file: .env

x-role: &role
  <<: *reenvio
  restart: unless-stopped
  # Long enough for a POST in progress to time out and for its result to be recorded.
  stop_grace_period: 45s
  depends_on:
    migrate: {condition: service_completed_successfully}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/readyz')"]
    interval: 10s
    start_period: 1m

services:
  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: INSIDE://:19092,OUTSIDE://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,OUTSIDE://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,OUTSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 15s
      timeout: 15s
      start_period: 1m

  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: reenvio
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, reenvio]
      interval: 5s
      start_period: 1m

  migrate:
    <<: *reenvio
    command: migrate
    environment: {<<: [*database, *no-secrets]}
    depends_on:
      kafka: {condition: service_healthy}
      postgres: {condition: service_healthy}

  api:
    <<: *role
    command: serve api --host 0.0.0.0 --metrics-port 9090 # for a Prometheus on this network
    environment:
      <<: [*database, *keys, *mail, *no-secrets]
      REENVIO_ADMIN_TOKEN: ${REENVIO_ADMIN_TOKEN:?set it, as from openssl rand -base64 32}
    ports: ["127.0.0.1:8080:8080"]

  fanout:
    <<: *role
    command: serve fanout --host 0.0.0.0
    environment:
      <<: [*keys, *no-secrets]
      REENVIO_SCHEMA_REGISTRY_URL: ${REENVIO_SCHEMA_REGISTRY_URL:-}

  dispatcher:
    <<: *role
    command: serve dispatcher --host 0.0.0.0
    environment:
      <<: [*keys, *no-secrets]
      REENVIO_EGRESS_PROXY: ${REENVIO_EGRESS_PROXY:-}
    ulimits: {nofile: 65536}
    tmpfs: []
    volumes: [/tmp] # on disk, for its copy of the backlog

  scheduler:
    <<: *role
    command: serve scheduler --host 0.0.0.0
    environment: {<<: [*mail, *no-secrets]} # it measures the mailer's lag, if there is one

  projector:
    <<: *role
    command: serve projector --host 0.0.0.0
    environment: {<<: [*database, *no-secrets]}

  mailer:
    <<: *role
    command: serve mailer --host 0.0.0.0
    environment: {<<: [*mail, *no-secrets]}
    profiles: [mail]

volumes:
  kafka:
  postgres:
