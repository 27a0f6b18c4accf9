{{/*
The variables and files of one role's pods, as JSON with `env` and `files`. Takes `root` and `role`.
The settings are in the pod itself, so that a change restarts it, and so that the migration gets the new ones.
*/}}
{{- define "reenvio.environment" -}}
{{- $role := .role -}}
{{- $values := .root.Values -}}
{{- $known := .root.Files.Get "files/variables.yaml" | fromYaml -}}
{{- $env := dict -}}
{{- $files := list -}}

{{- range $name, $text := include "reenvio.settings" .root | fromJson -}}
  {{- /* Kubernetes would expand $(NAME), and reads $$ as $. */ -}}
  {{- $_ := set $env $name (dict "value" (replace "$" "$$" $text)) -}}
{{- end -}}
{{- range $name, $from := $values.secrets -}}
  {{- if $from -}}
    {{- $_ := set $env $name (dict "valueFrom" (dict "secretKeyRef" (dict "name" $from.name "key" ($from.key | default $name)))) -}}
  {{- end -}}
{{- end -}}
{{- $mounted := deepCopy ($values.files | default dict) -}}
{{- if trim $values.sources -}}
  {{- $configMap := print (include "reenvio.name" .root) (ternary "-migrate" "-sources" (eq $role "migrate")) -}}
  {{- $_ := set $mounted "REENVIO_SOURCES" (dict "configMap" $configMap "key" "sources.toml") -}}
{{- end -}}
{{- range $name, $from := $mounted -}}
  {{- if $from }}{{ $_ := set $env $name (dict "value" (print "/etc/reenvio/" $name)) }}{{ end -}}
{{- end -}}

{{- $entries := list -}}
{{- range $name, $entry := $env -}}
  {{- $for := dig $name "for" (ternary $known.tracing (list $role) (hasPrefix "OTEL_" $name)) $known.variables -}}
  {{- if has $role $for -}}
    {{- $entries = append $entries (set $entry "name" $name) -}}
    {{- with get $mounted $name -}}
      {{- $source := dict "name" (.secret | default .configMap) "items" (list (dict "key" .key "path" $name)) -}}
      {{- $files = append $files (dict (ternary "configMap" "secret" (empty .secret)) $source) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- /* These only need to know that there is a mailer, so they get a URL with no password, which they never open. */ -}}
{{- if and $values.secrets.REENVIO_SMTP_URL (has $role (list "api" "scheduler" "migrate")) -}}
  {{- $entries = append $entries (dict "name" "REENVIO_SMTP_URL" "value" "smtp://mail-is-on.invalid") -}}
{{- end -}}
{{- toJson (dict "env" $entries "files" $files) -}}
{{- end -}}
