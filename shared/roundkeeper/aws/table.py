"""The table on DynamoDB."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TypedDict

from roundkeeper.aws.clients import Clients, own_errors
from roundkeeper.store.conditions import Condition, Has, Is, Joined, Lacks, Value, as_stored
from roundkeeper.store.packing import SHARDS, whole_record
from roundkeeper.store.ports import Changes, Item, StoreError, Table

if TYPE_CHECKING:
    from mypy_boto3_dynamodb.type_defs import AttributeValueTypeDef, QueryOutputTypeDef, ScanOutputTypeDef

DUE_INDEX = "due"


class _Placeholders(TypedDict, total=False):
    ExpressionAttributeNames: dict[str, str]
    ExpressionAttributeValues: dict[str, "AttributeValueTypeDef"]


class _Guarded(_Placeholders, total=False):
    ConditionExpression: str


class _Expressions:
    """The expressions of one request. Names go by placeholders too, since DynamoDB reserves many words."""

    def __init__(self) -> None:
        self.placeholders: _Placeholders = {}

    def name(self, name: str) -> str:
        self.placeholders.setdefault("ExpressionAttributeNames", {})[f"#{name}"] = name
        return f"#{name}"

    def value(self, value: Value) -> str:
        values = self.placeholders.setdefault("ExpressionAttributeValues", {})
        placeholder = f":v{len(values)}"
        values[placeholder] = _typed(value)
        return placeholder

    def condition(self, condition: Condition) -> str:
        match condition:
            case Has(name):
                return f"attribute_exists({self.name(name)})"
            case Lacks(name):
                return f"attribute_not_exists({self.name(name)})"
            case Is(name, sign, value):
                return f"{self.name(name)} {sign} {self.value(value)}"
            case Joined(left, word, right):
                return f"{self._operand(left)} {word} {self._operand(right)}"
        raise NotImplementedError(condition)

    def _operand(self, condition: Condition) -> str:
        """A condition as an operand, in parentheses only if needed: DynamoDB refuses redundant ones."""
        text = self.condition(condition)
        return f"({text})" if isinstance(condition, Joined) and condition.word == "OR" else text

    def update(self, changes: Changes) -> str:
        clauses = {
            "SET": [f"{self.name(name)} = {self.value(v)}" for name, v in changes.items() if v is not None],
            "REMOVE": [self.name(name) for name, value in changes.items() if value is None],
        }
        return " ".join(f"{verb} {', '.join(parts)}" for verb, parts in clauses.items() if parts)

    def guarded(self, when: Condition | None) -> _Guarded:
        """A write's condition, with all placeholders so far. Call it after the other expressions are made."""
        guard: _Guarded = {"ConditionExpression": self.condition(when)} if when else {}
        return {**guard, **self.placeholders}


def _typed(value: Value) -> "AttributeValueTypeDef":
    if isinstance(value, str):
        return {"S": value}
    return {"B": value} if isinstance(value, bytes) else {"N": str(as_stored(value))}


def _plain(item: Mapping[str, Mapping[str, Any]]) -> Item:
    return {
        name: json.loads(value) if kind == "N" else value
        for name, typed in item.items()
        for kind, value in typed.items()
    }


def _key(pk: str, sk: str) -> dict[str, "AttributeValueTypeDef"]:
    return {"pk": {"S": pk}, "sk": {"S": sk}}


def _written(write: Callable[[], object]) -> bool:
    try:
        with own_errors():
            write()
    except StoreError as error:
        if error.cause != "ConditionalCheckFailedException":
            raise
        return False
    return True


def _pages(read: Callable[..., "QueryOutputTypeDef | ScanOutputTypeDef"]) -> Iterator[Item]:
    further: Item = {}
    while True:
        with own_errors():
            answer = read(**further)
        yield from map(_plain, answer["Items"])
        if "LastEvaluatedKey" not in answer:
            return
        further = {"ExclusiveStartKey": answer["LastEvaluatedKey"]}


class DynamoTable(Table):
    def __init__(self, clients: Clients, name: str) -> None:
        self._clients = clients
        self._name = name

    def get(self, pk: str, sk: str) -> Item | None:
        with own_errors():
            answer = self._clients.dynamodb.get_item(
                TableName=self._name, Key=_key(pk, sk), ConsistentRead=True
            )
        return _plain(answer["Item"]) if "Item" in answer else None

    def put(self, item: Changes, when: Condition | None = None, *, durable: bool = True) -> bool:
        typed = {name: _typed(value) for name, value in whole_record(item).items()}
        guard = _Expressions().guarded(when)
        return _written(lambda: self._clients.dynamodb.put_item(TableName=self._name, Item=typed, **guard))

    def update(self, pk: str, sk: str, changes: Changes, when: Condition | None = None) -> bool:
        expressions = _Expressions()
        update, guard = expressions.update(changes), expressions.guarded(when)
        return _written(
            lambda: self._clients.dynamodb.update_item(
                TableName=self._name, Key=_key(pk, sk), UpdateExpression=update, **guard
            )
        )

    def delete(self, pk: str, sk: str) -> None:
        with own_errors():
            self._clients.dynamodb.delete_item(TableName=self._name, Key=_key(pk, sk))

    def query(
        self,
        pk: str,
        prefix: str = "",
        *,
        start: str = "",
        newest_first: bool = False,
        page: int | None = None,
    ) -> Iterator[Item]:
        words = _Expressions()
        keys = words.condition(Is("pk", "=", pk))
        if prefix or start:
            low, high = words.value(prefix + start), words.value(prefix + "~")
            keys += f" AND {words.name('sk')} BETWEEN {low} AND {high}"
        read = partial(
            self._clients.dynamodb.query,
            TableName=self._name,
            KeyConditionExpression=keys,
            ConsistentRead=True,
            ScanIndexForward=not newest_first,
            **words.placeholders,
        )
        return _pages(partial(read, Limit=page) if page else read)

    def due(self, until: float) -> Iterator[Item]:
        for shard in range(SHARDS):
            words = _Expressions()
            keys = words.condition(Is("shard", "=", shard) & Is("due", "<=", until))
            query = partial(self._clients.dynamodb.query, TableName=self._name, IndexName=DUE_INDEX)
            yield from _pages(partial(query, KeyConditionExpression=keys, **words.placeholders))

    def scan(self) -> Iterator[Item]:
        return _pages(partial(self._clients.dynamodb.scan, TableName=self._name, ConsistentRead=True))
