# From the repository's root: docker build -f deploy/Dockerfile -t reenvio .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY libs libs
COPY services services
# A container cannot save bytecode, so it is made here. It is checked by hash, because COPY may round files' times.
# With -f, that also replaces what `venv` has compiled.
RUN python -m venv /opt/reenvio \
 && /opt/reenvio/bin/pip install --no-cache-dir --no-compile --constraint constraints.txt '.[otel]' \
 && python -m compileall -fq --invalidation-mode checked-hash /opt/reenvio/lib

FROM python:3.11-slim
LABEL org.opencontainers.image.title="reenvio" \
      org.opencontainers.image.description="Sends a payments platform's webhooks, from Kafka, and loses none." \
      org.opencontainers.image.version="0.3.0"
# The base has no bytecode for the standard library.
RUN python -m compileall -fq --invalidation-mode checked-hash -x site-packages \
    "$(python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')"
COPY --from=build /opt/reenvio /opt/reenvio
# Without TMPDIR, SQLite prefers /var/tmp.
ENV PATH=/opt/reenvio/bin:$PATH TMPDIR=/tmp
# A numeric id, so that Kubernetes can verify that the user is not root.
USER 10001:10001
EXPOSE 8080
ENTRYPOINT ["reenvio"]
CMD ["serve", "--host", "0.0.0.0"]
