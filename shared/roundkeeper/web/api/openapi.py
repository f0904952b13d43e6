"""The OpenAPI description, made from the routes and the installed games."""

import inspect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema

from roundkeeper.games import registry
from roundkeeper.games.protocol import Move
from roundkeeper.matches.inputs import Ruling
from roundkeeper.matches.posting import Finality
from roundkeeper.matches.rulings import Timing
from roundkeeper.models import Json
from roundkeeper.web import routing
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, json_answer
from roundkeeper.web.problems import PROBLEM, Problem
from roundkeeper.web.routing import Route

KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A repeat with the same key changes nothing and gets the same answer.",
    "schema": {"type": "string"},
}


def _schema(model: type[BaseModel], title: str = "", also: type[BaseModel] | None = None) -> Json:
    """A model's JSON schema, with the fields of `also` added.

    Its definitions are written in place, since two games may use one name.
    """
    schema = model.model_json_schema()
    definitions = schema.pop("$defs", {})

    def inlined(part: object) -> object:
        if isinstance(part, list):
            return [inlined(one) for one in part]
        if not isinstance(part, dict):
            return part
        target = definitions[part["$ref"].rpartition("/")[2]] if "$ref" in part else {}
        return {name: inlined(value) for name, value in (target | part).items() if name != "$ref"}

    schema = {name: inlined(value) for name, value in schema.items()}
    added = _schema(also)["properties"] if also else {}
    return schema | {"title": title or schema["title"], "properties": schema["properties"] | added}


def _operations() -> Iterator[tuple[str, Route, Sequence[Json]]]:
    """Each path with its route and the bodies that it takes. A game's rulings get a path each."""
    games = {name: registry.game(name) for name in registry.names()}
    for route in routing.routes(api=True):
        if "ruling" in route.parts:
            bodies = defaultdict(list)
            for name, game in games.items():
                for ruling, model in game.rulings.items():
                    bodies[ruling].append(
                        _schema(model, name, Timing if ruling in game.timed_rulings else Ruling)
                    )
            yield from (
                (route.path.replace("{ruling}", ruling), route, own) for ruling, own in bodies.items()
            )
        elif route.body is Move:
            yield route.path, route, [_schema(game.move, name, Finality) for name, game in games.items()]
        else:
            yield route.path, route, [_schema(route.body)] if route.body else []


class _AnswerSchema(GenerateJsonSchema):
    """Makes the schemas of answers: open to the fields of a later release, and with no defaults."""

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        return super().model_schema(schema) | {"additionalProperties": True}

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])


def _answers() -> tuple[dict[object, Json], Json]:
    """The reference to each answer's schema, and the schemas by their names."""
    models = [route.answer or Problem for route in routing.routes(api=True)]
    references, schemas = models_json_schema(
        [(model, "serialization") for model in dict.fromkeys(models)],
        ref_template="#/components/schemas/{model}",
        schema_generator=_AnswerSchema,
    )
    named: dict[object, Json] = {model: found for (model, _), found in references.items()}
    return named | {None: {"type": "object"}}, schemas["$defs"]


def _operation(path: str, route: Route, bodies: Sequence[Json], answer: Json, problem: Json) -> Json:
    summary, _, more = inspect.cleandoc(route.handler.__doc__ or "").partition("\n\n")
    if "ruling" in route.parts:
        more = " ".join(f"{body['title']}: {body.get('description', '')}" for body in bodies)
    parts = [name for name in route.parts if name != "ruling"]
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}} for name in parts
    ]
    success = {"content": {"application/json": {"schema": answer}}} if route.status != 204 else {}
    operation: Json = {
        "operationId": "-".join(
            [route.method.lower(), *path.replace("{", "").replace("}", "").split("/")[2:]]
        ),
        "summary": summary,
        "description": f"Who: {', '.join(route.who)}. {more}".strip(),
        "parameters": parameters + ([KEY] if route.method in ("POST", "PUT") else []),
        "security": [{"token": []}, {}] if "anyone" in route.who else [{"token": []}],
        "responses": {
            str(route.status): {"description": "Done.", **success},
            "default": {"description": "Refused.", "content": {PROBLEM: {"schema": problem}}},
        },
    }
    if bodies:
        schema = bodies[0] if len(bodies) == 1 else {"anyOf": bodies}
        required = all(body.get("required") for body in bodies)
        operation["requestBody"] = {"required": required, "content": {"application/json": {"schema": schema}}}
    return operation


@cache
def description() -> Json:
    paths: Json = defaultdict(dict)
    answers, schemas = _answers()
    for path, route, bodies in _operations():
        paths[path][route.method.lower()] = _operation(
            path, route, bodies, answers[route.answer], answers[Problem]
        )
    house_rules = {f"{name}-rules": _schema(registry.game(name).house_rules) for name in registry.names()}
    return {
        "openapi": "3.1.0",
        "info": {"title": "roundkeeper", "version": version("roundkeeper")},
        "paths": paths,
        "components": {
            "schemas": schemas | house_rules,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def describe(call: Call) -> Response:
    """Get this description."""
    return json_answer(description())


ROUTES = [Route("GET", "/api/openapi.json", describe)]
