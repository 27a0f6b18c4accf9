"""Apache Kafka in KRaft mode, run from its own jars."""

import json
import os
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from reenvio.cli.local import find_programs
from reenvio.cli.local.ports import LOOPBACK, kept_port
from reenvio.cli.local.process import Process
from reenvio.cli.local.safe_files import locked, remembered, write_private
from reenvio.runtime.tasks import run_all

# The simplest collector and compiler: the broker shares a small machine with what it serves.
_JVM_OPTIONS = [
    "-Xms384m",
    "-Xmn256m",  # with less, the collector's pauses come every two seconds and decide a delivery's p99
    "-Xmx768m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Dlog4j2.disableJmx=true",
    f"-Dlog4j2.configurationFile={Path(__file__).with_name('log4j2.properties').as_uri()}",
]

_PROPERTIES = {
    "process.roles": "broker,controller",
    "controller.listener.names": "CONTROLLER",
    "inter.broker.listener.name": "PLAINTEXT",
    "log.dirs": "data",
    "auto.create.topics.enable": "false",
    # Start, and notice a dead node, quickly.
    "group.initial.rebalance.delay.ms": "0",
    "offsets.topic.num.partitions": "1",
    "transaction.state.log.num.partitions": "1",
    "broker.heartbeat.interval.ms": "500",
    "broker.session.timeout.ms": "6000",
    # Stay small and quiet.
    "log.cleaner.dedupe.buffer.size": str(8 << 20),
    "metadata.max.idle.interval.ms": "0",
    "num.network.threads": "2",
    "num.io.threads": "4",
}


async def kafka_command(main_class: str, *arguments: str, plugins: Sequence[Path] = ()) -> list[str]:
    """Return the command line of one of Kafka's own programs, given its main class."""
    java = await find_programs.java_home()
    jars = await find_programs.kafka_jars(java)
    classpath = os.pathsep.join(map(str, [jars / "*", *plugins]))
    return [str(java / "bin" / "java"), *_JVM_OPTIONS, "-cp", classpath, main_class, *arguments]


class KafkaNode:
    """One broker and controller. It keeps its ports and data when stopped or killed."""

    process: Process

    def __init__(self, node_id: int, folder: Path, listeners: Sequence[str], plugins: Sequence[Path]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.id = node_id
        self.folder = folder
        self._plugins = plugins
        self.addresses = {name: f"{LOOPBACK}:{kept_port(folder / f'{name.lower()}.port')}" for name in listeners}

    async def configure(self, cluster_id: str, shared: Mapping[str, str]) -> None:
        own = {
            "node.id": str(self.id),
            "listeners": ",".join(f"{name}://{address}" for name, address in self.addresses.items()),
        }
        # A properties file uses the same escapes as a JSON string.
        lines = (f"{key}={json.dumps(value)[1:-1]}\n" for key, value in (own | dict(shared)).items())
        write_private(self.folder / "server.properties", "".join(lines))
        if not (self.folder / "data" / "meta.properties").exists():
            options = (f"--cluster-id={cluster_id}", "--config=server.properties")
            await (await self._run("kafka.tools.StorageTool", "format", *options)).finish()

    async def start(self) -> None:
        """Start the node, and return once it accepts clients. For that, a majority of the cluster must be running."""
        self.process = await self._run("kafka.Kafka", "server.properties")
        await self.process.wait_until_logged("Kafka Server started")

    async def stop(self) -> None:
        if hasattr(self, "process"):
            await self.process.stop(grace=10)

    async def kill(self) -> None:
        await self.process.kill()

    async def _run(self, main_class: str, *arguments: str) -> Process:
        command = await kafka_command(main_class, *arguments, plugins=self._plugins)
        async with locked(self.folder, timeout=30) as lock:
            log = self.folder / "kafka.log"
            return Process(f"Kafka node {self.id}", command, log=log, cwd=self.folder, pass_fds=[lock])


class LocalKafka:
    """A cluster of `size` nodes (1 or 3) on loopback, with its data in `folder`.

    Each of `listeners`, a security protocol such as `SASL_SSL`, gets a port on every node beside the
    PLAINTEXT one. `properties` add to, or replace, every node's settings. `plugins` are jars or folders of classes
    that the properties name.
    """

    def __init__(
        self,
        folder: Path,
        *,
        size: int = 1,
        listeners: Sequence[str] = (),
        properties: Mapping[str, str] | None = None,
        plugins: Sequence[Path] = (),
    ) -> None:
        self.folder = folder.absolute()
        protocols = {"CONTROLLER": "PLAINTEXT"} | {name: name for name in ("PLAINTEXT", *listeners)}
        self.nodes = [KafkaNode(n, self.folder / f"node-{n}", list(protocols), plugins) for n in range(1, size + 1)]
        voters = (f"{node.id}@{node.addresses['CONTROLLER']}" for node in self.nodes)
        majority = str(size // 2 + 1)
        self._properties = {
            **_PROPERTIES,
            "controller.quorum.voters": ",".join(voters),
            "listener.security.protocol.map": ",".join(map(":".join, protocols.items())),
            "default.replication.factor": str(size),
            "offsets.topic.replication.factor": str(size),
            "transaction.state.log.replication.factor": str(size),
            "min.insync.replicas": majority,
            "transaction.state.log.min.isr": majority,
            **(properties or {}),
        }

    @property
    def brokers(self) -> str:
        return self.brokers_on("PLAINTEXT")

    def brokers_on(self, listener: str) -> str:
        return ",".join(node.addresses[listener] for node in self.nodes)

    async def start(self) -> None:
        cluster_id = remembered(self.folder / "cluster-id", lambda: secrets.token_urlsafe(16))
        await run_all(*(node.configure(cluster_id, self._properties) for node in self.nodes))
        await run_all(*(node.start() for node in self.nodes))

    async def stop(self) -> None:
        await run_all(*(node.stop() for node in self.nodes))

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.stop()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()
