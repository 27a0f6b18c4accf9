"""Installs and upgrades the chart on a real API server with its controllers, under Pod Security `restricted`."""

import json
import re
import shlex

import pytest
import yaml

from tests.support.api import unique
from tests.support.chart import CHART, EXAMPLE, VERSION
from tests.support.cluster import control_plane
from tests.support.inbox import Inbox
from tests.support.kubelet import kubelet
from tests.support.receiver import event_ids
from tests.support.release import COMMITS, REPOSITORY, install_release
from tests.support.stack import ROLES, run
from tests.support.waiting import PATIENCE, eventually

pytestmark = pytest.mark.slow

_MAJOR, _MINOR, _PATCH = map(int, VERSION.split("."))
PATCH, MINOR = f"{_MAJOR}.{_MINOR}.{_PATCH + 1}", f"{_MAJOR}.{_MINOR + 1}.0"  # tags that run this checkout too
SECRETS = ("database_url", "admin_token", "secret_key", "smtp_url")
BRAND = 'Pague "já" $(REENVIO_ADMIN_TOKEN) R$$'


@pytest.fixture(scope="module")
async def cluster(tmp_path_factory):
    async with control_plane(tmp_path_factory.mktemp("cluster")) as running:
        yield running


class Operator:
    """Does in one namespace what docs/kubernetes.md says, with a stack's Kafka and Postgres and one pod for a role."""

    def __init__(self, cluster, stack):
        self.cluster, self.stack = cluster, stack
        self.namespace = unique("payments").replace("_", "-")
        self.secrets, self.settings = {}, {}
        for name, value in stack.settings.items():
            (self.secrets if name in SECRETS else self.settings)[f"REENVIO_{name.upper()}"] = value
        self.values = {
            "settings": self.settings,
            "secrets": {name: {"name": "reenvio"} for name in self.secrets},
            "roles": {role: {"replicas": 1} for role in ROLES},
        }

    async def prepare(self):
        await self.cluster.restricted_namespace(self.namespace)
        secret = {"metadata": {"name": "reenvio"}, "stringData": self.secrets}
        await self.cluster.request("POST", f"/api/v1/namespaces/{self.namespace}/secrets", secret)

    async def kubectl(self, *arguments, **options):
        return await self.cluster.kubectl("--namespace", self.namespace, *arguments, **options)

    async def upgrade(self, *options, check=True):
        (file := self.stack.folder / "values.json").write_text(json.dumps(self.values))
        values = "--values", EXAMPLE, "--values", file
        command = "upgrade", "--install", "reenvio", CHART, "--namespace", self.namespace, *values, *options
        return await self.cluster.helm(*command, check=check)

    async def refusal(self, *options):
        result = await self.upgrade(*options, check=False)
        assert result.returncode == 1, result
        return result.stderr

    async def type(self, command):
        """Run a command that the chart has printed."""
        name, *arguments = shlex.split(command.replace("CHART", str(CHART)))
        await getattr(self.cluster, name)(*arguments)

    async def deployments(self):
        """Return each Deployment's generation, which any change of its spec raises."""
        found = await self.cluster.request("GET", f"/apis/apps/v1/namespaces/{self.namespace}/deployments")
        return {each["metadata"]["name"]: each["metadata"]["generation"] for each in found["items"]}


def commands_in(message):
    return re.findall(r"^  ((?:helm|kubectl) .+)", message, re.MULTILINE)


async def until_running(node, tag, roles):
    """Wait until each role has one process, which is of this image and has passed its probes."""
    await eventually(
        lambda: sorted((each.role, each.tag, each.is_ready) for each in node.running()),
        sorted((role, tag, True) for role in roles).__eq__,
        timeout=PATIENCE,
    )


async def assert_delivers(seller, receiver):
    event = await seller.publish()
    await seller.attempts(event_id=event["id"], status="success", timeout=PATIENCE)
    assert event["id"] in event_ids(receiver)


