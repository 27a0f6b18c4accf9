"""Plays the scheduler and the kubelet for one namespace. Each pod's container runs as a local process.

A process gets the command, variables and files that the API server stored. Only its ports, its listening address and
the folders of its mounts are replaced. Pod Security has admitted the pod, but nothing here confines it.
"""

import asyncio
import re
import signal
import time
from base64 import b64decode
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web

from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process
from reenvio.cli.local.reenvio_process import REENVIO
from tests.support.certificates import serving
from tests.support.chart import COMPONENT
from tests.support.stack import Serve, environment

_DEFAULT_PORT = 8080


class Container(Process):
    """A pod's only container. It can stand among a `Stack`'s processes."""

    def __init__(self, pod, program, env, log):
        [self.spec] = pod["spec"]["containers"]
        self.role = pod["metadata"]["labels"].get(COMPONENT, "migrate")
        self.roles = [self.role]
        self.tag = self.spec["image"].rpartition(":")[2]
        self.env = env
        self.is_ready = False
        self.kill_at = None
        numbers = {each["name"]: each["containerPort"] for each in self.spec.get("ports", [])}
        ports = {str(number): str(free_port()) for number in numbers.values()}
        self.urls = {name: f"http://{LOOPBACK}:{ports[str(number)]}" for name, number in numbers.items()}
        self.url = self.urls.get("http")
        assert self.spec.get("command", ["reenvio"]) == ["reenvio"]  # the image's entry point
        arguments = [(ports | {"0.0.0.0": LOOPBACK}).get(each, each) for each in self.spec["args"]]
        if ports and "--port" not in arguments:
            arguments += ["--port", ports[str(_DEFAULT_PORT)]]
        super().__init__(log.stem, [*program, *arguments], log=log, env=environment() | env, popen=Serve.popen)

    async def passes_probes(self, http):
        if '"serving"' not in self.output():
            return False
        for name in ("startupProbe", "livenessProbe", "readinessProbe"):
            probe = self.spec[name]["httpGet"]
            async with http.get(self.urls[probe["port"]] + probe["path"]) as answer:
                if not answer.ok:
                    return False
        return True


