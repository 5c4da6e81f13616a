"""The web server of the demo's chat page. It listens on loopback, and answers only that page."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Annotated, TypeVar

import simcord
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json

from bot.demo.controls import InputError
from bot.demo.page.chat import Chat

LOOPBACK = "127.0.0.1"
MAX_REQUEST_BYTES = 16_384
MAX_LINE_LENGTH = 500
MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class LookRequest(BaseModel):
    seen: str = ""  # the revision of the state that the page already has


class LineRequest(BaseModel):
    channel: int
    line: Annotated[str, Field(max_length=MAX_LINE_LENGTH)]  # a slash command, as typed


class PressRequest(BaseModel):
    channel: int
    message: int
    control: str  # the custom id of the button or menu
    values: Annotated[list[str], Field(max_length=25)] | None = None  # None for a button


Body = TypeVar("Body", bound=BaseModel)


@asynccontextmanager
async def serving(chat: Chat) -> AsyncIterator[str]:
    """Serve on a free port, and yield the page's address."""
    runner = web.AppRunner(_application(chat), access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, LOOPBACK, 0).start()
        yield f"http://{LOOPBACK}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


def _application(chat: Chat) -> web.Application:
    static = {
        f"/{file.name}": (file.read_bytes(), media_type)
        for file in (files(__package__) / "static").iterdir()
        if (media_type := MEDIA_TYPES.get(file.name.rpartition(".")[2]))
    }
    static["/"] = static["/index.html"]

    async def get(request: web.Request) -> web.Response:
        is_static = request.path in static
        if not (found := (static if is_static else chat.files.served).get(request.path)):
            raise web.HTTPNotFound
        cache = "no-cache" if is_static else "private, max-age=86400"
        body, media_type = found
        return web.Response(body=body, headers={"Content-Type": media_type, "Cache-Control": cache})

    def post(path: str, model: type[Body], act: Callable[[Body], Awaitable[object]]) -> None:
        async def handle(request: web.Request) -> web.Response:
            try:
                body = model.model_validate_json(await request.read())
            except ValidationError as error:
                return _json({"refusal": f"{error.errors()[0]['msg']}."}, status=400)
            try:
                async with chat.lock:
                    return _json(await act(body))
            except (InputError, simcord.SetupError) as error:
                return _json({"refusal": str(error)})

        app.router.add_post(path, handle)

    app = web.Application(middlewares=[_only_our_page], client_max_size=MAX_REQUEST_BYTES)
    app.on_response_prepare.append(_add_headers)
    post("/look", LookRequest, lambda b: chat.poll(b.seen))
    post("/say", LineRequest, lambda b: chat.run_command(b.channel, b.line))
    post("/complete", LineRequest, lambda b: chat.complete(b.channel, b.line))
    post("/press", PressRequest, lambda b: chat.press(b.channel, b.message, b.control, b.values))
    app.router.add_get("/{path:.*}", get)
    return app


@web.middleware
async def _only_our_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Check Host against DNS rebinding, and Origin against requests from other sites."""
    host = request.headers.get("Host", "")
    if host.partition(":")[0] not in (LOOPBACK, "localhost"):
        raise web.HTTPForbidden(text="The demo answers only at the address that it printed.")
    ours = f"http://{host}"
    if request.headers.get("Origin", ours if request.method == "GET" else None) != ours:
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    return await handler(request)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


def _json(data: object, status: int = 200) -> web.Response:
    return web.Response(body=to_json(data), status=status, content_type="application/json")
