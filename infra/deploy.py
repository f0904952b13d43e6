"""Deploys what `make build` built, and prints the address and where the operator's token is."""

import argparse
import hashlib
import os
import re
import secrets
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

import boto3
from botocore.exceptions import BotoCoreError, ClientError

from infra.template import read
from roundkeeper.settings import SITE_NAME_LENGTH
from roundkeeper.text import one_line

ROOT = Path(__file__).resolve().parents[1]
SAM = ROOT / ".tools/sam/bin/sam"
BUILT = ROOT / ".aws-sam/build/template.yaml"
TOKENS = ROOT / ".deploy"
TOKEN_VARIABLE = "ROUNDKEEPER_OPERATOR_TOKEN"
TOKEN_PARAMETER = "OperatorTokenSha256"
TOKEN_LENGTH = 20
STACK_NAME = r"[a-z][a-z0-9-]{0,22}[a-z0-9]"
"""CloudFormation cuts a longer one short in the names of resources, which infra/deployer.yaml relies on."""


class Stop(Exception):
    """Ends the deployment with a message, which is all that the operator needs to see."""


def parameters(given: list[str]) -> dict[str, str]:
    """Read NAME=VALUE pairs, checked against the template: SAM drops a misspelt one without a word."""
    declared = {name: rule for name, rule in read()["Parameters"].items() if name != TOKEN_PARAMETER}
    names = {name.lower(): name for name in declared}
    found = {}
    for pair in given:
        typed, equals, value = (part.strip() for part in pair.partition("="))
        if not equals or typed.lower() not in names:
            raise Stop(f"'{pair}' is not NAME=VALUE with one of these names: {', '.join(declared)}.")
        name = names[typed.lower()]
        rule = declared[name]
        pattern = rule.get("AllowedPattern", "[0-9]+" if rule["Type"] == "Number" else r"\S*")
        if not re.fullmatch(pattern, value):
            raise Stop(f"{name} cannot be '{value}'. {rule['Description']}")
        found[name] = _site_name(value) if name == "SiteName" else value
    return found


def _site_name(typed: str) -> str:
    """The site's name, percent-encoded: CloudFormation gives non-ASCII letters back as question marks."""
    if len(name := one_line(typed)) > SITE_NAME_LENGTH:
        raise Stop(f"SiteName may have at most {SITE_NAME_LENGTH} characters.")
    return quote(name)


def describe(cloudformation: Any, stack: str) -> dict[str, Any] | None:
    """CloudFormation's description of the stack, or None if it was never deployed."""
    try:
        found: dict[str, Any] = cloudformation.describe_stacks(StackName=stack)["Stacks"][0]
    except ClientError as error:
        if "does not exist" not in str(error):
            raise
        return None
    if found["StackStatus"] == "ROLLBACK_COMPLETE":
        raise Stop(
            f"The first deployment of {stack} failed, and CloudFormation cannot go on from there. Run"
            f" `.tools/sam/bin/sam delete --stack-name {stack} --region {cloudformation.meta.region_name}`"
            " and deploy again."
        )
    return None if found["StackStatus"] == "REVIEW_IN_PROGRESS" else found


def choose_token(file: Path, wanted: bool) -> tuple[str | None, str]:
    """The token to set, if any, and what to say of it. A new one is on disk before AWS learns its hash."""
    if token := os.environ.get(TOKEN_VARIABLE, "").strip():
        if len(token) < TOKEN_LENGTH or not re.fullmatch(r"[!-~]+", token):
            raise Stop(f"{TOKEN_VARIABLE} must be {TOKEN_LENGTH} or more ASCII characters, without spaces.")
        return token, f"is the one in {TOKEN_VARIABLE}"
    if not wanted:
        return None, f"has not changed (see {file})" if file.exists() else "has not changed"
    if os.environ.get("CI"):
        raise Stop(f"A token made in a pipeline would be lost with the job. Set {TOKEN_VARIABLE}.")
    token = secrets.token_urlsafe(32)
    file.parent.mkdir(mode=0o700, exist_ok=True)
    # The last one stays valid if this deployment fails, or is another account's.
    if file.exists():
        file.rename(file.with_name(f"{file.name}.{file.stat().st_mtime_ns}"))
    file.touch(mode=0o600)
    file.write_text(f"{token}\n")
    return token, f"is in {file}; AWS has only its hash"


def deploy(options: argparse.Namespace) -> None:
    if not re.fullmatch(STACK_NAME, options.stack):
        raise Stop("A stack's name is 2 to 24 lower-case letters, digits and inner hyphens, a letter first.")
    overrides = parameters(options.parameters)
    session = boto3.Session(region_name=options.region or os.environ.get("AWS_REGION"))
    if not (region := session.region_name):
        raise Stop('No AWS region is set. Name one: make deploy ARGS="--region eu-central-1"')
    cloudformation = session.client("cloudformation")
    is_new = describe(cloudformation, options.stack) is None
    token, about_token = choose_token(TOKENS / f"{options.stack}.{region}.token", is_new or options.new_token)
    if token:
        overrides[TOKEN_PARAMETER] = hashlib.sha256(token.encode()).hexdigest()

    command = [str(SAM), "deploy", "--template-file", str(BUILT), "--stack-name", options.stack]
    command += ["--region", region, "--capabilities", "CAPABILITY_IAM", "--s3-prefix", options.stack]
    command += ["--no-confirm-changeset", "--no-fail-on-empty-changeset"]
    command += ["--s3-bucket", options.bucket] if options.bucket else ["--resolve-s3"]
    command += ["--role-arn", options.role] if options.role else []
    if overrides:
        command += ["--parameter-overrides", *(f'{name}="{value}"' for name, value in overrides.items())]
    if subprocess.run(command, env={**os.environ, "SAM_CLI_TELEMETRY": "0"}).returncode:
        raise Stop('The deployment failed, for the reason above. See "If it fails" in docs/deploy.md.')
    announce(describe(cloudformation, options.stack) or {}, about_token)


def announce(stack: dict[str, Any], about_token: str) -> None:
    outputs = {output["OutputKey"]: output["OutputValue"] for output in stack["Outputs"]}
    url, domain = outputs["SiteUrl"], outputs["DistributionDomain"]
    print(f"\nroundkeeper is at {url}")
    if url != f"https://{domain}":
        print(f"The DNS record of that name must point to {domain}")
    print(f"The operator's token {about_token}.")
    print(f"Check the stack with: .venv/bin/roundkeeper doctor {url}")
    if for_the_pipeline := os.environ.get("GITHUB_OUTPUT"):
        with Path(for_the_pipeline).open("a") as file:
            print(f"url={url}", file=file)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parameters", nargs="*", metavar="NAME=VALUE", help="one left out keeps its value")
    parser.add_argument("--stack", default="roundkeeper", help="default: roundkeeper")
    parser.add_argument("--region", help="default: that of your AWS profile")
    parser.add_argument("--new-token", action="store_true", help="replace the operator's token")
    parser.add_argument("--role", help="the role under which CloudFormation acts")
    parser.add_argument("--bucket", help="where the bundle is uploaded; default: SAM's own bucket")
    try:
        deploy(parser.parse_intermixed_args(arguments))
    except Stop as stop:
        sys.exit(str(stop))
    except (BotoCoreError, ClientError) as error:
        sys.exit(f"AWS cannot be used with the credentials of this shell: {error}")


if __name__ == "__main__":
    main()
