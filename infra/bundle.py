"""Builds the Lambda bundle. Run it with the runtime's Python, whose bytecode it holds: `make build` does."""

import argparse
import compileall
import gzip
import json
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from py_compile import PycInvalidationMode
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
UV = ROOT / ".tools/uv/bin/uv"
RUNTIME = (3, 13)
PLATFORM = "x86_64-manylinux_2_34"
"""Amazon Linux 2023, on the architecture that template.yaml names."""
TASK_ROOT = "/var/task"
SERVICES = ("dynamodb", "s3", "sqs")
LEFT_OUT = (
    "roundkeeper/cli",
    "roundkeeper/operations",
    "roundkeeper/server",
    "bin",
    ".lock",
    # pymorphy3 requires setuptools, and never imports it.
    "setuptools*",
    "_distutils_hack",
    "distutils-precedence.pth",
    # Threads need only lxml's parser.
    "lxml/includes",
    "lxml/objectify*",
    "lxml/html/*diff*",
    # These name the folders of the machine that built them.
    "*.dist-info/RECORD",
    "*.dist-info/direct_url.json",
    "*.dist-info/uv_*.json",
)


def install(target: Path, games: Path) -> None:
    """Install the product (as a wheel, for its entry points), other games and locked dependencies."""
    with tempfile.TemporaryDirectory() as scratch:
        _uv("build", "--wheel", "--out-dir", scratch)
        (wheel,) = Path(scratch).glob("*.whl")
        # uv would take a game that lies in a folder from its cache, however its files have changed.
        fresh = ["--refresh"] if _names_any(games) else []
        locked = ["--constraint", "infra/locks/product.txt", "--python-platform", PLATFORM]
        _uv("pip", "install", "--target", target, *locked, *fresh, "--requirement", games, wheel)
    for entry_point in (ROOT / "functions").glob("*.py"):
        shutil.copy(entry_point, target)


def trim(target: Path) -> None:
    """Cut out what no function needs, such as most of the 400 services that botocore describes."""
    unused = [path for path in target.glob("botocore/data/*/") if path.name not in SERVICES]
    for path in chain(unused, *map(target.glob, LEFT_OUT)):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for file in target.glob("botocore/data/endpoints.json*"):
        _rewrite(file, _own_endpoints)
    for file in target.glob("botocore/data/*/*/service-2.json*"):
        _rewrite(file, _undocumented)


def _own_endpoints(node: dict[str, Any]) -> dict[str, Any]:
    if "partition" in node:
        node["services"] = {name: found for name, found in node["services"].items() if name in SERVICES}
    return node


def _undocumented(node: dict[str, Any]) -> dict[str, Any]:
    return node | {"documentation": ""} if isinstance(node.get("documentation"), str) else node


def _rewrite(file: Path, change: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
    """Changes each object of a JSON file. The file is replaced, since uv links it to its own cache."""
    content = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
    data = json.loads(content, object_hook=change)
    file.unlink()
    file.with_name(file.name.removesuffix(".gz")).write_text(json.dumps(data, separators=(",", ":")))


def compile_templates(target: Path) -> None:
    """Precompile the templates, if the bundle can run here. Otherwise each is compiled at its first use."""
    if (sys.platform, platform.machine()) == ("linux", "x86_64"):
        command = "from roundkeeper.reports.render import precompile; precompile()"
        if subprocess.run([sys.executable, "-S", "-B", "-c", command], cwd=target).returncode:
            sys.exit("A template cannot be compiled, for the reason above.")


def compile_all(target: Path) -> None:
    """Compile the bundle to bytecode, since Lambda's read-only disk would have it done at each cold start.

    A zip keeps no exact times, which is why the bytecode must not be checked against them.
    """
    if not compileall.compile_dir(
        target,
        ddir=TASK_ROOT,
        force=True,
        quiet=1,
        workers=0,
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
    ):
        sys.exit("The bundle holds a file that Python cannot compile.")


def _names_any(games: Path) -> bool:
    return any(line.partition("#")[0].strip() for line in games.read_text(encoding="utf-8-sig").splitlines())


def _uv(*arguments: str | Path) -> None:
    if subprocess.run([UV, *arguments, "--quiet", "--python", sys.executable], cwd=ROOT).returncode:
        sys.exit("uv failed, for the reason above.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=Path, help="a folder that is empty, or not there yet")
    target = parser.parse_args().target.resolve()
    if sys.version_info[:2] != RUNTIME:
        parser.error("this needs Python {}.{}: .tools/lambda/bin/python is one".format(*RUNTIME))
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        parser.error(f"{target} is not an empty folder")
    install(target, ROOT / "infra/games.txt")
    trim(target)
    compile_templates(target)
    compile_all(target)


if __name__ == "__main__":
    main()
