{{/* The pod template of a role, or of the migration. Takes `root` and `role`. */}}
{{- define "reenvio.pod" -}}
{{- $root := .root -}}
{{- $role := .role -}}
{{- $values := $root.Values -}}
{{- $serves := ne $role "migrate" -}}
{{- $own := ternary (get $values.roles $role) $values.migrate $serves | default dict -}}
{{- $settings := include "reenvio.settings" $root | fromJson -}}
{{- $environment := include "reenvio.environment" . | fromJson -}}
{{- $resources := include "reenvio.resources" . | fromJson -}}
{{- $mounts := $values.extraVolumeMounts | default list -}}
{{- $volumes := $values.extraVolumes | default list -}}

{{- /* One volume, with no subPath, so that a renewed certificate arrives, and together with its key. */ -}}
{{- with $environment.files -}}
  {{- $mounts = append $mounts (dict "name" "files" "mountPath" "/etc/reenvio" "readOnly" true) -}}
  {{- $volumes = append $volumes (dict "name" "files" "projected" (dict "sources" .)) -}}
{{- end -}}

{{- /*
A dispatcher keeps its copy of the backlog in TMPDIR, and can always restore it. It drops bodies to stay within its
budget, but only after a write, and never the index. 1 GiB more holds the index of over 3 million further deliveries.
The API writes nothing there, but `reenvio import -` and `reenvio publish -` do, and operators run them in its pod.
*/ -}}
{{- if has $role (list "dispatcher" "api") -}}
  {{- $mebibytes := 1024 -}}
  {{- if eq $role "dispatcher" -}}
    {{- $budget := include "reenvio.amount" ($settings.REENVIO_BACKLOG_DISK | default "2GB") -}}
    {{- $mebibytes = divf $budget 1048576 | ceil | int64 | add 1024 -}}
    {{- $_ := set $resources.requests "ephemeral-storage" (printf "%dMi" $mebibytes) -}}
    {{- /* Or a namespace's default limit would apply. The container's logs count too. */ -}}
    {{- $_ := set $resources.limits "ephemeral-storage" (printf "%dMi" (add $mebibytes 256)) -}}
  {{- end -}}
  {{- $mounts = append $mounts (dict "name" "tmp" "mountPath" "/tmp") -}}
  {{- $volumes = append $volumes (dict "name" "tmp" "emptyDir" (dict "sizeLimit" (printf "%dMi" $mebibytes))) -}}
{{- end -}}

{{- $annotations := dict -}}
{{- if and $serves (not $values.serviceMonitor.enabled) -}}
  {{- $annotations = dict "prometheus.io/scrape" "true" "prometheus.io/port" "9090" -}}
{{- end -}}
{{- if trim $values.sources }}{{ $_ := set $annotations "checksum/sources" (sha256sum $values.sources) }}{{ end -}}
{{- $component := dict "app.kubernetes.io/component" $role -}}
{{- $pause := ternary 5 0 (eq $role "api") -}}

metadata:
  labels:
    {{- include "reenvio.strings" (list $values.podLabels $own.podLabels (include "reenvio.labels" $root | fromYaml) $component) | nindent 4 }}
  annotations:
    {{- include "reenvio.strings" (list $annotations $values.podAnnotations $own.podAnnotations) | nindent 4 }}
spec:
  enableServiceLinks: false # they would add variables whose names begin like Reenvio's settings
  automountServiceAccountToken: false
  {{- if $values.serviceAccount.create }}
  serviceAccountName: {{ print ($values.serviceAccount.name | default (include "reenvio.name" $root)) (ternary "" "-migrate" $serves) | quote }}
  {{- else if $values.serviceAccount.name }}
  serviceAccountName: {{ quote $values.serviceAccount.name }}
  {{- end }}
  {{- if $serves }}
  # Long enough for a POST in progress to time out, and for its result to be recorded.
  terminationGracePeriodSeconds: {{ add (include "reenvio.seconds" ($settings.REENVIO_DELIVERY_TIMEOUT | default "30s")) 15 $pause }}
  {{- else }}
  restartPolicy: Never
  {{- end }}
  securityContext:
    {{- mergeOverwrite (dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault")) ($values.podSecurityContext | default dict) | toYaml | nindent 4 }}
  {{- with $values.imagePullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ if kindIs "string" . }}{{ quote . }}{{ else }}{{ quote .name }}{{ end }}
    {{- end }}
  {{- end }}
  {{- with $own.nodeSelector | default $values.nodeSelector }}
  nodeSelector:
    {{- include "reenvio.strings" (list .) | nindent 4 }}
  {{- end }}
  {{- range $key := list "tolerations" "affinity" "priorityClassName" }}
  {{- with get $own $key | default (get $values $key) }}
  {{- toYaml (dict $key .) | nindent 2 }}
  {{- end }}
  {{- end }}
  {{- if $serves }}
  {{- $selector := dict "matchLabels" (merge (include "reenvio.selector" $root | fromYaml) $component) }}
  {{- $spread := $own.topologySpreadConstraints | default $values.topologySpreadConstraints }}
  topologySpreadConstraints:
    {{- range $spread | default (list (dict "topologyKey" "kubernetes.io/hostname") (dict "topologyKey" "topology.kubernetes.io/zone")) }}
    - {{ merge (deepCopy .) (dict "maxSkew" 1 "whenUnsatisfiable" "ScheduleAnyway" "labelSelector" (.labelSelector | default $selector)) | toYaml | nindent 6 | trim }}
    {{- end }}
  {{- end }}
  {{- with $values.extraInitContainers }}
  initContainers:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  containers:
    - name: reenvio
      image: {{ include "reenvio.image" $root | quote }}
      imagePullPolicy: {{ $values.image.pullPolicy | default "IfNotPresent" }}
      command: [reenvio]
      {{- if $serves }}
      args: [serve, {{ $role }}, --host, {{ quote $values.listenHost }}, --port, "8080", --metrics-port, "9090"]
      ports:
        - {name: http, containerPort: 8080}
        - {name: metrics, containerPort: 9090}
      startupProbe: # the port opens once the directory has been read
        httpGet: {path: /healthz, port: http}
        periodSeconds: 2
        timeoutSeconds: 5
        failureThreshold: 150
      livenessProbe:
        httpGet: {path: /healthz, port: http}
        timeoutSeconds: 5
        failureThreshold: 6
      readinessProbe:
        httpGet: {path: /readyz, port: http}
        periodSeconds: 5
        timeoutSeconds: 5
      {{- else }}
      args: [migrate]
      {{- end }}
      {{- with $pause }}
      lifecycle:
        preStop: # so that the Ingress stops sending requests before the port closes
          exec: {command: [sleep, {{ quote . }}]}
      {{- end }}
      env:
        {{- toYaml $environment.env | nindent 8 }}
      resources:
        {{- toYaml $resources | nindent 8 }}
      terminationMessagePolicy: FallbackToLogsOnError
      securityContext:
        runAsNonRoot: true
        readOnlyRootFilesystem: true
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
      {{- with $mounts }}
      volumeMounts:
        {{- toYaml . | nindent 8 }}
      {{- end }}
  {{- with $volumes }}
  volumes:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end -}}

{{/* The part of a NetworkPolicy that says which ways it governs, and where pods may connect. */}}
{{- define "reenvio.egress" -}}
{{- with .Values.networkPolicy.egress -}}
policyTypes: [Ingress, Egress]
egress:
  - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
  {{- toYaml . | nindent 2 }}
{{- else -}}
policyTypes: [Ingress]
{{- end -}}
{{- end -}}
