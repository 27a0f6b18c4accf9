# A patch for every role's pod.
- op: add
  path: /spec/template/metadata/annotations
  value: {prometheus.io/scrape: "true", prometheus.io/port: "9090"}
- op: add
  path: /spec/template/spec/containers/0/args/-
  value: --metrics-port=9090 # it needs no token, so no Service has it
- op: add
  path: /spec/template/spec/terminationGracePeriodSeconds
  value: 45 # long enough for a POST in progress to time out and for its result to be recorded
- op: add
  path: /spec/template/spec/containers/0/ports
  value: [{name: http, containerPort: 8080}, {name: metrics, containerPort: 9090}]
- op: add
  path: /spec/template/spec/containers/0/startupProbe
  value: # the port opens once the directory has been read
    httpGet: {path: /healthz, port: http}
    periodSeconds: 2
    failureThreshold: 150
- op: add
  path: /spec/template/spec/containers/0/livenessProbe
  value:
    httpGet: {path: /healthz, port: http}
    timeoutSeconds: 5
- op: add
  path: /spec/template/spec/containers/0/readinessProbe
  value:
    httpGet: {path: /readyz, port: http}
    periodSeconds: 5
    timeoutSeconds: 5
