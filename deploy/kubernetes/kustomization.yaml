# You provide Kafka, Postgres and the Secret named `reenvio`: see docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - migrate.yaml
  - roles.yaml
  - service.yaml

images:
  - name: reenvio
    newName: registry.example.com/reenvio
    newTag: 0.3.0

configMapGenerator:
  - name: reenvio
    literals:
      - REENVIO_KAFKA_BROKERS=kafka.example.com:9093
      - REENVIO_KAFKA_SECURITY_PROTOCOL=SASL_SSL
      - REENVIO_KAFKA_SASL_MECHANISM=SCRAM-SHA-512
      - REENVIO_KAFKA_USERNAME=reenvio
      - REENVIO_PUBLIC_URL=https://webhooks.example.com

patches:
  - {path: pod.yaml, target: {kind: Deployment|Job}}
  - {path: probes.yaml, target: {kind: Deployment}}
