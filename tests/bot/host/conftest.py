import asyncio
import os
from asyncio.subprocess import DEVNULL, PIPE, STDOUT

import pytest

from tests.support.process import MAWBOUND


@pytest.fixture
def command_line(tmp_path):
    """The real `mawbound`, beside the bot that `launch` starts. Gives its exit code and output."""

    async def run(*arguments):
        env = os.environ | {"MAWBOUND_DATABASE": str(tmp_path / "mawbound.db")}
        pipes = {"stdout": PIPE, "stderr": STDOUT}
        child = await asyncio.create_subprocess_exec(
            MAWBOUND, *map(str, arguments), env=env, cwd=tmp_path, stdin=DEVNULL, **pipes
        )
        said, _ = await child.communicate()
        return child.returncode, said.decode()

    return run
