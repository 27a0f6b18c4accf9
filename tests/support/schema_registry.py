"""Runs Apicurio Registry, which has Confluent's API, on loopback. It is fetched once from Maven Central."""

import aiohttp

from reenvio.cli.local.find_programs import java_home
from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process
from tests.support.programs import from_maven
from tests.support.waiting import eventually

ARTIFACT = "io.apicurio:apicurio-registry-app:2.3.1.Final:tar.gz:all"


class SchemaRegistry:
    def __init__(self, folder):
        self._folder, self._port = folder, free_port()
        self.url = f"http://{LOOPBACK}:{self._port}/apis/ccompat/v6"

    async def __aenter__(self):
        java, [jar] = await java_home(), (await from_maven(ARTIFACT)).glob("*-runner.jar")
        options = "-XX:TieredStopAtLevel=1", f"-Dquarkus.http.host={LOOPBACK}", f"-Dquarkus.http.port={self._port}"
        command = [java / "bin" / "java", *options, "-jar", jar]
        self.process = Process("Apicurio", command, log=self._folder / "apicurio.log", cwd=self._folder)
        await self.process.wait_until_logged("Listening on")
        await eventually(self._answers)
        return self

    async def __aexit__(self, *_):
        await self.process.kill()

    async def _answers(self):
        async with aiohttp.request("GET", f"{self.url}/subjects") as answer:
            return answer.ok
