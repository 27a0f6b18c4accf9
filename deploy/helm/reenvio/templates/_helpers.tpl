{{/* 52 characters leave room for the longest suffix, `-dispatcher`. */}}
{{- define "reenvio.name" -}}
{{- $name := ternary .Release.Name (print .Release.Name "-reenvio") (contains "reenvio" .Release.Name) -}}
{{- .Values.fullnameOverride | default $name | replace "." "-" | trunc 52 | trimSuffix "-" -}}
{{- end -}}

{{/* No pod label may be called `role`, `topic`, `status` or the like: Prometheus would rename the metrics' own. */}}
{{- define "reenvio.selector" -}}
app.kubernetes.io/name: reenvio
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "reenvio.labels" -}}
{{ include "reenvio.selector" . }}
app.kubernetes.io/version: {{ include "reenvio.version" . | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}

{{/* What the migration's pod needs is made before it, with the new values, and removed after it. */}}
{{- define "reenvio.beforeMigration" -}}
helm.sh/hook: pre-install,pre-upgrade
helm.sh/hook-weight: "-1"
helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end -}}

{{/* The roles that run, as a JSON list. */}}
{{- define "reenvio.roles" -}}
{{- $roles := list "api" "fanout" "dispatcher" "scheduler" "projector" -}}
{{- if .Values.secrets.REENVIO_SMTP_URL }}{{ $roles = append $roles "mailer" }}{{ end -}}
{{- toJson $roles -}}
{{- end -}}

{{/* A value as it was typed. Go would print 1000000 as 1e+06. */}}
{{- define "reenvio.text" -}}
{{- if kindIs "slice" . -}}
  {{- range $index, $item := . }}{{ if $index }},{{ end }}{{ include "reenvio.text" $item }}{{ end -}}
{{- else if kindIs "string" . -}}
  {{- . -}}
{{- else if not (kindIs "invalid" .) -}}
  {{- toJson . -}}
{{- end -}}
{{- end -}}

{{/* Merge a list of maps into labels or annotations, whose values must be strings. A later map wins. */}}
{{- define "reenvio.strings" -}}
{{- $all := dict -}}
{{- range . -}}
  {{- range $key, $value := . }}{{ $_ := set $all $key (include "reenvio.text" $value) }}{{ end -}}
{{- end -}}
{{- toYaml $all -}}
{{- end -}}

{{- define "reenvio.tag" -}}
{{- include "reenvio.text" .Values.image.tag | trim -}}
{{- end -}}

{{- define "reenvio.image" -}}
{{- $image := .Values.image -}}
{{- $tag := include "reenvio.tag" . | default (ternary .Chart.AppVersion "" (empty $image.digest)) -}}
{{- $image.repository }}{{ with $tag }}:{{ . }}{{ end }}{{ with $image.digest }}@{{ . }}{{ end -}}
{{- end -}}

{{/* Reenvio's version in the image: the one that its tag begins with, or else the chart's. */}}
{{- define "reenvio.version" -}}
{{- include "reenvio.tag" . | trimPrefix "v" | regexFind `^\d+\.\d+(\.\d+)?` | default .Chart.AppVersion -}}
{{- end -}}

{{/* The settings that are not empty, as a JSON object of strings. */}}
{{- define "reenvio.settings" -}}
{{- $settings := dict -}}
{{- with .Values.ingress.sellers -}}
  {{- if and .enabled .host }}{{ $_ := set $settings "REENVIO_PUBLIC_URL" (print "https://" (lower .host)) }}{{ end -}}
{{- end -}}
{{- range $name, $value := .Values.settings -}}
  {{- with include "reenvio.text" $value | trim }}{{ $_ := set $settings $name . }}{{ end -}}
{{- end -}}
{{- toJson $settings -}}
{{- end -}}

{{- define "reenvio.seconds" -}}
{{- mul (regexFind `\d+` . | atoi) (get (dict "s" 1 "m" 60 "h" 3600 "d" 86400) (lower . | regexFind "[smhd]")) -}}
{{- end -}}

{{/* The number that a size (`2GB`, `4 GiB`) or a Kubernetes quantity (`512Mi`, `0.5`) stands for. */}}
{{- define "reenvio.amount" -}}
{{- $amount := regexFind `^[\d.]+` . | float64 -}}
{{- $base := ternary 1024 1000 (contains "i" (lower .)) -}}
{{- range until (get (dict "" 0 "k" 1 "m" 2 "g" 3 "t" 4) (lower . | regexFind "[kmgt]")) -}}
  {{- $amount = mulf $amount $base -}}
{{- end -}}
{{- printf "%f" $amount -}}
{{- end -}}

{{- define "reenvio.resources" -}}
{{- $own := ternary .root.Values.migrate (get .root.Values.roles .role) (eq .role "migrate") | default dict -}}
{{- $empty := dict "requests" dict "limits" dict -}}
{{- mergeOverwrite $empty (deepCopy (.root.Values.resources | default dict)) (deepCopy ($own.resources | default dict)) | toJson -}}
{{- end -}}

{{/* Without these options, Helm 4 refuses to change a number of replicas that `kubectl scale` has set. */}}
{{- define "reenvio.force" -}}
{{- if not (hasPrefix "v3" .Capabilities.HelmVersion.Version) }} --server-side=true --force-conflicts{{ end -}}
{{- end -}}

{{- define "reenvio.stopCommand" -}}
helm upgrade {{ .Release.Name }} CHART --namespace {{ .Release.Namespace }} --reset-then-reuse-values --set stopped=true{{ include "reenvio.force" . }}
{{- end -}}

{{- define "reenvio.startOptions" -}}
--set stopped=false --timeout 12h{{ include "reenvio.force" . }}
{{- end -}}

{{- define "reenvio.waitCommand" -}}
kubectl wait pod --namespace {{ .Release.Namespace }} --for=delete --timeout=10m --selector app.kubernetes.io/name=reenvio,app.kubernetes.io/instance={{ .Release.Name }} --field-selector status.phase!=Succeeded,status.phase!=Failed
{{- end -}}
