# docs/kubernetes.md is the manual, and ../example-values.yaml a starting point.

image:
  repository: "" # required: where you pushed the build of deploy/Dockerfile
  tag: "" # the chart's appVersion by default. A tag that begins like 0.3.1 is taken for Reenvio's version
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Runs no pod and no migration. It is the first step of an upgrade to another minor version.
stopped: false

# The variables of docs/settings.md, and OpenTelemetry's. A comma-separated one may be a list.
settings: {}
#  REENVIO_KAFKA_BROKERS: [kafka-0.example.com:9093, kafka-1.example.com:9093]

# The secret variables, from Secrets that already exist. `key` is the variable's name by default.
# The database's URL, the admin token and the secret key are required. The mailer runs if REENVIO_SMTP_URL is here.
secrets: {}
#  REENVIO_DATABASE_URL: {name: postgres-app, key: uri}
#  REENVIO_SECRET_KEY: {name: reenvio}

# The variables that name a file, each from a key of a Secret or ConfigMap that already exists.
files: {}
#  REENVIO_KAFKA_CA_FILE: {secret: kafka-ca, key: ca.crt}
#  REENVIO_BRAND_LOGO_FILE: {configMap: brand, key: logo.png}
#  PGSSLROOTCERT: {secret: postgres-ca, key: ca.crt}

# The text of a sources file, as from `--set-file sources=sources.toml`.
sources: ""

# Each role, and `migrate`, may have its own `resources`, `podAnnotations` and `podLabels`, which are merged with those
# below, and its own `nodeSelector`, `tolerations`, `affinity`, `topologySpreadConstraints` and `priorityClassName`.
# With `replicas: null`, the number is left to an autoscaler.
roles:
  api: {replicas: 2}
  fanout: {replicas: 2}
  dispatcher: {replicas: 2}
  scheduler: {replicas: 2}
  projector: {replicas: 2}
  mailer: {replicas: 1} # a second one only stands by
migrate: {}

# The largest peak in docs/performance.md is 374 MB. Ephemeral storage is derived from REENVIO_BACKLOG_DISK.
resources:
  requests: {cpu: 250m, memory: 512Mi}
  limits: {memory: 1Gi}
podAnnotations: {}
podLabels: {}
podSecurityContext: {} # added to what Pod Security `restricted` demands
nodeSelector: {}
tolerations: []
affinity: {}
topologySpreadConstraints: [] # by default, each role prefers to spread over nodes and zones
priorityClassName: ""

# For every pod, such as a sidecar (`restartPolicy: Always`) that renews REENVIO_KAFKA_TOKEN_FILE.
extraInitContainers: []
extraVolumes: []
extraVolumeMounts: []

serviceAccount:
  # The migration runs before this account exists, so it gets another, with `-migrate` added to the name.
  create: true
  name: "" # with `create: false`, an existing account for every pod
  annotations: {} # such as a cloud identity

listenHost: 0.0.0.0 # "::" in a cluster of IPv6 addresses

# The API's Service. It has the operators' routes too.
service:
  type: ClusterIP
  port: 80
  annotations: {}

ingress:
  # The dashboard and the sellers' API. REENVIO_PUBLIC_URL is https://<host> unless it is set.
  sellers:
    enabled: false
    host: ""
    className: ""
    tlsSecret: ""
    annotations: {}
  # Those, the console and /v1/admin, which includes publishing. Keep it off the internet.
  operators:
    enabled: false
    host: ""
    className: ""
    tlsSecret: ""
    annotations: {}

networkPolicy:
  enabled: true
  # Who may reach the API's port, where every request needs a token or a sign-in. If empty, anybody.
  apiFrom: []
  # Who may reach the metrics' ports, which need no token. If empty, nobody.
  metricsFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
    - namespaceSelector: {}
      podSelector:
        matchExpressions:
          - {key: app.kubernetes.io/name, operator: In, values: [prometheus, prometheus-agent]}
  # Egress rules, to which DNS is added. If empty, the chart does not limit egress.
  egress: []

# These two need the Prometheus Operator. `labels` are those that your Prometheus selects by.
serviceMonitor:
  enabled: false # without it, the pods have `prometheus.io` annotations
  interval: 30s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}

fullnameOverride: ""
