{{- if .Values.networkPolicy.enabled }}
{{- $name := include "reenvio.name" . }}
# Only the metrics' port is open. The workers' other port is for the kubelet's probes, which no policy blocks.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "reenvio.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- include "reenvio.selector" . | nindent 6 }}
    matchExpressions: # the last release's rules must not hold back the next one's migration
      - {key: app.kubernetes.io/component, operator: NotIn, values: [migrate]}
  {{- with .Values.networkPolicy.metricsFrom }}
  ingress:
    - ports: [{port: 9090, protocol: TCP}]
      from:
        {{- toYaml . | nindent 8 }}
  {{- end }}
  {{- include "reenvio.egress" . | nindent 2 }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}-api
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "reenvio.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- include "reenvio.selector" . | nindent 6 }}
      app.kubernetes.io/component: api
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8080, protocol: TCP}]
      {{- with .Values.networkPolicy.apiFrom }}
      from:
        {{- toYaml . | nindent 8 }}
      {{- end }}
{{- end }}
