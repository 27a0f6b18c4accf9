"""Runs Kafka Connect in standalone mode on loopback, with Debezium's Postgres connector."""

from reenvio.cli.local.kafka import kafka_command
from reenvio.cli.local.ports import LOOPBACK
from reenvio.cli.local.process import Process
from tests.support.programs import from_maven

DEBEZIUM = "io.debezium:debezium-connector-postgres:3.3.1.Final:tar.gz:plugin"
_MAIN_CLASS = "org.apache.kafka.connect.cli.ConnectStandalone"

# The converters are those that Kafka ships with, so a connector that needs others must name them.
# Offsets are saved only by a clean stop, so a kill always repeats records.
_WORKER = """\
bootstrap.servers={brokers}
listeners=http://{host}:0
plugin.path={plugins}
plugin.discovery=service_load
key.converter=org.apache.kafka.connect.json.JsonConverter
value.converter=org.apache.kafka.connect.json.JsonConverter
offset.storage.file.filename=offsets
offset.flush.interval.ms=3600000
"""


class KafkaConnect:
    """Runs one connector at a time. Its position is in the file `offsets`, which outlasts the `process`."""

    def __init__(self, folder, brokers):
        folder.mkdir()
        self._folder, self._brokers = folder, brokers
        self.offsets = folder / "offsets"
        self.process = None

    async def start(self, connector):
        """Start with the text of a connector's properties file. This does not wait for the connector."""
        worker = _WORKER.format(brokers=self._brokers, host=LOOPBACK, plugins=await from_maven(DEBEZIUM))
        files = {"worker.properties": worker, "connector.properties": connector}
        for name, text in files.items():
            (self._folder / name).write_text(text)
        command = await kafka_command(_MAIN_CLASS, *files)
        self.process = Process("Kafka Connect", command, log=self._folder / "connect.log", cwd=self._folder)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if self.process:
            await self.process.kill()
