{{- $name := include "reenvio.name" . }}
{{- $rules := .Files.Get "files/alerts.yml" | fromYaml }}
{{- if .Values.serviceMonitor.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}-metrics
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "reenvio.labels" . | nindent 4 }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  publishNotReadyAddresses: true # a halted role is not ready, and its alert needs its metrics
  selector:
    {{- include "reenvio.selector" . | nindent 4 }}
  ports:
    - {name: metrics, port: 9090, targetPort: metrics}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "reenvio.strings" (list (include "reenvio.labels" . | fromYaml) .Values.serviceMonitor.labels) | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "reenvio.selector" . | nindent 6 }}
      app.kubernetes.io/component: metrics
  endpoints:
    - {port: metrics, path: /metrics, interval: {{ .Values.serviceMonitor.interval }}}
{{- /* Each alert reads only this release's series. Otherwise a running dispatcher in staging would hide a stopped one. */}}
{{- $own := printf `namespace="%s",service="%s-metrics"` .Release.Namespace $name }}
{{- range (first $rules.groups).rules }}
  {{- $expr := regexReplaceAll `(reenvio_\w+)(\{([^}]*)\})?` .expr (printf "${1}{%s,${3}}" $own) }}
  {{- $_ := set . "expr" (replace ",}" "}" $expr) }}
  {{- $_ := set .labels "namespace" $.Release.Namespace }}
  {{- $_ := set .labels "service" (print $name "-metrics") }}
{{- end }}
{{- end }}
{{- if .Values.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "reenvio.strings" (list (include "reenvio.labels" . | fromYaml) .Values.prometheusRule.labels) | nindent 4 }}
spec:
  {{- toYaml $rules | nindent 2 }}
{{- end }}
