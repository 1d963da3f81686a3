"""Install the last commit in a new environment, as a reader would, and run the browser test there.

Usage: .venv/bin/python tools/try_installs.py {binder,conda,wheel,git} ...

It needs Linux, git and Chromium, and micromamba for binder and conda. Each takes some minutes.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BROWSER_TESTS = ["tests/browser/test_playground.py", "tests/svmteach/site/test_first_start.py"]


def run(*command: str | Path, cwd: Path, capture: bool = False, **variables: str) -> str:
    print(f"\n$ {shlex.join(map(str, command))}", flush=True)
    output = subprocess.PIPE if capture else None
    environment = os.environ | variables
    return subprocess.run(
        command, cwd=cwd, env=environment, stdout=output, text=True, check=True
    ).stdout


def with_pip(folder: Path, requirement: str | Path) -> Path:
    """A new virtual environment that holds one requirement."""
    run(sys.executable, "-m", "venv", folder, cwd=folder.parent)
    run(folder / "bin/pip", "install", "--quiet", requirement, cwd=folder.parent)
    return folder


def micromamba(*arguments: str | Path, clone: Path) -> None:
    root = str(clone.parent / "mamba")
    run("micromamba", *arguments, "--yes", "--quiet", cwd=clone, MAMBA_ROOT_PREFIX=root)


def find(pattern: str, dockerfile: str) -> str:
    if found := re.search(pattern, dockerfile):
        return found[1]
    sys.exit(f"The Dockerfile above has no step like {pattern}, so it cannot be replayed.")


def binder(clone: Path, prefix: Path) -> None:
    """Print Binder's build, then replay the steps of it that install anything of ours."""
    builder = with_pip(clone.parent / "repo2docker", "jupyter-repo2docker")
    options = ["--no-build", "--user-id", "1000", "--user-name", "jovyan"]
    dockerfile = run(builder / "bin/jupyter-repo2docker", *options, ".", cwd=clone, capture=True)
    print(dockerfile)

    # Binder starts from an environment with a JupyterLab of its own, which ours must replace. This
    # is its recipe, less an add-on. Not every mirror has that, or the builds that Binder froze.
    minor = find(r"environment-2epy-2d3-2e(\d+)", dockerfile)
    recipe = next(builder.rglob(f"environment.py-3.{minor}.yml"))
    base = clone.with_name("base.yml")
    base.write_text(re.sub(r".*jupyter-offlinenotebook.*", "", recipe.read_text()))
    micromamba("create", "--prefix", prefix, "--file", base, clone=clone)
    (prefix / "conda-meta/history").write_text("\n")

    file = find(r'env update -p \S+ --file "(.+?)"', dockerfile)
    micromamba("env", "update", "--prefix", prefix, "--file", file, clone=clone)
    path = os.pathsep.join([str(prefix / "bin"), *os.get_exec_path()])
    run(find(r"RUN (\S+postBuild)", dockerfile), cwd=clone, PATH=path, NB_PYTHON_PREFIX=str(prefix))


def conda(clone: Path, prefix: Path) -> None:
    micromamba("env", "create", "--prefix", prefix, "--file", "environment.yml", clone=clone)


def wheel(clone: Path, prefix: Path) -> None:
    run(sys.executable, "-m", "build", "--outdir", prefix.parent, cwd=clone)
    with_pip(prefix, next(prefix.parent.glob("*.whl")))


def git(clone: Path, prefix: Path) -> None:
    with_pip(prefix, f"git+{clone.as_uri()}")


WAYS = {way.__name__: way for way in (binder, conda, wheel, git)}


def attempt(name: str, scratch: Path) -> None:
    clone, prefix = scratch / "clone", scratch / "environment"
    run("git", "clone", "--quiet", ROOT, clone, cwd=scratch)
    WAYS[name](clone, prefix)
    python = prefix / "bin/python"
    run(python, "-m", "pip", "check", cwd=scratch)
    run(python, "-c", "import svmcore, sys; print(svmcore.__file__, sys.version)", cwd=scratch)
    run(prefix / "bin/svmcore", "--version", cwd=scratch)
    pytest = (sys.executable, "-m", "pytest", *BROWSER_TESTS)
    run(*pytest, cwd=ROOT, SVMCORE_TEST_PYTHON=str(python), SVMCORE_REQUIRE_BROWSER="1")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("ways", nargs="+", choices=WAYS)
    for name in parser.parse_args().ways:
        with tempfile.TemporaryDirectory() as scratch:
            attempt(name, Path(scratch))
        print(f"\n{name}: installed, and the figures are live.", flush=True)
