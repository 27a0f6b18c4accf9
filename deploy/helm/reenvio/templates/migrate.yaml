{{- /*
Helm runs these hooks before it makes or changes anything else, so they use nothing else of the release.
A stopped release is not migrated, since its old pods are still running at this point.
*/}}
{{- if not .Values.stopped }}
{{- $name := include "reenvio.name" . }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}-migrate
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "reenvio.labels" . | nindent 4 }}
    app.kubernetes.io/component: migrate
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: "0"
    # A Job is immutable, so the last one is replaced. Until then its log can be read.
    helm.sh/hook-delete-policy: before-hook-creation
    helm.sh/hook-output-log-policy: hook-failed
spec:
  ttlSecondsAfterFinished: 604800
  # A failure is reported at once. An evicted pod is replaced, since `migrate` is safe to repeat.
  backoffLimit: 0
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions: [{type: DisruptionTarget, status: "True"}]
  template:
    {{- include "reenvio.pod" (dict "root" . "role" "migrate") | nindent 4 }}
{{- if .Values.serviceAccount.create }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Values.serviceAccount.name | default $name }}-migrate
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "reenvio.labels" . | nindent 4 }}
  annotations:
    {{- include "reenvio.strings" (list .Values.serviceAccount.annotations (include "reenvio.beforeMigration" . | fromYaml)) | nindent 4 }}
automountServiceAccountToken: false
{{- end }}
{{- if trim .Values.sources }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-migrate
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "reenvio.labels" . | nindent 4 }}
  annotations:
    {{- include "reenvio.beforeMigration" . | nindent 4 }}
data:
  sources.toml: {{ quote .Values.sources }}
{{- end }}
{{- if and .Values.networkPolicy.enabled .Values.networkPolicy.egress }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}-migrate
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "reenvio.labels" . | nindent 4 }}
  annotations:
    {{- include "reenvio.beforeMigration" . | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- include "reenvio.selector" . | nindent 6 }}
      app.kubernetes.io/component: migrate
  {{- include "reenvio.egress" . | nindent 2 }}
{{- end }}
{{- end }}
