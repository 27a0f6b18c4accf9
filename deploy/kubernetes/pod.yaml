# A patch for every pod, including the migration Job's.
- op: add
  path: /spec/template/spec/enableServiceLinks
  value: false # service links would inject their own REENVIO_* variables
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