class Kubelet:
    """`programs` has the command for an image's tag, where that is not this checkout's."""

    def __init__(self, cluster, namespace, stack, programs):
        self.containers = {}  # by the pod's name, including those that have ended
        self.on_migration_end = None  # awaited before the Job's controller can know of it
        self.lingering = None  # a role whose pods get no SIGTERM yet, and so stay terminating
        self._cluster, self._namespace, self._stack, self._programs = cluster, namespace, stack, programs
        self._api = f"/api/v1/namespaces/{namespace}"

    def running(self):
        return [each for each in self.containers.values() if each.running]

    async def serve_log(self, request):
        return web.Response(text=self.containers[request.match_info["pod"]].output())

    async def run(self):
        async with aiohttp.ClientSession() as http:
            while True:
                for pod in (await self._cluster.request("GET", f"{self._api}/pods"))["items"]:
                    await self._tend(pod, http)
                await asyncio.sleep(0.2)

    async def _tend(self, pod, http):
        name, is_deleted = pod["metadata"]["name"], "deletionTimestamp" in pod["metadata"]
        container = self.containers.get(name)
        if is_deleted and not (container and container.running):
            await self._cluster.request("DELETE", f"{self._api}/pods/{name}?gracePeriodSeconds=0", expect=(200, 404))
        elif is_deleted and container.role != self.lingering:
            if not container.kill_at:
                container.kill_at = time.monotonic() + pod["spec"]["terminationGracePeriodSeconds"]
                container.send(signal.SIGTERM)
            assert time.monotonic() < container.kill_at, f"{name} has outlasted its grace period"
        elif not container:
            await self._start(pod)
        elif not container.running and pod["status"]["phase"] not in ("Succeeded", "Failed"):
            assert container.role == "migrate", f"{name} has ended: {container.output()}"
            if self.on_migration_end:
                await self.on_migration_end()
            await self._report(name, {"phase": "Failed" if await container.wait() else "Succeeded"})
        elif container.url and not container.is_ready and await container.passes_probes(http):
            container.is_ready = True
            await self._report(name, {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]})

    async def _report(self, name, status):
        await self._cluster.request("PATCH", f"{self._api}/pods/{name}/status", {"status": status}, expect=(200, 404))

    async def _start(self, pod):
        name, [spec] = pod["metadata"]["name"], pod["spec"]["containers"]
        binding = {"metadata": {"name": name}, "target": {"name": self._namespace}}
        bound = await self._cluster.request("POST", f"{self._api}/pods/{name}/binding", binding, expect=(201, 404, 409))
        if bound["status"] != "Success":  # it was deleted meanwhile
            return
        root, volumes = self._stack.folder / name, {each["name"]: each for each in pod["spec"].get("volumes", [])}
        env = {"TMPDIR": "/tmp"} | await self._variables(spec)
        mounts = {f"{each['mountPath']}/": volumes[each["name"]] for each in spec.get("volumeMounts", [])}
        for path, volume in mounts.items():
            await self._fill(root / path[1:], volume)
        env |= {key: f"{root}{value}" for key, value in env.items() if f"{value}/".startswith(tuple(mounts))}
        program = self._programs.get(spec["image"].rpartition(":")[2], REENVIO)
        self.containers[name] = Container(pod, program, env, self._stack.folder / f"serve-{name}.log")
        self._stack.processes.append(self.containers[name])

    async def _variables(self, spec):
        env = {}
        for source in spec.get("envFrom", []):
            [(kind, reference)] = source.items()
            data = await self._data(kind.removesuffix("Ref"), reference["name"])
            env |= {key: value.decode() for key, value in data.items()}
        for each in spec.get("env", []):
            if reference := each.get("valueFrom", {}).get("secretKeyRef"):
                env[each["name"]] = (await self._data("secret", reference["name"]))[reference["key"]].decode()
            else:
                env[each["name"]] = expanded(each["value"], env)
        return env

    async def _fill(self, folder, volume):
        folder.mkdir(parents=True)
        for source in [] if "emptyDir" in volume else volume["projected"]["sources"]:
            [(kind, reference)] = source.items()
            data = await self._data(kind, reference["name"])
            for item in reference["items"]:
                (folder / item["path"]).write_bytes(data[item["key"]])

    async def _data(self, kind, name):
        found = await self._cluster.request("GET", f"{self._api}/{kind.lower()}s/{name}")
        return {key: b64decode(value) if kind == "secret" else value.encode() for key, value in found["data"].items()}


def expanded(value, env):
    """Expand a variable's value as Kubernetes does: `$(NAME)` is an earlier variable, and `$$` is `$`."""
    return re.sub(r"\$\$|\$\((\w+)\)", lambda found: env.get(found[1], found[0]) if found[1] else "$", value)


@asynccontextmanager
async def kubelet(cluster, namespace, stack, programs=None):
    """Run the namespace's pods on a node of its name. If that fails, the `async with` ends with the cause."""
    node = Kubelet(cluster, namespace, stack, programs or {})
    logs = web.Application()
    logs.router.add_get("/containerLogs/{namespace}/{pod}/{container}", node.serve_log)
    runner = web.AppRunner(logs)
    await runner.setup()
    try:
        await web.TCPSite(runner, LOOPBACK, 0, ssl_context=serving(cluster.certificate)).start()
        status = {
            "addresses": [{"type": "InternalIP", "address": LOOPBACK}],
            "daemonEndpoints": {"kubeletEndpoint": {"Port": runner.addresses[0][1]}},
        }
        await cluster.request("POST", "/api/v1/nodes", {"metadata": {"name": namespace}, "status": status})
        async with asyncio.TaskGroup() as tasks:
            running = tasks.create_task(node.run())
            yield node
            running.cancel()
    finally:
        await runner.cleanup()