async def test_an_install_delivers_and_each_kind_of_upgrade_migrates_first(cluster, new_stack, receiver, enter):
    inbox = await enter(Inbox())
    stack = await new_stack(migrate=False, brand_name=BRAND, deliver_from="2026-01-01", **inbox.settings)
    operator, roles = Operator(cluster, stack), (*ROLES, "mailer")
    await operator.prepare()
    operator.values["sources"] = f'[sources."{stack.prefix}-first"]\n'
    async with kubelet(cluster, operator.namespace, stack) as node:
        migrations = []  # what there was as each ended: the Deployments, and the images that ran

        async def note_migration():
            migrations.append((await operator.deployments(), {each.tag for each in node.running()}))

        node.on_migration_end = note_migration

        misspelled = await operator.refusal("--set", "secrets.REENVIO_SECRET_KEY.key=secret-kye")
        assert "secrets.REENVIO_SECRET_KEY: the Secret reenvio has no key secret-kye" in misspelled

        await operator.upgrade()
        assert migrations == [({}, set())]
        await until_running(node, VERSION, roles)
        seller = await stack.seller()
        await seller.add_endpoint(receiver.url)
        await assert_delivers(seller, receiver)
        await assert_mails(seller.in_mode("live"), inbox)
        await assert_metrics_need_no_token(node, stack)
        await assert_admission_is_enforced_and_a_drain_is_not_blocked(operator)

        # A migration that fails says why, is not tried again, and changes no Deployment.
        installed = await operator.deployments()
        failure = await operator.refusal("--set", f"image.tag={PATCH},settings.REENVIO_TIMEZONE=America/Sao_Paolo")
        assert "REENVIO_TIMEZONE is wrong: 'America/Sao_Paolo' is not a time zone" in failure
        assert (len(migrations), await operator.deployments()) == (2, installed)

        # A patch release rolls while the old pods run. Its migration has the new sources file.
        operator.values["sources"] = f'[sources."{stack.prefix}-second"]\n'
        await operator.upgrade("--set", f"image.tag={PATCH}")
        assert migrations[2:] == [(installed, {VERSION})]
        assert f"{stack.prefix}-second" in (await operator.kubectl("logs", "job/reenvio-migrate")).stdout
        await until_running(node, PATCH, roles)
        await assert_delivers(seller, receiver)

        # A minor release is refused until the last old pod has ended, and the refusal's commands lead there.
        await operator.kubectl("scale", "deployment/reenvio-scheduler", "--replicas=2")
        await operator.kubectl("scale", "deployment/reenvio-mailer", "--replicas=0")
        refusal = await operator.refusal("--set", f"image.tag={MINOR}")
        assert f"Reenvio {PATCH} is still running, and {MINOR} cannot run beside it" in refusal
        stop, wait = commands_in(refusal)
        node.lingering = "api"
        await operator.type(stop)
        await until_running(node, PATCH, ["api"])
        assert f"{PATCH} is still running" in await operator.refusal("--set", f"image.tag={MINOR}")
        node.lingering = None
        await operator.type(wait)
        stopped, meanwhile = await operator.deployments(), await seller.produce()
        await operator.upgrade(
            "--set", f"image.tag={MINOR}", *refusal.partition("again, with ")[2].splitlines()[0].split()
        )
        assert migrations[3:] == [(stopped, set())]
        await until_running(node, MINOR, roles)
        await seller.attempts(event_id=meanwhile["id"], status="success", timeout=PATIENCE)
        assert {await each.wait() for each in node.containers.values() if each.is_ready and each.kill_at} == {0}


async def assert_mails(seller, inbox):
    """The API knows that there is a mailer, and the brand's name has arrived as it was typed."""
    await seller.patch("/v1/me/notifications", {"notify_emails": ["ana@example.com"]})
    await seller.post("/v1/me/notifications/test")
    [mail] = await inbox.received("ana@example.com", timeout=PATIENCE)
    assert BRAND in mail.subject + mail.text


async def assert_metrics_need_no_token(node, stack):
    for container in node.running():
        async with stack.http.get(f"{container.urls['metrics']}/metrics") as answer:
            assert (answer.status, "reenvio_role_halted" in await answer.text()) == (200, True)


async def assert_admission_is_enforced_and_a_drain_is_not_blocked(operator):
    request, pods = operator.cluster.request, f"/api/v1/namespaces/{operator.namespace}/pods"
    running = (await request("GET", f"{pods}?fieldSelector=status.phase=Running"))["items"]
    lax = {"metadata": {"name": "lax"}, "spec": running[0]["spec"]}
    lax["spec"]["containers"][0]["securityContext"]["allowPrivilegeEscalation"] = True
    refusal = await request("POST", f"{pods}?dryRun=All", lax, expect=[403])
    assert 'violates PodSecurity "restricted' in refusal["message"]
    for pod in running:
        name = pod["metadata"]["name"]
        eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}}
        path = f"{pods}/{name}/eviction?dryRun=All"
        await eventually(lambda path=path, eviction=eviction: request("POST", path, eviction), timeout=PATIENCE)


async def apply_the_plain_manifests(operator, version):
    """Apply a release's `deploy/kubernetes`, edited as its docs said."""
    folder = operator.stack.folder
    await run("git", "-C", REPOSITORY, "archive", f"--output={folder}/old.tar", f"{COMMITS[version]}:deploy/kubernetes")
    await run("tar", "-xf", folder / "old.tar", "-C", folder)
    kustomization = yaml.safe_load((folder / "kustomization.yaml").read_text())
    kustomization["configMapGenerator"][0]["literals"] = [
        f"{name}={value}" for name, value in operator.settings.items()
    ]
    kustomization["replicas"] = [{"name": f"reenvio-{role}", "count": 1} for role in ROLES]
    (folder / "kustomization.yaml").write_text(yaml.safe_dump(kustomization))
    await operator.kubectl("apply", "--kustomize", folder)


async def test_the_chart_takes_over_from_the_plain_manifests_of_0_2_0(cluster, new_stack, receiver):
    old = await install_release("0.2.0")
    stack = await new_stack(program=old.program)
    operator = Operator(cluster, stack)
    await operator.prepare()
    async with kubelet(cluster, operator.namespace, stack, {"0.2.0": old.program}) as node:
        await apply_the_plain_manifests(operator, "0.2.0")
        await until_running(node, "0.2.0", ROLES)
        seller = await stack.seller()
        await seller.add_endpoint(receiver.url)
        await assert_delivers(seller, receiver)

        [remove] = commands_in(await operator.refusal())
        node.lingering = "api"
        await operator.kubectl("delete", "deployment/reenvio-api")  # by hand, and without waiting for its pod
        await operator.type(remove)
        assert [each.role for each in node.running()] == ["api"]
        [wait] = commands_in(await operator.refusal())
        node.lingering = None
        await operator.type(wait)

        await operator.upgrade("--timeout=12h")
        assert "Applied the migration" in (await operator.kubectl("logs", "job/reenvio-migrate")).stdout
        await until_running(node, VERSION, ROLES)
        await assert_delivers(seller, receiver)
        assert len({each["event_id"] for each in await seller.attempts()}) == 2
