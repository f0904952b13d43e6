"""template.yaml, with its parameters and references worked out as CloudFormation would."""

import re
from collections.abc import Mapping
from typing import Any

from infra.template import read
from roundkeeper.models import Json

ACCOUNT = "123456789012"
REGION = "us-east-1"
_ARNS = {
    "AWS::DynamoDB::Table": f"arn:aws:dynamodb:{REGION}:{ACCOUNT}:table/{{}}",
    "AWS::Lambda::Function": f"arn:aws:lambda:{REGION}:{ACCOUNT}:function:{{}}",
    "AWS::Logs::LogGroup": f"arn:aws:logs:{REGION}:{ACCOUNT}:log-group:{{}}:*",
    "AWS::S3::Bucket": "arn:aws:s3:::{}",
    "AWS::SQS::Queue": f"arn:aws:sqs:{REGION}:{ACCOUNT}:{{}}",
}
_NO_VALUE = object()


class Template:
    """A template as deployed under the name `stack`."""

    def __init__(self, stack: str, parameters: Mapping[str, Any], document: Json | None = None) -> None:
        self.document = document or read()
        self.stack = stack
        declared = self.document["Parameters"]
        if unknown := parameters.keys() - declared.keys():
            raise KeyError(f"the template has no parameter {min(unknown)}")
        given = {name: parameter.get("Default") for name, parameter in declared.items()} | dict(parameters)
        self._values = {
            **{name: str(value) for name, value in given.items()},
            "AWS::AccountId": ACCOUNT,
            "AWS::NoValue": _NO_VALUE,
            "AWS::Partition": "aws",
            "AWS::Region": REGION,
            "AWS::StackName": stack,
            "AWS::URLSuffix": "amazonaws.com",
        }

    def resources(self, kind: str) -> dict[str, Json]:
        """The properties of each resource of a type, by its physical name."""
        return {
            self.name(logical): self.resolve(resource.get("Properties", {}))
            for logical, resource in self.document["Resources"].items()
            if resource["Type"] == kind
        }

    def outputs(self) -> dict[str, str]:
        return {name: self.resolve(output["Value"]) for name, output in self.document["Outputs"].items()}

    def name(self, logical: str) -> str:
        return f"{self.stack}-{logical.lower()}"

    def resolve(self, node: Any) -> Any:
        match node:
            case {"Ref": name}:
                return self._reference(name)
            case {"Fn::GetAtt": path}:
                return self._reference(path if isinstance(path, str) else ".".join(path))
            case {"Fn::Sub": str(text)}:
                return re.sub(r"\$\{(.+?)\}", lambda found: str(self._reference(found[1])), text)
            case {"Fn::If": [condition, then, otherwise]}:
                holds = self.resolve(self.document["Conditions"][condition])
                return self.resolve(then if holds else otherwise)
            case {"Fn::Equals": [left, right]}:
                return self.resolve(left) == self.resolve(right)
            case {"Fn::Or": conditions}:
                return any(self.resolve(conditions))
            case {"Fn::Not": [condition]}:
                return not self.resolve(condition)
            case dict() if any(key.startswith("Fn::") for key in node):
                raise NotImplementedError(f"the imitation cannot work out {node}")
            case dict():
                resolved = {key: self.resolve(value) for key, value in node.items()}
                return {key: value for key, value in resolved.items() if value is not _NO_VALUE}
            case list():
                return [self.resolve(value) for value in node]
        return node

    def _reference(self, path: str) -> Any:
        if path in self._values:
            return self._values[path]
        logical, _, attribute = path.partition(".")
        kind, name = self.document["Resources"][logical]["Type"], self.name(logical)
        if attribute == "Arn" and kind in _ARNS:
            return _ARNS[kind].format(name)
        if kind == "AWS::SQS::Queue" and not attribute:
            return f"https://sqs.{REGION}.amazonaws.com/{ACCOUNT}/{name}"
        return name
