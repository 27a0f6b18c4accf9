apiVersion: batch/v1
kind: Job
metadata:
  name: reenvio-migrate
spec:
  # A Job cannot be changed, so it makes way for the next release's.
  ttlSecondsAfterFinished: 300
  template:
    spec:
      restartPolicy: OnFailure
      containers:
        - {name: reenvio, image: reenvio, args: [migrate]}
