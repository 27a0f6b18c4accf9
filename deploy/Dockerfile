# From the repository's root: docker build -f deploy/Dockerfile -t reenvio .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY libs libs
COPY services services
RUN python -m venv /opt/reenvio && /opt/reenvio/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/reenvio /opt/reenvio
ENV PATH=/opt/reenvio/bin:$PATH
# A numeric id, so that Kubernetes can verify that the user is not root.
USER 10001:10001
EXPOSE 8080
ENTRYPOINT ["reenvio"]
CMD ["serve", "--host", "0.0.0.0"]
