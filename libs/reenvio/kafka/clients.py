"""Starting and stopping aiokafka's clients, with defaults that lose nothing and waits that end."""

import asyncio
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import KafkaError

from reenvio.model.errors import Unavailable
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings

DEADLINE = 5  # seconds; aiokafka itself would wait for a dead broker for ever
BATCH_BYTES = 512 * 1024


@asynccontextmanager
async def deadline(seconds: float = DEADLINE) -> AsyncIterator[None]:
    """Raise Unavailable if Kafka fails or is silent. What was being written may still arrive."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise Unavailable("Kafka is not answering; try again shortly") from None
    except KafkaError as error:
        raise Unavailable("Kafka is not available; try again shortly") from error


def _options(settings: Settings) -> dict[str, Any]:
    settings.require("kafka_brokers")
    return {
        "bootstrap_servers": list(settings.kafka_brokers),
        "client_id": "reenvio",
        "security_protocol": settings.kafka_security_protocol,
        "ssl_context": _tls(settings) if settings.kafka_security_protocol.endswith("SSL") else None,
        "sasl_mechanism": settings.kafka_sasl_mechanism,
        "sasl_plain_username": settings.kafka_username,
        "sasl_plain_password": settings.kafka_password,
        "metadata_max_age_ms": 30_000,
    }


def _tls(settings: Settings) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=settings.kafka_ca_file)
    except OSError as error:
        raise Fatal(f"REENVIO_KAFKA_CA_FILE is wrong: {error}") from None
    try:
        if settings.kafka_cert_file:
            context.load_cert_chain(settings.kafka_cert_file, settings.kafka_key_file)
    except OSError as error:
        raise Fatal(f"REENVIO_KAFKA_CERT_FILE or REENVIO_KAFKA_KEY_FILE is wrong: {error}") from None
    return context


def consumer(settings: Settings, **overrides: Any) -> AIOKafkaConsumer:
    options = {
        "enable_auto_commit": False,
        "auto_offset_reset": "none",
        "isolation_level": "read_committed",
        "request_timeout_ms": settings.kafka_session_timeout + 5000,
    }
    return AIOKafkaConsumer(**_options(settings) | options | overrides)


def producer(settings: Settings) -> AIOKafkaProducer:
    # Not idempotent: after one failed batch, aiokafka's idempotent producer refuses that partition for
    # good. A retried batch may so be written twice, which at worst repeats a POST.
    return AIOKafkaProducer(
        **_options(settings),
        acks="all",
        enable_idempotence=False,
        compression_type="zstd",
        max_batch_size=BATCH_BYTES,
        request_timeout_ms=(DEADLINE - 1) * 1000,
    )


def admin(settings: Settings) -> AIOKafkaAdminClient:
    return AIOKafkaAdminClient(**_options(settings), request_timeout_ms=20_000)


@asynccontextmanager
async def started(client: Any, *, patience: float = 15) -> AsyncIterator[Any]:
    """Start a consumer, producer or admin client, and stop it after the block. May raise Unavailable."""
    try:
        async with deadline(patience):
            await client.start()
        yield client
    finally:
        await _stop(client)


async def _stop(client: Any) -> None:
    # In a task of its own: with the broker down, stopping may hang or raise a stray CancelledError.
    stopping = asyncio.create_task(client.close() if isinstance(client, AIOKafkaAdminClient) else client.stop())
    await asyncio.wait([stopping], timeout=2)
    stopping.cancel()
    stopping.add_done_callback(lambda task: task.cancelled() or task.exception())


def unreachable(settings: Settings) -> Fatal:
    """The broker just hangs up on a wrong protocol or password, so name every suspect."""
    suspects = ["REENVIO_KAFKA_BROKERS", "REENVIO_KAFKA_SECURITY_PROTOCOL"]
    if settings.kafka_security_protocol.endswith("SSL"):
        suspects += ["REENVIO_KAFKA_CA_FILE", "REENVIO_KAFKA_CERT_FILE"]
    if settings.kafka_security_protocol.startswith("SASL"):
        suspects += ["REENVIO_KAFKA_SASL_MECHANISM", "REENVIO_KAFKA_USERNAME", "REENVIO_KAFKA_PASSWORD"]
    return Fatal(f"Cannot connect to Kafka at {','.join(settings.kafka_brokers)}: check {', '.join(suspects)}")
