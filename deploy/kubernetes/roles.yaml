# One Deployment per role. The patches pod.yaml and probes.yaml add their common settings.
# No pod label may be called `role`, `topic`, `status` or the like: Prometheus would rename the metrics' own.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reenvio-api
spec:
  replicas: 2
  selector:
    matchLabels: {app: reenvio, app.kubernetes.io/component: api}
  template:
    metadata:
      labels: {app: reenvio, app.kubernetes.io/component: api}
    spec:
      containers:
        - {name: reenvio, image: reenvio, args: [serve, api, --host, 0.0.0.0]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reenvio-fanout
spec:
  replicas: 2
  selector:
    matchLabels: {app: reenvio, app.kubernetes.io/component: fanout}
  template:
    metadata:
      labels: {app: reenvio, app.kubernetes.io/component: fanout}
    spec:
      containers:
        - {name: reenvio, image: reenvio, args: [serve, fanout, --host, 0.0.0.0]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reenvio-dispatcher
spec:
  replicas: 2
  selector:
    matchLabels: {app: reenvio, app.kubernetes.io/component: dispatcher}
  template:
    metadata:
      labels: {app: reenvio, app.kubernetes.io/component: dispatcher}
    spec:
      containers:
        - name: reenvio
          image: reenvio
          args: [serve, dispatcher, --host, 0.0.0.0]
          volumeMounts:
            - {name: backlog, mountPath: /tmp}
      volumes:
        - {name: backlog, emptyDir: {}} # its copy of the backlog, which it can always restore
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reenvio-scheduler
spec:
  replicas: 2
  selector:
    matchLabels: {app: reenvio, app.kubernetes.io/component: scheduler}
  template:
    metadata:
      labels: {app: reenvio, app.kubernetes.io/component: scheduler}
    spec:
      containers:
        - {name: reenvio, image: reenvio, args: [serve, scheduler, --host, 0.0.0.0]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reenvio-projector
spec:
  replicas: 2
  selector:
    matchLabels: {app: reenvio, app.kubernetes.io/component: projector}
  template:
    metadata:
      labels: {app: reenvio, app.kubernetes.io/component: projector}
    spec:
      containers:
        - {name: reenvio, image: reenvio, args: [serve, projector, --host, 0.0.0.0]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reenvio-mailer
spec:
  replicas: 0 # 1, once the Secret has REENVIO_SMTP_URL and REENVIO_MAIL_FROM
  selector:
    matchLabels: {app: reenvio, app.kubernetes.io/component: mailer}
  template:
    metadata:
      labels: {app: reenvio, app.kubernetes.io/component: mailer}
    spec:
      containers:
        - {name: reenvio, image: reenvio, args: [serve, mailer, --host, 0.0.0.0]}
