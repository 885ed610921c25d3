"""Documents against `schemas/*.schema.json`, with each misfit put into words."""

import functools
import json
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from cauterule_packs import bundled, cache
from cauterule_packs.documents.problems import Document, Field, did_you_mean
from cauterule_packs.text import one_line

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

_RULE_DEFINITIONS = '"rule.schema.json#/definitions/'
_TYPES = {
    "string": "text",
    "array": "a list",
    "object": "a mapping of keys to values",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "null": "empty",
}


def misfits(document: Document, schema: str) -> Iterator[tuple[Field, str]]:
    """fastjsonschema says whether it fits, ten times as fast. Only jsonschema can list all that does not."""
    if not fits(document, schema):
        for error in validator(schema).iter_errors(document):
            yield from _explained(error)


def fits(document: Document, schema: str) -> bool:
    try:
        _first_pass(schema)(document)
    except ValueError:
        return False
    return True


@functools.cache
def _first_pass(schema: str) -> Callable[[Document], object]:
    """Compiling it takes as long as checking 1,000 rules. It is never kept in a home, where an agent may write."""
    import fastjsonschema

    def code() -> object:
        source = fastjsonschema.compile_to_code(_schema(schema), use_default=False, detailed_exceptions=False)
        return compile(source, f"{schema}.schema.json", "exec")

    defined: dict[str, Callable[[Document], object]] = {}
    exec(cache.compiled(schema, code, fastjsonschema.VERSION), defined)
    return defined["validate"]


@functools.cache
def validator(schema: str) -> "Validator":
    from jsonschema import Draft7Validator

    return Draft7Validator(_schema(schema))


def _schema(name: str) -> Any:
    """With the rule's definitions at hand, if it refers to them. An editor follows the reference by itself."""
    text = (bundled.SCHEMAS / f"{name}.schema.json").read_text(encoding="utf-8")
    schema = json.loads(text.replace(_RULE_DEFINITIONS, '"#/definitions/'))
    return schema | {"definitions": _schema("rule")["definitions"]} if _RULE_DEFINITIONS in text else schema


def _explained(error: "ValidationError") -> Iterator[tuple[Field, str]]:
    field: Field = tuple(error.absolute_path)
    name = "`" + ".".join(map(str, field)) + "`" if field else "the file"
    schema: Any = error.schema
    instance: Any = error.instance
    expected: Any = error.validator_value
    if error.validator == "additionalProperties":
        known = list(schema.get("properties", ()))
        for key in instance:
            if key not in known and not key.startswith("x-"):
                homes = [f"`{each}`" for each in known if key in schema["properties"][each].get("properties", ())]
                homes += ["`if`"] * ("if" in known and key in _schema("rule")["definitions"]["condition"]["properties"])
                remedy = f"Indent it under {' or '.join(homes)}." if homes else did_you_mean(key, known)
                remedy = remedy or "Remove it, or start its name with `x-`."
                yield (*field, key), f"unknown key `{one_line(key)}` in {name}. {remedy}"
    elif error.validator == "required":
        for key in expected:
            if key not in instance:
                yield field, f"{name} lacks the key `{key}`. Add it."
    elif error.validator == "dependencies":
        for key in expected.keys() & instance.keys():
            yield (*field, key), f"`{key}` in {name} needs `{expected[key][0]}` beside it. Add it."
    elif error.validator == "type" and instance is None:
        yield field, f"{name} is empty. Fill it in, or remove it. A text that starts with `#` needs quotes."
    elif error.validator == "type":
        kinds = [expected] if isinstance(expected, str) else expected
        wanted = " or ".join(_TYPES[kind] for kind in kinds)
        quoting = "string" in kinds
        yield field, f"{name} must be {wanted}. " + ("If it is text, put it in quotes." if quoting else "Correct it.")
    elif error.validator == "enum":
        choices = [each if isinstance(each, str) else json.dumps(each) for each in expected]
        guess = did_you_mean(str(instance), choices)
        yield field, f"{name} is `{one_line(str(instance))}`. Use one of: {', '.join(choices)}. {guess}".rstrip()
    else:
        yield field, f"{name} {schema.get('x-error') or 'is not valid: ' + one_line(error.message) + '. Correct it.'}"
