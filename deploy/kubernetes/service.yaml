apiVersion: v1
kind: Service
metadata:
  name: reenvio-api
spec:
  selector: {app: reenvio, role: api}
  ports:
    - {name: http, port: 80, targetPort: http}
