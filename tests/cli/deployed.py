"""An imitated stack that the operator's commands take for a deployed one, named NAME."""

from types import SimpleNamespace

from botocore.exceptions import ClientError

from roundkeeper.operations import target

NAME = "games"


def deploy(stack, monkeypatch):
    """CloudFormation is a stand-in; all other clients are moto's."""
    variables = {name: value for one in stack.functions.values() for name, value in one.environment.items()}
    queues = [name for name in stack.template.resources("AWS::SQS::Queue") if "dead" in name.lower()]
    letters = [variables["REFEREE_QUEUE_URL"].rpartition("/")[0] + f"/{name}" for name in queues]
    values = [stack.url if name == "SITE_URL" else variables[name] for name in target.VARIABLES.values()]
    outputs = dict(zip((*target.VARIABLES, *target.DEAD_LETTERS), (*values, *letters), strict=True))

    def describe_stacks(StackName):
        if StackName != NAME:
            error = {"Code": "ValidationError", "Message": f"Stack with id {StackName} does not exist"}
            raise ClientError({"Error": error}, "DescribeStacks")
        listed = [{"OutputKey": key, "OutputValue": value} for key, value in outputs.items()]
        practice = {"ParameterKey": "PracticeMatches", "ParameterValue": variables["PRACTICE_MATCHES"]}
        name = {"ParameterKey": "SiteName", "ParameterValue": variables["SITE_NAME"]}
        return {"Stacks": [{"Outputs": listed, "Parameters": [practice, name]}]}

    def client(service, **_):
        if service == "cloudformation":
            return SimpleNamespace(describe_stacks=describe_stacks, meta=SimpleNamespace(region_name="moto"))
        return getattr(stack.cloud.clients, service)

    monkeypatch.setattr(target, "session", lambda region: SimpleNamespace(client=client))
    return outputs
