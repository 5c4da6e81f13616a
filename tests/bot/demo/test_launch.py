import os
import re
import subprocess
from urllib.request import ProxyHandler, build_opener

from tests.support.process import MAWBOUND


def test_with_no_display_the_demo_prints_its_address_serves_it_and_stops_cleanly(tmp_path):
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    env |= {"TMPDIR": str(tmp_path), "BROWSER": "true"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([MAWBOUND, "demo"], env=env, cwd=tmp_path, **pipes) as demo:
        try:
            printed = "".join(demo.stdout.readline() for _ in range(3))
            (address,) = re.findall(r"http://127\.0\.0\.1:\d+/", printed)
            with build_opener(ProxyHandler({})).open(address, timeout=30) as page:
                assert page.status == 200
        finally:
            demo.terminate()
        assert (demo.stderr.read(), demo.wait()) == ("", 0)
    assert "mawbound demo --terminal" in printed
    assert list(tmp_path.iterdir()) == []
