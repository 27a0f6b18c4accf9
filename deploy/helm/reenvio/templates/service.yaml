apiVersion: v1
kind: Service
metadata:
  name: {{ include "reenvio.name" . }}-api
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "reenvio.labels" . | nindent 4 }}
    app.kubernetes.io/component: api
  annotations:
    {{- include "reenvio.strings" (list .Values.service.annotations) | nindent 4 }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "reenvio.selector" . | nindent 4 }}
    app.kubernetes.io/component: api
  ports: # not the metrics' port, which needs no token
    - {name: http, port: {{ int .Values.service.port }}, targetPort: http}
