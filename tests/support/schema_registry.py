"""Runs Apicurio Registry, which has Confluent's API, on loopback. It is fetched once from Maven Central."""

import os
import shutil
import tarfile

import aiohttp

from reenvio.cli.local.find_programs import fill_once, from_conda_forge, java_home, user_cache
from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process
from tests.support.waiting import eventually

VERSION = "2.3.1.Final"


async def _jar(java):
    folder = user_cache() / f"apicurio-{VERSION}"

    async def fetch(log):
        maven = shutil.which("mvn") or await from_conda_forge("maven", 3) / "bin" / "mvn"
        artifact = f"-Dartifact=io.apicurio:apicurio-registry-app:{VERSION}:tar.gz:all"
        command = [
            maven,
            "--batch-mode",
            "--update-snapshots",
            "dependency:copy",
            artifact,
            f"-DoutputDirectory={folder}",
        ]
        await Process(
            "Fetching Apicurio", command, log=log, cwd=folder, env=os.environ | {"JAVA_HOME": str(java)}
        ).finish()
        [archive] = folder.glob("*.tar.gz")
        with tarfile.open(archive) as packed:
            packed.extractall(folder, filter="data")
        archive.unlink()

    return next((await fill_once(folder, "Apicurio Registry", fetch)).glob("*-runner.jar"))


class SchemaRegistry:
    def __init__(self, folder):
        self._folder, self._port = folder, free_port()
        self.url = f"http://{LOOPBACK}:{self._port}/apis/ccompat/v6"

    async def __aenter__(self):
        java = await java_home()
        options = "-XX:TieredStopAtLevel=1", f"-Dquarkus.http.host={LOOPBACK}", f"-Dquarkus.http.port={self._port}"
        command = [java / "bin" / "java", *options, "-jar", await _jar(java)]
        self.process = Process("Apicurio", command, log=self._folder / "apicurio.log", cwd=self._folder)
        await self.process.wait_until_logged("Listening on")
        await eventually(self._answers)
        return self

    async def __aexit__(self, *_):
        await self.process.kill()

    async def _answers(self):
        async with aiohttp.request("GET", f"{self.url}/subjects") as answer:
            return answer.ok
