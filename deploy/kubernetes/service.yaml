apiVersion: v1
kind: Service
metadata:
  name: reenvio-api
spec:
  selector: {app: reenvio, app.kubernetes.io/component: api}
  ports:
    - {name: http, port: 80, targetPort: http}
