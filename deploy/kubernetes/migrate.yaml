apiVersion: batch/v1
kind: Job
metadata:
  name: reenvio-migrate
spec:
  # A Job is immutable, so this one must be deleted before the next release's can be applied.
  ttlSecondsAfterFinished: 300
  template:
    spec:
      restartPolicy: OnFailure
      containers:
        - {name: reenvio, image: reenvio, args: [migrate]}
