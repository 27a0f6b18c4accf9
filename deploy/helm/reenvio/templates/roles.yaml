{{- $name := include "reenvio.name" . }}
{{- range $role := include "reenvio.roles" . | fromJsonArray }}
{{- $replicas := (get $.Values.roles $role | default dict).replicas }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}-{{ $role }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "reenvio.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $role }}
spec:
  {{- if $.Values.stopped }}
  replicas: 0
  {{- else if not (kindIs "invalid" $replicas) }}
  replicas: {{ int $replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      {{- include "reenvio.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
  template:
    {{- include "reenvio.pod" (dict "root" $ "role" $role) | nindent 4 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}-{{ $role }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "reenvio.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $role }}
spec:
  # Neither a single replica nor one that is not ready, as when Kafka is down, may block a drain.
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "reenvio.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
{{- end }}
{{- if .Values.serviceAccount.create }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Values.serviceAccount.name | default $name | quote }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "reenvio.labels" . | nindent 4 }}
  annotations:
    {{- include "reenvio.strings" (list .Values.serviceAccount.annotations) | nindent 4 }}
automountServiceAccountToken: false
{{- end }}
{{- if trim .Values.sources }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-sources
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "reenvio.labels" . | nindent 4 }}
data:
  sources.toml: {{ quote .Values.sources }}
{{- end }}
