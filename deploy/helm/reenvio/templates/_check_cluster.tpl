{{/* What stands in the way in the cluster. `lookup` finds nothing under `helm template`. */}}
{{- define "reenvio.faultsOfCluster" -}}
{{- $namespace := .Release.Namespace -}}

{{- /* Releases 0.1.0 and 0.2.0 were applied with kustomize, and a Deployment's selector cannot be changed. */ -}}
{{- $plain := list -}}
{{- $plainName := "^reenvio-(api|fanout|dispatcher|scheduler|projector|mailer)" -}}
{{- range (lookup "apps/v1" "Deployment" $namespace "").items -}}
  {{- if and (eq (dig "selector" "matchLabels" "app" "" .spec) "reenvio") (regexMatch (print $plainName "$") .metadata.name) -}}
    {{- $plain = append $plain (print "deployment/" .metadata.name) -}}
  {{- end -}}
{{- end -}}
{{- with $plain }}
An earlier release was applied here without Helm. Remove it, which waits for its pods to end, and run this command again:
  kubectl delete --namespace {{ $namespace }} --cascade=foreground --ignore-not-found {{ join " " . }} service/reenvio-api job/reenvio-migrate
{{- end -}}

{{- /* `migrate` refuses too, but it cannot see an idle API. A pod that is terminating still runs. */ -}}
{{- $version := include "reenvio.version" . -}}
{{- $others := dict -}}
{{- $plainPods := list -}}
{{- range (lookup "v1" "Pod" $namespace "").items -}}
  {{- $labels := .metadata.labels | default dict -}}
  {{- $its := get $labels "app.kubernetes.io/version" -}}
  {{- if has .status.phase (list "Succeeded" "Failed") -}}
  {{- else if and (eq (get $labels "app") "reenvio") (not $its) (regexMatch (print $plainName "-") .metadata.name) -}}
    {{- $plainPods = append $plainPods (print "pod/" .metadata.name) -}}
  {{- else if and
    (eq (get $labels "app.kubernetes.io/name") "reenvio")
    (eq (get $labels "app.kubernetes.io/instance") $.Release.Name)
    (ne (get $labels "app.kubernetes.io/component") "migrate")
    (ne (regexFind `^\d+\.\d+` $its) (regexFind `^\d+\.\d+` $version))
  -}}
    {{- $_ := set $others $its true -}}
  {{- end -}}
{{- end -}}
{{- if and $plainPods (not $plain) }}
An earlier release's pods have not ended yet. Wait for them, and run this command again:
  kubectl wait --namespace {{ $namespace }} --for=delete --timeout=10m {{ join " " $plainPods }}
{{- end -}}
{{- with $others }}
Reenvio {{ keys . | sortAlpha | join " and " }} is still running, and {{ $version }} cannot run beside it. Stop it first:
  {{ include "reenvio.stopCommand" $ }}
  {{ include "reenvio.waitCommand" $ }}
Then run this command again, with {{ include "reenvio.startOptions" $ }}
{{- end -}}

{{- /* A pod would wait for a misspelled key for ever. A whole Secret may yet come, from a program that copies them in. */ -}}
{{- range $section := list "secrets" "files" -}}
{{- range $name, $from := get $.Values $section -}}
{{- if $from -}}
  {{- $key := $from.key | default $name -}}
  {{- with lookup "v1" (ternary "Secret" "ConfigMap" (empty $from.configMap)) $namespace (coalesce $from.name $from.secret $from.configMap) -}}
    {{- if not (or (hasKey (.data | default dict) $key) (hasKey (.binaryData | default dict) $key)) }}
{{ $section }}.{{ $name }}: the {{ .kind }} {{ .metadata.name }} has no key {{ $key }}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end -}}
{{- end -}}
{{- end -}}
