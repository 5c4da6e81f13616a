"""Adds the compiled rules to the wheel. If they cannot be built, the wheel is pure Python."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Compile(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if os.environ.get("MAWBOUND_INTERPRET"):
            return
        self._built = TemporaryDirectory()
        command = [sys.executable, "-m", "scripts.compile", self._built.name]
        subprocess.call(command, cwd=self.root)
        if not any(Path(self._built.name).iterdir()):
            self.app.display_warning("The rules were not compiled, and will be interpreted.")
            return
        files = "force_include_editable" if version == "editable" else "force_include"
        build_data[files] = {self._built.name: ""}
        build_data.update(pure_python=False, infer_tag=True)
