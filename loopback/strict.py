"""Strict mode: Discord's request schemas, and the documented limits they cannot express."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator, ValidationError, validators

from .guild import Json
from .message import ACTION_ROW, BUTTON, SELECTS, Message, embed_texts, walk

UPLOAD_BYTES = 10 * 1024 * 1024
LINK_STYLE, PREMIUM_STYLE = 5, 6
_MOST_REMEMBERED = 20_000

SPEC = json.loads((Path(__file__).parent / "spec" / "requests.json").read_text(encoding="utf-8"))
# The spec describes ids as strings; Discord also takes the integers that discord.py sends.
SPEC["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]


def schema_problems(operation: str, body: object) -> Iterator[str]:
    if "body" in SPEC["operations"][operation]:
        for error in map(_root_cause, _validator(operation).iter_errors(body)):
            yield f"{error.json_path} fails {error.validator} {str(error.validator_value)[:80]}"


@cache
def _validator(operation: str) -> Draft202012Validator:
    return _Validator(SPEC["operations"][operation]["body"])


def _follow(validator: Draft202012Validator, ref: str, value: object, _: Json) -> Iterable:
    """The keyword `$ref`. Most menus and buttons recur, so a part that has passed is remembered."""
    schema = SPEC["components"]["schemas"][ref.removeprefix("#/components/schemas/")]
    if (key := (ref, json.dumps(value))) not in _passed:
        if errors := list(validator.descend(value, schema)):
            return errors
        if len(_passed) > _MOST_REMEMBERED:
            _passed.clear()
        _passed.add(key)
    return ()


_Validator = validators.extend(Draft202012Validator, {"$ref": _follow})
_passed: set[tuple[str, str]] = set()


def _root_cause(error: ValidationError) -> ValidationError:
    """Descend into the branch of a union that has the value's `type` and the fewest faults."""
    causes = error.context or []
    wrong = {
        cause.relative_schema_path[0]
        for cause in causes
        if list(cause.relative_path) == ["type"] or cause.validator_value == "null"
    }
    meant = [cause for cause in causes if cause.relative_schema_path[0] not in wrong]
    faults = Counter(cause.relative_schema_path[0] for cause in meant)
    meant.sort(key=lambda cause: faults[cause.relative_schema_path[0]])
    return _root_cause(meant[0]) if meant else error


def message_problems(message: Message) -> Iterator[str]:
    yield from _at_most(2000, len(message.content), "content characters")
    texts = [text.strip() for embed in message.embeds for text in embed_texts(embed)]
    yield from _at_most(6000, sum(map(len, texts)), "embed characters")
    for file in message.attachments:
        yield from _at_most(UPLOAD_BYTES, len(file.data), f"bytes in {file.filename}")
    markup = json.dumps([message.embeds, message.components], ensure_ascii=False)
    for name in re.findall(r'url": "attachment://([^"]*)"', markup):
        if name not in message.files:
            yield f"attachment://{name} is not attached"
    yield from _at_most(5, len(message.components), "action rows")
    if any(row["type"] != ACTION_ROW for row in message.components):
        yield "only action rows can stand at the top of a message"
    yield from _component_problems(message.components)


def command_problems(commands: list[Json]) -> Iterator[str]:
    slash = [command for command in commands if command.get("type") in (None, 1)]
    yield from _at_most(100, len(slash), "slash commands")
    yield from _option_problems(slash)
    for command in slash:
        yield from _at_most(8000, _characters(command), f"characters in /{command['name']}")


def _component_problems(components: list[Json]) -> Iterator[str]:
    every = list(walk(components))
    yield from _unique((c["custom_id"] for c in every if c.get("custom_id")), "custom_id")
    for component in every:
        row = component["components"] if component["type"] == ACTION_ROW else []
        if len(row) > 1 and any(child["type"] in SELECTS for child in row):
            yield "a select menu needs an action row to itself"
        if component["type"] == BUTTON and component["style"] != PREMIUM_STYLE:
            link = component["style"] == LINK_STYLE
            if bool(component.get("url")) != link or bool(component.get("custom_id")) == link:
                yield "a link button needs only a url, any other button only a custom_id"
            if not component.get("label") and not component.get("emoji"):
                yield "a button needs a label or an emoji"
        if options := component.get("options", []):
            yield from _unique((option["value"] for option in options), "option value")
            yield from _at_most(len(options), component.get("max_values") or 1, "max_values")
        for emoji in (holder.get("emoji") for holder in (component, *options)):
            if emoji and not emoji.get("id") and emoji["name"].isascii():
                yield f"{emoji['name']!r} is not an emoji"


def _option_problems(options: list[Json]) -> Iterator[str]:
    yield from _unique((option["name"] for option in options), "name")
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield "required options must come before optional ones"
    for option in options:
        name = option["name"]
        if name != name.lower() or re.search(r"(?![-_'a-z0-9])[\x00-\x7f]", name):
            yield f"{name!r} is not a valid name"
        if not option.get("description"):
            yield f"{name} needs a description"
        if option.get("autocomplete") and option.get("choices"):
            yield f"{name} cannot have both choices and autocomplete"
        yield from _option_problems(option.get("options") or [])


def _characters(node: Json) -> int:
    children = [*(node.get("options") or ()), *(node.get("choices") or ())]
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(_characters, children))


def _at_most(limit: int, actual: int, what: str) -> Iterator[str]:
    if actual > limit:
        yield f"{actual} {what}, over the limit of {limit}"


def _unique(values: Iterable[str], what: str) -> Iterator[str]:
    return (f"duplicate {what} {value!r}" for value, n in Counter(values).items() if n > 1)
