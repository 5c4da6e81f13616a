"""Collects the attachments and emojis that the bot uploads, for the demo's page to load."""

from base64 import b64decode
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO

import discord
import simcord
from PIL import Image


@dataclass(frozen=True, slots=True)
class Upload:
    url: str
    size: tuple[int, int] | None  # of a picture, so that the page can reserve space for it


class Files:
    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        self._requests_read = 0
        self._attachments: dict[int, Upload] = {}
        self._emojis: dict[str, str] = {}
        self.served: dict[str, tuple[bytes, str]] = {}  # data and media type, by URL path

    async def attachment(self, attached: discord.Attachment) -> Upload:
        if attached.id not in self._attachments:
            data, is_picture = await attached.read(), attached.content_type == "image/png"
            url = self._serve(data, "image/png" if is_picture else "application/octet-stream")
            size = Image.open(BytesIO(data)).size if is_picture else None
            self._attachments[attached.id] = Upload(url, size)
        return self._attachments[attached.id]

    def emojis(self) -> dict[str, str]:
        """Return URLs by name. simcord discards the images, so they come from its request log."""
        requests = self._env.http_requests
        for request in requests[self._requests_read :]:
            if request.method == "POST" and request.path.endswith("/emojis") and request.json:
                data = b64decode(request.json["image"].partition(",")[2])
                self._emojis[request.json["name"]] = self._serve(data, "image/png")
        self._requests_read = len(requests)
        return self._emojis

    def _serve(self, data: bytes, media_type: str) -> str:
        path = f"/files/{sha256(data).hexdigest()[:24]}"
        self.served[path] = data, media_type
        return path
