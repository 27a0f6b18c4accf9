# What every pod has, the migration's too.
- op: add
  path: /spec/template/spec/enableServiceLinks
  value: false # they would add REENVIO_* variables of their own
- op: add
  path: /spec/template/spec/automountServiceAccountToken
  value: false
- op: add
  path: /spec/template/spec/containers/0/envFrom
  value:
    - configMapRef: {name: reenvio}
    - secretRef: {name: reenvio}
- op: add
  path: /spec/template/spec/containers/0/securityContext
  value:
    runAsNonRoot: true
    readOnlyRootFilesystem: true
    allowPrivilegeEscalation: false
    capabilities: {drop: [ALL]}
    seccompProfile: {type: RuntimeDefault}
- op: add
  path: /spec/template/spec/containers/0/resources
  value:
    requests: {cpu: 250m, memory: 512Mi}
