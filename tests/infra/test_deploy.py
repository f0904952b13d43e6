"""infra/deploy.py, with stand-ins for CloudFormation and for the SAM CLI."""

import hashlib
import json
import sys
from types import SimpleNamespace

import pytest
from botocore.exceptions import ClientError, NoCredentialsError

from infra import deploy

URL = "https://d1.cloudfront.example"
TOKEN = "a-token-of-the-operators-own"


class Account:
    meta = SimpleNamespace(region_name="eu-central-1")

    def __init__(self, folder):
        self.status = None
        self.error = None
        self.tokens = folder / "tokens"
        self.sam = folder / "sam"
        self._said = folder / "arguments.json"
        self.let_sam_exit(0)

    def let_sam_exit(self, code):
        record = f"json.dump(sys.argv[1:], open({str(self._said)!r}, 'w'))"
        self.sam.write_text(f"#!{sys.executable}\nimport json, sys\n{record}\nsys.exit({code})\n")
        self.sam.chmod(0o700)

    @property
    def arguments(self):
        return json.loads(self._said.read_text()) if self._said.exists() else None

    def describe_stacks(self, StackName):
        if self.error:
            raise self.error
        if not self.status and not self.arguments:
            missing = {"Code": "ValidationError", "Message": f"Stack with id {StackName} does not exist"}
            raise ClientError({"Error": missing}, "DescribeStacks")
        outputs = {"SiteUrl": URL, "DistributionDomain": URL.removeprefix("https://")}
        listed = [{"OutputKey": key, "OutputValue": value} for key, value in outputs.items()]
        return {"Stacks": [{"StackStatus": self.status or "CREATE_COMPLETE", "Outputs": listed}]}

    def session(self, region_name):
        return SimpleNamespace(region_name=region_name, client=lambda service: self)


@pytest.fixture
def account(tmp_path, monkeypatch):
    account = Account(tmp_path)
    monkeypatch.setattr(deploy.boto3, "Session", account.session)
    monkeypatch.setattr(deploy, "SAM", account.sam)
    monkeypatch.setattr(deploy, "TOKENS", account.tokens)
    for name in ("CI", "GITHUB_OUTPUT", deploy.TOKEN_VARIABLE):
        monkeypatch.delenv(name, raising=False)
    return account


def run(*arguments):
    deploy.main(["--region", "eu-central-1", *arguments])


def override(token):
    return f'OperatorTokenSha256="{hashlib.sha256(token.encode()).hexdigest()}"'


def test_the_first_deployment_makes_a_token_and_says_where_it_is(account, capsys):
    run(" alarmemail = me@example.org ")
    (file,) = account.tokens.iterdir()
    token, said = file.read_text().strip(), capsys.readouterr().out
    assert account.arguments[-2:] == ['AlarmEmail="me@example.org"', override(token)]
    assert file.stat().st_mode & 0o077 == 0
    assert URL in said and str(file) in said
    assert token not in said + " ".join(account.arguments)


def test_an_upgrade_keeps_the_token(account):
    account.status = "UPDATE_COMPLETE"
    run()
    assert "--parameter-overrides" not in account.arguments
    assert not account.tokens.exists()


def test_a_failed_change_of_token_loses_neither_token(account):
    run()
    (file,) = account.tokens.iterdir()
    first = file.read_text()
    account.let_sam_exit(1)
    with pytest.raises(SystemExit, match="failed"):
        run("--new-token")
    assert {kept.read_text() for kept in account.tokens.iterdir()} == {first, file.read_text()}
    assert account.arguments[-1] == override(file.read_text().strip()) != override(first.strip())


def test_a_pipeline_brings_its_token_role_and_bucket(account, monkeypatch, tmp_path):
    monkeypatch.setenv("CI", "true")
    with pytest.raises(SystemExit, match=deploy.TOKEN_VARIABLE):
        run()
    monkeypatch.setenv(deploy.TOKEN_VARIABLE, f"{TOKEN}\r\n")
    monkeypatch.setenv("GITHUB_OUTPUT", str(tmp_path / "output"))
    run("--role", "the-role", "--bucket", "the-bucket")
    assert "--s3-bucket the-bucket --role-arn the-role" in " ".join(account.arguments)
    assert account.arguments[-1] == override(TOKEN)
    assert (tmp_path / "output").read_text() == f"url={URL}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["AlarmMail=me@example.org"], "one of these names: AlarmEmail"),
        (["AlarmEmail=me"], "AlarmEmail cannot be 'me'"),
        (["PracticeMatches=many"], "PracticeMatches cannot be"),
        (["CertificateArn=arn:aws:acm:eu-west-1:123456789012:certificate/x"], "only from us-east-1"),
        (["--stack", "My_Stack"], "lower-case"),
        (["--region", ""], "No AWS region"),
    ],
)
def test_a_mistake_is_named_before_anything_is_deployed(account, arguments, cause):
    with pytest.raises(SystemExit, match=cause):
        run(*arguments)
    assert account.arguments is None and not account.tokens.exists()


def test_missing_credentials_and_a_dead_stack_are_explained(account):
    account.status = "ROLLBACK_COMPLETE"
    with pytest.raises(SystemExit, match="sam delete --stack-name roundkeeper --region eu-central-1"):
        run()
    account.error = NoCredentialsError()
    with pytest.raises(SystemExit, match="credentials"):
        run()


def test_the_sites_name_goes_to_aws_in_ascii(account):
    run('SiteName= Лига  "100%" ')
    assert 'SiteName="%D0%9B%D0%B8%D0%B3%D0%B0%20%22100%25%22"' in account.arguments
    with pytest.raises(SystemExit, match="at most 60"):
        run("SiteName=" + "я" * 61)
