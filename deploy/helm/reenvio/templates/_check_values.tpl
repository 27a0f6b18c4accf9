{{/* What values.schema.json cannot check, or cannot explain. One line for each fault. */}}
{{- define "reenvio.faultsOfValues" -}}
{{- $values := .Values -}}
{{- $known := .Files.Get "files/variables.yaml" | fromYaml -}}
{{- $settings := include "reenvio.settings" . | fromJson -}}
{{- $given := dict -}}

{{- range $section, $entries := dict "settings" $settings "secrets" $values.secrets "files" $values.files -}}
{{- range $name, $value := $entries -}}
{{- if $value -}}
  {{- $key := print $section "." $name -}}
  {{- $variable := get $known.variables $name | default dict -}}
  {{- $under := $variable.under | default (list "settings") -}}
  {{- if not (or (hasKey $known.variables $name) (regexMatch `^OTEL_[A-Z0-9_]+$` $name)) }}
{{ $key }} is not a setting: docs/settings.md lists them
  {{- else if not (has $section $under) }}
{{ $key }} belongs under `{{ first $under }}`{{ if eq (first $under) "secrets" }}, as {name: SECRET, key: KEY}{{ end }}
  {{- else if hasKey $given $name }}
{{ $key }} is also given as {{ get $given $name }}
  {{- else if and $variable.private $value.configMap }}
{{ $key }} is a private key, and must come from a Secret
  {{- else if and (eq $section "settings") (regexMatch "_(URL|PROXY|ENDPOINT)$" $name) (regexMatch `//[^/]*@` $value) }}
{{ $key }} has a password{{ if has "secrets" $under }}, so it belongs under `secrets`{{ end }}
  {{- else if eq $section "settings" -}}
    {{- with get $known.forms ($variable.form | default $variable.each | default "") -}}
      {{- $form := . -}}
      {{- range ternary (list $value) (splitList "," $value) (empty $variable.each) -}}
        {{- if and (trim .) (not (regexMatch (printf "(?i)^(%s)$" (first $form)) (trim .))) }}
{{ $key }} is wrong: expected {{ last $form }}{{ if not (contains "@" .) }}, not {{ trim . | quote }}{{ end }}
        {{- end -}}
      {{- end -}}
    {{- end -}}
  {{- end -}}
  {{- $_ := set $given $name $key -}}
{{- end -}}
{{- end -}}
{{- end -}}

{{- /* What must be given, each with the reason. */ -}}
{{- $needed := dict "settings.REENVIO_KAFKA_BROKERS" "" "secrets.REENVIO_DATABASE_URL" "" "secrets.REENVIO_ADMIN_TOKEN" "" "secrets.REENVIO_SECRET_KEY" "" -}}
{{- if hasPrefix "SASL" (get $settings "REENVIO_KAFKA_SECURITY_PROTOCOL" | upper) -}}
  {{- $oauth := eq (get $settings "REENVIO_KAFKA_SASL_MECHANISM" | upper) "OAUTHBEARER" -}}
  {{- if not (and $oauth $given.REENVIO_KAFKA_TOKEN_FILE) -}}
    {{- $_ := set $needed "settings.REENVIO_KAFKA_USERNAME" "SASL" -}}
    {{- $_ := set $needed "secrets.REENVIO_KAFKA_PASSWORD" "SASL" -}}
    {{- if $oauth }}{{ $_ := set $needed "settings.REENVIO_KAFKA_TOKEN_URL" "OAUTHBEARER and no token file" }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- $events := print ($settings.REENVIO_TOPIC_PREFIX | default "reenvio") ".events" -}}
{{- if or (trim $values.sources) (without (get $settings "REENVIO_EVENT_TOPICS" | nospace | splitList ",") "" $events) -}}
  {{- $_ := set $needed "settings.REENVIO_DELIVER_FROM" "input topics of your own, to keep old payments from being announced" -}}
{{- end -}}
{{- if regexMatch `(?m)^[^#\n]*\bencoding\s*=\s*["']avro["']` $values.sources -}}
  {{- $_ := set $needed "settings.REENVIO_SCHEMA_REGISTRY_URL" "a source in Avro" -}}
{{- end -}}
{{- range $one, $other := dict
  "REENVIO_SMTP_URL" "settings.REENVIO_MAIL_FROM"
  "REENVIO_KAFKA_KEY_FILE" "files.REENVIO_KAFKA_CERT_FILE"
  "REENVIO_CLIENT_KEY_FILE" "files.REENVIO_CLIENT_CERT_FILE"
  "REENVIO_CLIENT_CERT_FILE" "files.REENVIO_CLIENT_KEY_FILE"
  "REENVIO_TEST_CLIENT_KEY_FILE" "files.REENVIO_TEST_CLIENT_CERT_FILE"
  "REENVIO_TEST_CLIENT_CERT_FILE" "files.REENVIO_TEST_CLIENT_KEY_FILE"
-}}
  {{- with get $given $one }}{{ $_ := set $needed $other . }}{{ end -}}
{{- end -}}
{{- range $key, $reason := $needed -}}
  {{- if not (hasKey $given (splitList "." $key | last)) }}
{{ $key }} is required{{ with $reason }} with {{ . }}{{ end }}
  {{- end -}}
{{- end -}}

