{{- /* Helm renders templates in reverse order of their names, so this one fails before another can. */}}
{{- with include "reenvio.faultsOfValues" . }}{{ fail . }}{{ end }}
{{- if not .Values.stopped }}
{{- with include "reenvio.faultsOfCluster" . }}{{ fail . }}{{ end }}
{{- end }}
