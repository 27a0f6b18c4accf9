{{- /* Only what is listed is let in, so neither host reaches /metrics, /readyz or /healthz. */}}
{{- $sellers := list
  "/dashboard" "/openapi.json"
  "/v1/charges" "/v1/event-types" "/v1/events" "/v1/exports" "/v1/me" "/v1/replays" "/v1/test"
  "/v1/webhook-deliveries" "/v1/webhook-endpoints" "/v1/webhook-events"
}}
{{- /* The console opens a seller's dashboard on its own host. */}}
{{- $operators := list "/console" "/dashboard" "/openapi.json" "/v1" }}
{{- $name := include "reenvio.name" . }}
{{- range $whose, $paths := dict "sellers" $sellers "operators" $operators }}
{{- $ingress := get $.Values.ingress $whose }}
{{- if $ingress.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $name }}-{{ $whose }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "reenvio.labels" $ | nindent 4 }}
  annotations:
    {{- /* A batch of events may have 4 MiB. */}}
    {{- include "reenvio.strings" (list (dict "nginx.ingress.kubernetes.io/proxy-body-size" "4m") $ingress.annotations) | nindent 4 }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with $ingress.tlsSecret }}
  tls:
    - {hosts: [{{ lower $ingress.host | quote }}], secretName: {{ quote . }}}
  {{- end }}
  rules:
    - host: {{ lower $ingress.host | quote }}
      http:
        paths:
          {{- range $paths }}
          - path: {{ . }}
            {{- /* Some releases of ingress-nginx refuse a dot in a path of any other type. */}}
            pathType: {{ ternary "ImplementationSpecific" "Prefix" (contains "." .) }}
            backend:
              service: {name: {{ $name }}-api, port: {name: http}}
          {{- end }}
{{- end }}
{{- end }}
