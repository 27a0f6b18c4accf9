"""Inspects and disturbs Reenvio's consumer groups, as an operator's tools do."""

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.coordinator.assignors.range import RangePartitionAssignor
from aiokafka.errors import KafkaError

from reenvio.cli.local.kafka import kafka_command
from reenvio.dispatcher.backlog.keys import is_attempt_key
from reenvio.fanout.progress import InputProgress
from reenvio.kafka.connection import connect
from reenvio.kafka.large_checkpoints import checkpoints_of
from reenvio.kafka.offsets import Checkpoint
from reenvio.model.topics import Topics
from tests.support.kafka_tools import CONSUMER_GROUP_COMMAND
from tests.support.stack import WORKERS, run
from tests.support.topics import configure_topic, kafka_admin
from tests.support.waiting import PATIENCE, eventually


def _not_done(checkpoints, ends):
    places = []
    for each, end in ends.items():
        start = checkpoints.get(each, Checkpoint(0))
        done = {*start.marked(), *Checkpoint(0, start.offset, start.passed).marked()}
        places += [(*each, offset) for offset in range(start.offset, end) if offset not in done]
    return places


class Groups:
    def __init__(self, stack):
        self._stack = stack
        self._topics = Topics(stack.prefix, has_mailer=True)
        self._held = {}  # by partition and key, as far as `_asker` has read the backlog

    async def __aenter__(self):
        self._asker = AIOKafkaConsumer(
            bootstrap_servers=self._stack.brokers.split(","), auto_offset_reset="earliest", fetch_max_wait_ms=50
        )
        await self._asker.start()
        self._connection = kafka_admin(self._stack.brokers)
        self.admin = await self._connection.__aenter__()
        return self

    async def __aexit__(self, *_):
        await self._connection.__aexit__(None, None, None)
        await self._asker.stop()

    async def ends(self, *roles):
        return await self._ends_of(topic for role in roles for topic in self._topics.read_by[role])

    async def records_written(self):
        """Count the records that have been written to Reenvio's topics since they were made."""
        single = list(self._topics.fixed_sizes)
        ends = await self._ends_of(set(self._topics.own) - {*single, self._topics.started, self._topics.rejected})
        return sum((ends | await self._asker.end_offsets([TopicPartition(each, 0) for each in single])).values())

    async def held(self):
        """Return the attempts in the backlog that have no tombstone."""
        ends = await self._ends_of([self._topics.backlog])
        if self._asker.assignment() != set(ends):  # it then reads from the beginning
            self._asker.assign(list(ends))
            self._held.clear()
        self._asker.resume(*ends)
        for partition, end in ends.items():
            while await self._asker.position(partition) < end:
                for record in (await self._asker.getmany(partition, timeout_ms=100)).get(partition, []):
                    if record.value is None:
                        self._held.pop((partition, record.key), None)
                    elif is_attempt_key(record.key):
                        self._held[partition, record.key] = record.value
        self._asker.pause(*ends)
        return list(self._held.values())

    async def _ends_of(self, topics):
        described = await self.admin.describe_topics(list(topics))
        return await self._asker.end_offsets(
            [TopicPartition(topic["topic"], each["partition"]) for topic in described for each in topic["partitions"]]
        )

    async def commits(self, role):
        return await self.admin.list_consumer_group_offsets(self._topics.group(role))

    async def lag(self, role):
        """Count the records that lie beyond the role's commits."""
        commits = await self.commits(role)
        ends = await self.ends(role)
        return sum(end - (commits[each].offset if each in commits else 0) for each, end in ends.items())

    async def uncommitted(self, role):
        """Return the topic, partition and offset of each record that the role's next process would work on."""
        return _not_done(await self.checkpoints(role), await self.ends(role))

    async def deferred(self):
        """Return the same for the records that the fan-out has left behind a later one."""
        checkpoints = await self.checkpoints("fanout")
        return _not_done(checkpoints, {each: InputProgress(start).head for each, start in checkpoints.items()})

    async def checkpoints(self, role):
        commits = await self.commits(role)
        if not any(commit.metadata.startswith("at:") for commit in commits.values()):
            return {each: Checkpoint.read(*commit) for each, commit in commits.items()}
        async with connect(self._stack.parsed_settings) as kafka:
            return await checkpoints_of(kafka, self._topics.group(role), commits)

    async def until_committed(self, role):
        """Wait until the role has committed all that has been written for it by now."""
        ends = (await self.ends(role)).items()

        def is_past(commits):
            return all(each in commits and commits[each].offset >= end for each, end in ends)

        await eventually(lambda: self.commits(role), is_past, timeout=PATIENCE)

    async def until_idle(self, *roles, timeout=PATIENCE):
        """Wait until these roles have no work. With none named, whatever has not happened by then never will."""
        everywhere, roles = not roles, roles or WORKERS

        async def work_left():
            try:
                before = await self.ends(*roles)
                lags = {role: lag for role in roles if (lag := await self.lag(role))}
                if everywhere and not lags and (held := await self.held()):
                    return f"{len(held)} held, such as {held[0][:300]}"
                return lags or before != await self.ends(*roles)
            except KafkaError as error:
                return error

        await eventually(work_left, lambda left: not left, timeout=timeout, what="every group to catch up")

    async def until_empty(self, role):
        async def state():
            [answer] = await self.admin.describe_consumer_groups([self._topics.group(role)])
            return answer.groups[0][2]

        await eventually(state, lambda now: now in ("Empty", "Dead"), timeout=PATIENCE)

    async def commit(self, role, offsets):
        """Set the offsets of a role that has stopped."""
        await self.until_empty(role)
        options = {"group_id": self._topics.group(role), "enable_auto_commit": False}
        async with AIOKafkaConsumer(bootstrap_servers=self._stack.brokers.split(","), **options) as outsider:
            outsider.assign(list(offsets))
            await outsider.commit(offsets)

    async def delete(self, *roles):
        """Delete the groups and their offsets, as Kafka does after a week without members."""
        names = [f"--group={self._topics.group(role)}" for role in roles]
        server = f"--bootstrap-server={self._stack.brokers}"
        await run(*await kafka_command(CONSUMER_GROUP_COMMAND, server, "--delete", *names))

    async def rebalance(self, role):
        """Make the group rebalance with no partition changing hands, by joining it for another topic."""
        visitor = AIOKafkaConsumer(
            self._topics.started,
            bootstrap_servers=self._stack.brokers.split(","),
            group_id=self._topics.group(role),
            partition_assignment_strategy=[RangePartitionAssignor],
            enable_auto_commit=False,
        )
        async with visitor:
            await eventually(visitor.assignment, timeout=PATIENCE)

    async def refuse_writes(self, topic, refuse):
        """Have the broker find every batch for this topic too large, or not."""
        config = {"max.message.bytes": "1" if refuse else "1000000", "message.timestamp.type": "LogAppendTime"}
        await configure_topic(self._stack.brokers, self._stack.topic(topic), config)
