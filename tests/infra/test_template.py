"""What a first deployment needs of the templates, beyond what the linter checks."""

import re

from infra import bundle, deploy
from infra.template import read
from roundkeeper import changes
from roundkeeper.store.leases import LEASE_SECONDS
from tests.aws.template import ACCOUNT, REGION, Template
from tests.infra.iam import grants, missing, role_grants, transformed
from tests.infra.tools import ROOT

DEPLOYER = read(ROOT / "infra/deployer.yaml")
OWN_DOMAIN = {
    "DomainName": "games.example.org",
    "CertificateArn": f"arn:aws:acm:us-east-1:{ACCOUNT}:certificate/1",
}


def deployed(stack="roundkeeper", **parameters):
    return Template(stack, parameters, transformed())


def of_type(kind):
    return [resource for resource in transformed()["Resources"].values() if resource["Type"] == kind]


def functions():
    found = deployed().resources("AWS::Lambda::Function").values()
    return {function["Handler"].partition(".")[0]: function for function in found}


def test_the_data_outlives_the_stack():
    (table,), (bucket,) = of_type("AWS::DynamoDB::Table"), of_type("AWS::S3::Bucket")
    for resource in (table, bucket):
        assert resource["DeletionPolicy"].startswith("Retain") and resource["UpdateReplacePolicy"] == "Retain"
    assert table["Properties"]["PointInTimeRecoverySpecification"]["PointInTimeRecoveryEnabled"]
    assert list(bucket["Properties"]["PublicAccessBlockConfiguration"].values()) == [True] * 4


def names(template):
    """The names that the template gives, and CloudFormation does not make up."""
    for resource in template.document["Resources"].values():
        properties = template.resolve(resource.get("Properties", {}))
        own = rf"Name|{resource['Type'].rpartition(':')[2]}Name"
        for part in (properties, *(value for key, value in properties.items() if key.endswith("Config"))):
            if resource["Type"] != "AWS::ApiGatewayV2::Stage":
                yield from (value for key, value in part.items() if re.fullmatch(own, key))


def test_two_stacks_share_no_name_and_the_longest_name_fits():
    longest = "a" * 24
    assert re.fullmatch(deploy.STACK_NAME, longest) and not re.fullmatch(deploy.STACK_NAME, longest + "a")
    assert DEPLOYER["Parameters"]["TargetStack"]["AllowedPattern"] == deploy.STACK_NAME
    given = list(names(deployed(longest)))
    assert given and not set(given) & set(names(deployed("other")))
    assert max(len(name.replace(REGION, "ap-southeast-1")) for name in given) <= 64


def test_the_workers_leave_the_api_half_of_a_new_accounts_quota():
    mappings = deployed().resources("AWS::Lambda::EventSourceMapping").values()
    clock = 1
    assert clock + sum(int(mapping["ScalingConfig"]["MaximumConcurrency"]) for mapping in mappings) <= 5
    assert not any("ReservedConcurrentExecutions" in function for function in functions().values())


def test_timeouts_nest():
    template, timeout = deployed(), {name: one["Timeout"] for name, one in functions().items()}
    assert changes.TRYING_SECONDS < timeout["api"] < 30
    assert timeout["courier"] < LEASE_SECONDS
    queues = template.resources("AWS::SQS::Queue")
    for worker in ("referee", "courier"):
        assert queues[template.name(f"{worker}Queue")]["VisibilityTimeout"] >= 6 * timeout[worker]


def test_the_bundle_is_built_for_the_templates_runtime():
    for function in functions().values():
        assert function["Runtime"] == "python{}.{}".format(*bundle.RUNTIME)
        assert function["Architectures"] == [bundle.PLATFORM.partition("-")[0]]


def test_the_functions_share_one_recipe():
    resources = read()["Resources"].values()
    recipes = [one["Metadata"] for one in resources if one["Type"] == "AWS::Serverless::Function"]
    assert recipes == [recipes[0]] * 4


def test_each_function_has_its_own_role_and_a_log_that_expires():
    groups = deployed().resources("AWS::Logs::LogGroup")
    assert len({function["Role"] for function in functions().values()}) == 4
    for function in functions().values():
        assert groups.pop(function["LoggingConfig"]["LogGroup"])["RetentionInDays"] == "30"


def test_a_domain_of_ones_own_reaches_the_distribution_and_the_links():
    template = deployed(**OWN_DOMAIN)
    (distribution,) = template.resources("AWS::CloudFront::Distribution").values()
    assert distribution["DistributionConfig"]["Aliases"] == ["games.example.org"]
    environments = [
        one["Environment"]["Variables"] for one in template.resources("AWS::Lambda::Function").values()
    ]
    urls = {environment["SITE_URL"] for environment in environments if "SITE_URL" in environment}
    assert urls == {template.outputs()["SiteUrl"]} == {"https://games.example.org"}


def test_each_alarm_notifies_and_has_its_section_in_the_runbook():
    runbook = (ROOT / "docs/runbook.md").read_text(encoding="utf-8")
    alarms = deployed().resources("AWS::CloudWatch::Alarm").values()
    assert len(alarms) == 6
    for alarm in alarms:
        assert alarm["AlarmActions"] == [deployed().name("Alarms")]
        section = re.search(r'See "(\w+)"', alarm["AlarmDescription"])[1]
        assert f"\n### {section}\n" in runbook


def test_the_deployers_boundary_takes_nothing_from_the_stacks_roles():
    deployer = Template("deployer", {"Repository": "a/b"}, DEPLOYER)
    (boundary,) = deployer.resources("AWS::IAM::ManagedPolicy").values()
    roles = deployed(PermissionsBoundaryArn="the-boundary").resources("AWS::IAM::Role").values()
    assert len(roles) == 5
    for role in roles:
        assert role["PermissionsBoundary"] == "the-boundary"
        assert not missing(role_grants(role), grants(boundary["PolicyDocument"]))


def test_the_deployer_has_rights_in_every_service_of_the_stack():
    deployer = Template("deployer", {"Repository": "a/b"}, DEPLOYER)
    granted = role_grants(deployer.resources("AWS::IAM::Role")[deployer.name("StackRole")])
    used = {resource["Type"].split("::")[1].lower() for resource in transformed()["Resources"].values()}
    assert {service.removesuffix("v2") for service in used} <= {action.split(":")[0] for action, _ in granted}


def test_cloudfront_repeats_no_error_of_the_api(stack):
    (distribution,) = stack.template.resources("AWS::CloudFront::Distribution").values()
    errors = distribution["DistributionConfig"]["CustomErrorResponses"]
    assert {one["ErrorCode"] for one in errors if one["ErrorCachingMinTTL"] == 0} >= {404, 500, 502, 503, 504}
