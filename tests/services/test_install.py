"""Installing as a user does: into a clean virtual environment, far from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import urljoin

import pytest
import requests

from tests import requirements
from tests.services.site import Site, free_port, wait_for
from tokenflip_site.data_folder import is_served

ROOT = Path(__file__).parents[2]
PAGES = [
    *("/", "/archive/", "/practice/", "/leaderboards/", "/leagues/", "/lab/", "/learn/"),
    *("/accounts/signup/", "/accounts/login/", "/admin/", "/api/docs/"),
]
ASSET = re.compile(r"""(?:href|src)="(/static/[^"]+)"|(?:from|import) ?["'](\.[^"']+\.js)["']""")
# The constraints reach the isolated environment that pip builds in, too.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))
} | {"PIP_CONSTRAINT": (ROOT / "constraints.txt").as_uri()}


def run(*command, cwd):
    done = subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a fresh git repository, so that uncommitted changes are tested too."""
    git = requirements.program("git")
    folder = tmp_path_factory.mktemp("repository")
    ignored = [line.strip("/") for line in (ROOT / ".gitignore").read_text().split()]
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".git", *ignored), dirs_exist_ok=True
    )
    settings = ("user.name=Test", "user.email=test@example.org", "commit.gpgsign=false")
    for step in (["init"], ["add", "--all"], ["commit", "--no-verify", "--message", "Everything"]):
        run(git, *(word for setting in settings for word in ("-c", setting)), *step, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """Built from the source archive, as a release is, so that both are checked."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, cwd=repository)
    (built,) = folder.glob("*.whl")
    return built


def test_the_wheel_holds_the_whole_product_and_nothing_else(repository, wheel):
    homes = {"templates": "tokenflip_site/templates"}
    expected = {
        f"{homes.get(top, top)}/{path.relative_to(repository / top).as_posix()}"
        for top in ("tokenflip_site", "puzzles", "solver", "templates")
        for path in (repository / top).rglob("*")
        if path.is_file()
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """Clean at first. The second install finds the dependencies there, and no Token Flip."""
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder, cwd=folder)
    yield folder
    shutil.rmtree(folder)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_solves_and_serves_the_styled_site(source, request, repository, venv, tmp_path):
    wanted = request.getfixturevalue("wheel") if source == "wheel" else f"git+{repository.as_uri()}"
    programs = venv / "bin"
    run(programs / "pip", "uninstall", "--yes", "tokenflip", cwd=tmp_path)
    run(programs / "pip", "install", "--no-compile", wanted, cwd=tmp_path)
    run(programs / "pip", "check", cwd=tmp_path)
    location = run(programs / "python", "-c", "import solver; print(solver.__file__)", cwd=tmp_path)
    assert Path(location).resolve().is_relative_to(venv.resolve())

    site = Site(tmp_path, program=[programs / "tokenflip"], cwd=tmp_path, from_nothing=True)
    site.environment.pop("PYTHONPATH", None)
    (tmp_path / "board.txt").write_text("wbbb/wbbw/bbww/wwbb")
    answer = json.loads(site.command("solve", "board.txt", "--json").stdout)
    assert (answer["length"], answer["cells"]) == (3, [2, 9, 14])
    assert not site.data.exists()

    # One first migration is enough: pip builds the same wheel from git.
    with site if source == "wheel" else site.prepare():
        assets = set()
        for page in PAGES:
            assert any(url.endswith(".css") for url in fetch_with_assets(site.url + page, assets))
        assert any(re.search(r"/js/board\.\w{12}\.js", url) for url in assets)
        health = f"{site.url}/healthz"
        wait_for(lambda: requests.get(health).json()["days_scheduled"] >= 14, "the worker")
        assert "Traceback" not in site.output
    assert site.command("backup", "site.backup").returncode == 0


def test_make_run_serves_a_clone_whose_pinned_versions_have_no_wheels(repository, tmp_path):
    clone, log, port = tmp_path / "clone", tmp_path / "log", free_port()
    shutil.copytree(repository, clone)
    (clone / "constraints.txt").write_text("numpy==0.0.1\n")
    # The real pins still apply, so that a new release of a library cannot fail this test.
    pins = ENVIRONMENT["PIP_CONSTRAINT"]
    environment = Site(tmp_path, PIP_CONSTRAINT=pins, PIP_COMPILE="false").prepare().environment
    environment.pop("PYTHONPATH", None)
    command = [
        requirements.program("make"),
        "run",
        f"PORT={port}",
        f"PYTHON={sys.executable}",
    ]
    with log.open("w") as output:
        make = subprocess.Popen(command, cwd=clone, env=environment, stdout=output, stderr=output)
    try:
        wait_for(
            lambda: make.poll() is not None or "Ctrl-C" in log.read_text(), "make", seconds=900
        )
        assert f"Token Flip is at http://127.0.0.1:{port}/" in log.read_text()
        assert "Trying the newest ones" in log.read_text()
        assert fetch_with_assets(f"http://127.0.0.1:{port}/", set())
    finally:
        make.terminate()
        make.wait(60)
    wait_for(lambda: not is_served(Path(environment["TOKENFLIP_DATA_DIR"])), "the site to stop")
    shutil.rmtree(clone)


def fetch_with_assets(url, seen):
    """Fetch a page, its styles and scripts, and their imports. Returns what it refers to."""
    response = requests.get(url)
    assert response.status_code == 200, url
    found = [urljoin(url, "".join(match)) for match in ASSET.findall(response.text)]
    for asset in found:
        if asset not in seen:
            seen.add(asset)
            fetch_with_assets(asset, seen)
    return found
