import os
import re
import signal
import socket
import subprocess

import psutil
import pytest
import requests

from tests.services.site import Site, alive, free_port, wait_for
from tests.services.visitor import Visitor
from tokenflip_site.data_folder import is_served
from tokenflip_site.serving.network import host_names

VERIFIED_DAILIES = """
    SELECT count(*) FROM puzzles_daily JOIN puzzles_puzzle ON puzzles_puzzle.id = puzzle_id
    WHERE status = 'verified'
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("serve"), from_nothing=True) as running:
        yield running


def test_the_worker_fills_today_and_fourteen_days_ahead(site):
    wait_for(lambda: site.query(VERIFIED_DAILIES)[0][0] >= 15, "the schedule")
    assert requests.get(f"{site.url}/api/v1/daily/").json()["number"] == 1
    assert site.health()["status"] == "ok"
    assert site.output.startswith("Token Flip is at")
    assert not re.search("Traceback|Warning|WARNING", site.output)


def test_the_worker_makes_the_first_packs(site):
    wait_for(lambda: len(requests.get(f"{site.url}/api/v1/packs/").json()["results"]) == 4, "packs")
    assert "Start with board 1" in requests.get(f"{site.url}/packs/first-20/").text


def test_it_says_where_it_is_and_the_admin_command_works_as_pasted(site):
    assert f"{site.url}/" in site.output
    assert str(site.data) in site.output
    assert_the_admin_command_works(site)


def test_the_admin_command_finds_the_sites_database_and_shows_no_password(tmp_path, postgres):
    url = postgres.empty_database().replace("@", ":hunter2@")
    with Site(tmp_path, DATABASE_URL=url) as site:
        assert_the_admin_command_works(site)
        assert (site.data / "database_url").stat().st_mode & 0o077 == 0
    assert "hunter2" not in site.output
    assert not (site.data / "database_url").exists()


def assert_the_admin_command_works(site):
    admins = "SELECT username FROM players_player WHERE is_staff"
    assert site.query(admins) == []
    command = next(line for line in site.output.splitlines() if "createsuperuser" in line)
    subprocess.run(
        f"{command} --noinput --username boss",
        shell=True,
        check=True,
        cwd="/",
        env={"PATH": os.environ["PATH"], "DJANGO_SUPERUSER_PASSWORD": "a long password"},
    )
    assert site.query(admins) == [("boss",)]


def test_it_listens_on_loopback_only_with_debug_off(site):
    listening = {
        connection.laddr.ip
        for process in site.descendants()
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert listening == {"127.0.0.1"}
    assert "Nothing here" in requests.get(f"{site.url}/no-such-page/").text


def test_the_supervisor_holds_nothing_that_a_fork_cannot_share(site):
    supervisor = psutil.Process(site.process.pid)
    assert supervisor.num_threads() == 1
    assert supervisor.net_connections() == []
    assert [file.path for file in supervisor.open_files() if "sqlite" in file.path] == []


def test_a_first_start_serves_static_files_under_hashed_names(site):
    sheets = re.findall(r'href="(/static/[^"]*\.css)"', requests.get(site.url).text)
    assert sheets
    for sheet in sheets:
        assert "immutable" in requests.get(site.url + sheet).headers["Cache-Control"]


def test_a_second_serve_on_the_same_folder_points_to_the_first(site):
    done = site.command("serve", "--port", str(free_port()))
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert f"already running on {site.data}, at {site.url}/" in line


def test_chunked_bodies_are_read_up_to_the_same_limit(site):
    visitor = Visitor(site)

    def send(*chunks):
        headers = {"Content-Type": "application/json"}
        return visitor.post("/api/v1/solve/", data=iter(chunks), headers=headers)

    assert send(b'{"board": "wbbb/wbbw/', b'bbww/wwbb"}').json()["length"] == 3
    assert send(*[b" " * 1024] * 321).json()["code"] == "too_large"


@pytest.mark.parametrize("word", ["granian", "worker", "beat"])
def test_a_child_that_dies_is_restarted(site, word):
    child = site.child(word)
    family = [child, *child.children(recursive=True)]
    child.kill()
    wait_for(lambda: site.child(word) not in (None, child), f"a new {word}")
    wait_for(lambda: not alive(family), "its own children to go")


def test_a_migration_that_the_database_refuses_gets_one_line(tmp_path):
    site = Site(tmp_path)
    site.data.mkdir()
    site.query("CREATE TABLE django_content_type (id)")
    done = site.command("serve", "--port", str(site.port))
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert line.startswith("The database failed: ")


INTERRUPTED_STEP = """
import os, signal, time
from tokenflip_site.serving.supervisor import run_apart
signal.signal(signal.SIGINT, signal.default_int_handler)
def step():
    try:
        time.sleep(0.5)
        os.kill(os.getppid(), signal.SIGINT)
        time.sleep(60)
    finally:
        print("Tidied")
run_apart(step)
"""


def test_ctrl_c_lets_a_start_up_step_tidy_up(tmp_path):
    done = Site(tmp_path).command("shell", "--no-imports", "--command", INTERRUPTED_STEP)
    assert done.stdout == "Tidied\n"


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = Site(tmp_path).command("serve", "--port", str(port))
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) == 1
    assert f"Port {port} is in use" in done.stderr


@pytest.mark.parametrize(
    ("stop", "status"), [(signal.SIGINT, 0), (signal.SIGTERM, 0), (signal.SIGKILL, -9)]
)
def test_stopping_leaves_no_process_and_frees_the_folder(tmp_path, stop, status):
    with Site(tmp_path) as site:
        family = site.descendants()
        assert len(family) >= 4
        assert is_served(site.data)
        site.process.send_signal(stop)
        assert site.process.wait(60) == status
    wait_for(lambda: not alive(family), "every process to go", seconds=10)
    # Every fork holds the folder, and a killed one lets go only once its last thread has ended.
    wait_for(lambda: not is_served(site.data), "the folder to be free", seconds=10)


def test_it_gives_up_when_the_web_server_cannot_start(tmp_path):
    site = Site(tmp_path, GRANIAN_BACKLOG="plenty")
    done = site.command("serve", "--port", str(site.port))
    assert done.returncode == 1
    assert "plenty" in done.stdout
    assert "The web server could not start" in done.stderr


def test_a_phone_on_the_network_can_play_over_plain_http(tmp_path):
    site = Site(tmp_path)
    try:
        site.start("--host", "0.0.0.0")
        announced = re.findall(r"On your network: http://(.*)/", site.output)
        # The connection stays on loopback. Only the headers are a phone's.
        for number, host in enumerate([*announced, f"{host_names('0.0.0.0')[-1]}:{site.port}"]):
            phone = Visitor(site, Host=host, Origin=f"http://{host}")
            assert phone.press(phone.start(), [0]).json()["score"] == 1
            assert phone.sign_up(f"phone {number}").status_code == 302
            assert not any(cookie.secure for cookie in phone.session.cookies)
        assert requests.get(site.url, headers={"Host": "other.test"}).status_code == 400
    finally:
        site.stop()
