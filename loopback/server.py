"""The HTTP layer: routing, request parsing, injected faults and error responses."""

from __future__ import annotations

import asyncio
import json
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from aiohttp import web

from . import strict
from .errors import ApiError, InvalidBody
from .message import Attachment
from .rest import Call, Rest

if TYPE_CHECKING:
    from .standin import Loopback

# discord.py needs this exact content type, takes a 429 without `Via` for a ban, and sends one
# request at a time per route until it has been told a limit.
HEADERS = {
    "Content-Type": "application/json",
    "Via": "1.1 loopback",
    "X-RateLimit-Limit": "10000",
    "X-RateLimit-Remaining": "9999",
    "X-RateLimit-Reset-After": "1",
}


@dataclass(frozen=True)
class Fault:
    status: int | None
    code: int
    retry_after: float
    delay: float
    applied: bool
    is_global: bool
    message: str


def application(discord: Loopback) -> web.Application:
    app, rest = web.Application(client_max_size=10 * strict.UPLOAD_BYTES), Rest(discord)
    for operation, route in strict.SPEC["operations"].items():
        handler = partial(_handle, discord, rest, operation)
        app.router.add_route(route["method"], f"/api/v10{route['path']}", handler)
    app.router.add_get("/gateway", discord.gateway.serve)
    app.router.add_get(r"/cdn/attachments/{id:\d+}/{filename}", partial(_download, discord))
    app.router.add_route("*", "/{path:.*}", partial(_unknown, discord))
    return app


async def _handle(
    discord: Loopback, rest: Rest, operation: str, request: web.Request
) -> web.Response:
    discord.requests.append((discord.clock.now(), operation))
    if discord.failing:
        return _json(discord.failing, {"code": 0, "message": "Injected outage"})
    fault = discord.faults[operation].popleft() if discord.faults.get(operation) else None
    try:
        call = await _parse(discord, request)
        if fault:
            await asyncio.sleep(fault.delay)
            if fault.status and not fault.applied:
                return _failure(fault.status, fault)
        if discord.strict and (problems := list(strict.schema_problems(operation, call.body))):
            raise InvalidBody("; ".join(problems))
        result = getattr(rest, operation)(call)
    except ApiError as error:
        discord.errors.append((operation, error.code))
        if isinstance(error, InvalidBody):
            discord.violations.append(f"{operation}: {error.reason}")
        return _json(error.status, {"code": error.code, "message": str(error)})
    if fault and fault.status:
        return _failure(fault.status, fault)
    if operation == "create_interaction_response" and "with_response" not in request.query:
        result = None
    return web.Response(status=204) if result is None else _json(200, result)


async def _parse(discord: Loopback, request: web.Request) -> Call:
    uploads: list[Attachment] = []
    text: Any
    if request.content_type == "multipart/form-data":
        form = await request.post()
        text = form.get("payload_json")
        for part in form.values():
            if isinstance(part, web.FileField):
                with part.file as file:
                    uploads.append(discord.host(part.filename, file.read()))
    else:
        text = await request.read()
    try:
        return Call(request.match_info, json.loads(text) if text else {}, uploads)
    except ValueError:
        raise InvalidBody("the body is not JSON") from None


async def _download(discord: Loopback, request: web.Request) -> web.Response:
    file = discord.files.get(int(request.match_info["id"]))
    return web.Response(body=file.data) if file else await _unknown(discord, request)


async def _unknown(discord: Loopback, request: web.Request) -> web.Response:
    discord.unknown_routes.append(f"{request.method} {request.path}")
    return _json(404, {"code": 0, "message": "404: Not Found"})


def _failure(status: int, fault: Fault) -> web.Response:
    limited = {"retry_after": fault.retry_after, "global": fault.is_global} if status == 429 else {}
    return _json(status, {"code": fault.code, "message": fault.message, **limited})


def _json(status: int, payload: object) -> web.Response:
    return web.Response(status=status, body=json.dumps(payload).encode(), headers=HEADERS)