{{- range $cert := list "REENVIO_CLIENT_CERT_FILE" "REENVIO_TEST_CLIENT_CERT_FILE" -}}
  {{- $key := replace "CERT" "KEY" $cert -}}
  {{- if and (get $values.files $cert) (deepEqual (get $values.files $cert) (get $values.files $key)) }}
files.{{ $key }} must be another file than the certificate, which the API gets too
  {{- end -}}
{{- end -}}
{{- with $settings.REENVIO_KAFKA_TOKEN_FILE -}}
  {{- $file := . -}}
  {{- $mounted := false -}}
  {{- range $values.extraVolumeMounts }}{{ $mounted = or $mounted (hasPrefix .mountPath $file) }}{{ end -}}
  {{- if not $mounted }}
settings.REENVIO_KAFKA_TOKEN_FILE is in none of `extraVolumeMounts`. For a token in a Secret, use `files`
  {{- end -}}
{{- end -}}

{{- if regexMatch `^[^\s=[]+\s*$` $values.sources }}
sources must be a file's text, not its name: use --set-file sources=FILE
{{- end -}}
{{- if not $values.image.repository }}
image.repository is required: build deploy/Dockerfile, and push it to your registry
{{- else if regexMatch `://|[@\s]|:[^/]*$` $values.image.repository }}
image.repository must be like registry.example.com/reenvio, with any tag in image.tag
{{- end -}}
{{- if and (kindIs "float64" $values.image.tag) (contains "." (include "reenvio.tag" .)) }}
image.tag must be in quotes, since YAML reads 1.10 as 1.1
{{- end -}}

{{- range $whose, $ingress := $values.ingress -}}
  {{- if and $ingress.enabled (not $ingress.host) }}
ingress.{{ $whose }}.host is required
  {{- end -}}
{{- end -}}
{{- with $values.ingress -}}
  {{- if and .sellers.enabled .operators.enabled .sellers.host (eq (lower .sellers.host) (lower .operators.host)) (eq .sellers.className .operators.className) }}
ingress.operators.host must differ from the sellers', or they would reach the console
  {{- end -}}
{{- end -}}

{{- range $role := append (include "reenvio.roles" . | fromJsonArray) "migrate" -}}
  {{- $resources := include "reenvio.resources" (dict "root" $ "role" $role) | fromJson -}}
  {{- range $kind, $limit := $resources.limits -}}
    {{- $amounts := list -}}
    {{- range list (get $resources.requests $kind | default 0) $limit -}}
      {{- $text := include "reenvio.text" . -}}
      {{- $amounts = append $amounts (ternary (divf (trimSuffix "m" $text) 1000) (include "reenvio.amount" $text | float64) (hasSuffix "m" $text)) -}}
    {{- end -}}
    {{- if and $limit (gt (first $amounts) (last $amounts)) }}
resources.requests.{{ $kind }} is over resources.limits.{{ $kind }}, for the {{ $role }} pod
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end -}}
