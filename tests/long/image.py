"""The steps of deploy/Dockerfile, without a container engine: python -m tests.long.image

They run in a clean folder, with whichever `python` is on the PATH, and the result is raced on,
checked and stopped as an engine would. The base image and the user are not tried.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from string import Template

from tests.support.mazes import corridor
from tests.support.network import Site
from tests.support.postgres import free_port, wait_until_listening

ROOT = Path(__file__).parents[2]


class Image:
    def __init__(self, folder):
        self.environment = {name: it for name, it in os.environ.items() if name != "PYTHONPATH"}
        self.command, self.health_check = [], []
        self._source = folder
        text = (ROOT / "deploy" / "Dockerfile").read_text("utf-8").replace("\\\n", "")
        text = re.sub(r"(?<=[ =])(?=/(src|opt|var)\b)", str(folder), text)
        for instruction, rest in re.findall(r"^([A-Z]+) (.*)", text, re.MULTILINE):
            self._follow(instruction, rest)

    def is_healthy(self):
        checked = subprocess.run(self.health_check, env=self.environment, capture_output=True)
        return checked.returncode == 0

    def _follow(self, instruction, rest):
        match instruction:
            case "WORKDIR":
                self._source = Path(rest)
                self._source.mkdir()
            case "COPY" if rest.startswith("--from"):
                shutil.rmtree(self._source)  # The last stage has only what was installed.
            case "COPY":
                *names, target = rest.split()
                for name in names:
                    copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
                    copy(ROOT / name, self._source / target)
            case "RUN" if not rest.startswith("useradd"):
                subprocess.run(rest, shell=True, check=True, cwd=self._source, env=self.environment)
            case "ENV":
                name, _, value = rest.partition("=")
                self.environment[name] = Template(value).substitute(self.environment)
            case "VOLUME":
                Path(rest).mkdir(parents=True)
            case "HEALTHCHECK":
                self.health_check = json.loads(rest.partition(" CMD ")[2])
            case "ENTRYPOINT" | "CMD":
                self.command += json.loads(rest)


async def stop_during_a_race(image, server, port):
    async with Site(port) as site:
        ada = await site.join(await site.room(maze=corridor(4)))
        await ada.send("ready")
        start = await ada.next("start")
        server.terminate()
        await ada.next("notice", code="shutting_down")
        assert not image.is_healthy()
        await ada.run(start)
        assert (await ada.next("results"))["saved"]


def main():
    with tempfile.TemporaryDirectory() as folder:
        image, port = Image(Path(folder)), free_port()
        image.environment |= {"MAZERACE_HOST": "127.0.0.1", "MAZERACE_PORT": str(port)}
        assert not image.is_healthy()
        with subprocess.Popen(image.command, cwd=folder, env=image.environment) as server:
            try:
                wait_until_listening(port, server)
                assert image.is_healthy()
                asyncio.run(stop_during_a_race(image, server, port))
                assert server.wait(30) == 0
            finally:
                server.kill()
        assert any(Path(image.environment["MAZERACE_HOME"]).glob("*.sqlite3"))
    print("It installed, answered its health check, finished a race after SIGTERM, and exited 0.")


if __name__ == "__main__":
    main()
