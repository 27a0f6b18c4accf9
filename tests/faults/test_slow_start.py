"""A broker that stalls while a process is starting."""

import asyncio
import signal

import pytest

from reenvio.cli.local.kafka import LocalKafka
from reenvio.directory.directory import Directory
from reenvio.kafka.clients import DEADLINE
from reenvio.kafka.connection import connect


@pytest.mark.slow
async def test_reading_the_directory_waits_for_a_stalled_broker(lab):
    # With the launcher's short session, the cluster would drop its only broker for a moment after the stall.
    cluster = await lab.enter(LocalKafka(lab.folder / "kafka", properties={"broker.session.timeout.ms": "60000"}))
    [broker], lab.brokers = cluster.nodes, cluster.brokers
    stack = await lab.stack()
    await stack.cli("import", "-", stdin=b'{"id": "loja", "name": "Loja"}')
    kafka = await lab.enter(connect(stack.parsed_settings))

    broker.process.send(signal.SIGSTOP)
    asyncio.get_running_loop().call_later(DEADLINE + 1, broker.process.send, signal.SIGCONT)
    async with Directory(kafka).following() as directory:
        assert list(directory.accounts.by_id) == ["loja"]
