# helm install reenvio deploy/helm/reenvio --values deploy/helm/example-values.yaml
# docs/kubernetes.md says how to make the Secret, and reenvio/values.yaml lists every key.
image:
  repository: registry.example.com/reenvio

settings:
  REENVIO_KAFKA_BROKERS: kafka.example.com:9092
  # REENVIO_KAFKA_SECURITY_PROTOCOL: SASL_SSL
  # REENVIO_KAFKA_SASL_MECHANISM: SCRAM-SHA-512
  # REENVIO_KAFKA_USERNAME: reenvio
  REENVIO_TIMEZONE: America/Sao_Paulo
  REENVIO_DELIVERY_TIMEOUT: 30s
  REENVIO_BACKLOG_DISK: 2GB

secrets:
  REENVIO_DATABASE_URL: {name: reenvio}
  REENVIO_ADMIN_TOKEN: {name: reenvio}
  REENVIO_SECRET_KEY: {name: reenvio}
  # REENVIO_KAFKA_PASSWORD: {name: reenvio}

ingress:
  sellers:
    enabled: true
    host: webhooks.example.com
    className: nginx
    tlsSecret: webhooks-tls
  operators:
    enabled: true
    host: reenvio.internal.example.com
    className: nginx-internal
    tlsSecret: reenvio-internal-tls
