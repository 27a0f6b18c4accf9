"""A Kafka that refuses topic settings, by rules that a test can change."""

from contextlib import asynccontextmanager
from pathlib import Path

from reenvio.cli.local.find_programs import OLDEST_JAVA, java_home, kafka_jars
from reenvio.cli.local.kafka import LocalKafka
from tests.support.programs import program
from tests.support.stack import run


class TopicPolicy:
    def __init__(self, file):
        self.file = file
        self.set()

    def set(self, *, least=(), most=(), error="POLICY_VIOLATION", **rules):
        """Replace the rules.

        `allowed`, `refused` and `only_at_creation` are names of settings, with spaces between. `least` and `most` map a
        setting, or "partitions", to its limit. `words` replaces a refusal's own, which name the first cause.
        """
        rules |= {f"least.{name}": limit for name, limit in dict(least).items()}
        rules |= {f"most.{name}": limit for name, limit in dict(most).items()}
        self.file.write_text("".join(f"{name}={value}\n" for name, value in (rules | {"error": error}).items()))


@asynccontextmanager
async def kafka_with_policy(folder, *, size=1, properties=()):
    """Yield the started cluster, with its `policy`, which at first refuses nothing."""
    classes, policy = folder / "classes", TopicPolicy(folder / "rules.properties")
    source, jars = Path(__file__).with_name("TopicPolicy.java"), await kafka_jars(await java_home())
    options = ["--release", OLDEST_JAVA, "-proc:none", "-cp", jars / "*", "-d", classes]
    await run(await program("javac"), *map(str, [*options, source]))
    named = {
        "create.topic.policy.class.name": "TopicPolicy",
        "alter.config.policy.class.name": "TopicPolicy",
        "topic.policy.rules": str(policy.file),
    }
    async with LocalKafka(folder / "kafka", size=size, properties=named | dict(properties), plugins=[classes]) as kafka:
        kafka.policy = policy
        yield kafka
