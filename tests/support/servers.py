"""Provides a test run's Kafka and Postgres: those named in the environment, else in Docker, else launched here."""

import os
import subprocess
import sys
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

import yaml

from reenvio.cli.local.kafka import LocalKafka
from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.postgres import LocalPostgres

# Fault tests use short sessions, so that a group soon misses a killed member. The broker has to allow that.
SHORT_SESSIONS = {"group.min.session.timeout.ms": "1000"}
_MAX_CONNECTIONS = 400  # the stacks of all workers together


@cache
def docker_answers():
    """Ping Docker from another process, because its client leaks a socket when nothing answers."""
    ping = "import docker; docker.from_env(timeout=5).ping()"
    return subprocess.run([sys.executable, "-c", ping], capture_output=True).returncode == 0


def choose_kafka():
    """Return the function that provides Kafka. It takes a folder, and yields the brokers' addresses."""
    if os.environ.get("REENVIO_TEST_KAFKA_BROKERS"):
        return named_kafka
    return kafka_in_docker if docker_answers() else launched_kafka


def choose_postgres():
    """Return the function that provides Postgres. It takes a folder, and yields a URL that may create databases."""
    if os.environ.get("REENVIO_TEST_DATABASE_URL"):
        return named_postgres
    return postgres_in_docker if docker_answers() else launched_postgres


@asynccontextmanager
async def named_kafka(_folder):
    yield os.environ["REENVIO_TEST_KAFKA_BROKERS"]


@asynccontextmanager
async def kafka_in_docker(_folder):
    from testcontainers.core.container import DockerContainer
    from testcontainers.core.wait_strategies import LogMessageWaitStrategy

    # Its KafkaContainer works only with Confluent's images. This is the broker of compose.yaml, on a port of its own.
    service, port = compose_kafka(), free_port()
    container = DockerContainer(service["image"]).with_bind_ports(9092, port)
    for name, value in service["environment"].items():
        container.with_env(name, str(value).replace("kafka:19092", "localhost:19092").replace(".1:9092", f".1:{port}"))
    with container.waiting_for(LogMessageWaitStrategy("Kafka Server started")):
        yield f"{LOOPBACK}:{port}"


def compose_kafka():
    return yaml.safe_load((Path(__file__).parents[2] / "deploy" / "compose.yaml").read_text())["services"]["kafka"]


@asynccontextmanager
async def launched_kafka(folder):
    async with LocalKafka(folder, properties=SHORT_SESSIONS) as kafka:
        yield kafka.brokers


@asynccontextmanager
async def named_postgres(_folder):
    yield os.environ["REENVIO_TEST_DATABASE_URL"]


@asynccontextmanager
async def postgres_in_docker(_folder):
    from testcontainers.community.postgres import PostgresContainer

    with PostgresContainer("postgres:17", driver=None).with_command(f"-N {_MAX_CONNECTIONS}") as container:
        yield container.get_connection_url()


@asynccontextmanager
async def launched_postgres(folder):
    async with LocalPostgres(folder, settings={"max_connections": str(_MAX_CONNECTIONS)}) as postgres:
        yield postgres.url
