"""Runs Kubernetes' real control plane on loopback: etcd, the API server, and the controllers that make pods."""

import json
import secrets
import ssl
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
import trustme

from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process
from tests.support.chart import run_client
from tests.support.programs import fetched
from tests.support.waiting import PATIENCE

_CONTROLLERS = "deployment,replicaset,job,disruption,garbagecollector,serviceaccount"


class Cluster:
    def __init__(self, folder, http, certificate):
        self.folder = folder
        self.certificate = certificate  # for a server on loopback
        self._http = http

    async def request(self, method, path, body=None, *, expect=(200, 201)):
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        data = None if body is None else json.dumps(body)
        async with self._http.request(method, path, data=data, headers={"Content-Type": kind}) as answer:
            assert answer.status in expect, await answer.text()
            return await answer.json()

    async def helm(self, *arguments, **options):
        return await run_client("helm", *arguments, folder=self.folder, **options)

    async def kubectl(self, *arguments, **options):
        return await run_client("kubectl", *arguments, folder=self.folder, **options)

    async def restricted_namespace(self, name):
        labels = {"pod-security.kubernetes.io/enforce": "restricted"}
        await self.request("POST", "/api/v1/namespaces", {"metadata": {"name": name, "labels": labels}})


@asynccontextmanager
async def control_plane(folder):
    authority, token = trustme.CA(), secrets.token_hex(16)
    certificate = authority.issue_cert(LOOPBACK)
    port = free_port()
    url, etcd, peer = f"https://{LOOPBACK}:{port}", *(f"http://{LOOPBACK}:{free_port()}" for _ in range(2))
    authority.cert_pem.write_to_path(folder / "ca.pem")
    certificate.cert_chain_pems[0].write_to_path(folder / "cert.pem")
    certificate.private_key_pem.write_to_path(folder / "key.pem")
    (folder / "tokens.csv").write_text(f"{token},operator,1,system:masters\n")
    kubeconfig = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "test", "cluster": {"server": url, "certificate-authority": "ca.pem"}}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    (folder / "kubeconfig").touch(0o600)
    (folder / "kubeconfig").write_text(json.dumps(kubeconfig))

    async with AsyncExitStack() as running:

        async def start(name, logged, **options):
            command = [await fetched(name), *(f"--{key.replace('_', '-')}={value}" for key, value in options.items())]
            process = Process(name, command, log=folder / f"{name}.log", cwd=folder, env={})
            running.push_async_callback(process.kill)
            await process.wait_until_logged(logged)
            return process

        await start(
            "etcd",
            "ready to serve client requests",
            data_dir="etcd",
            listen_client_urls=etcd,
            advertise_client_urls=etcd,
            listen_peer_urls=peer,
            initial_advertise_peer_urls=peer,
            initial_cluster=f"default={peer}",
        )
        server = await start(
            "kube-apiserver",
            "Serving securely",
            etcd_servers=etcd,
            bind_address=LOOPBACK,
            advertise_address=LOOPBACK,
            secure_port=port,
            endpoint_reconciler_type="none",  # which would refuse a loopback address
            cert_dir=".",
            tls_cert_file="cert.pem",
            tls_private_key_file="key.pem",
            token_auth_file="tokens.csv",
            authorization_mode="RBAC",
            service_account_issuer=url,
            service_account_key_file="key.pem",
            service_account_signing_key_file="key.pem",
            service_cluster_ip_range="10.96.0.0/24",
            kubelet_preferred_address_types="InternalIP",
        )
        connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=folder / "ca.pem"))
        http = aiohttp.ClientSession(url, connector=connector, headers={"Authorization": f"Bearer {token}"})
        await running.enter_async_context(http)

        async def is_ready():
            async with http.get("/readyz") as answer:
                return answer.ok

        await server.wait_until(is_ready, timeout=PATIENCE)
        await start(
            "kube-controller-manager",
            "Started controller",
            kubeconfig="kubeconfig",
            controllers=_CONTROLLERS,
            leader_elect="false",
            secure_port=0,
        )
        yield Cluster(folder, http, certificate)
