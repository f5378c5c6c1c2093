import os
import signal
import time

from tests.services.site import Site, wait_for
from tokenflip_site.serving.pulse import Pulse

# The worker's own supervisor, with less patience once the worker has shown a pulse.
SUPERVISE = """
from tokenflip_site.serving import processes
from tokenflip_site.serving.supervisor import Supervisor
from puzzles.core import workers
from django.db import connection
import time
child = processes.worker()
with Supervisor([child]) as supervisor:
    while not workers.last_seen():
        time.sleep(0.1)
    connection.close()
    child.silence_allowed = 3
    print("Ctrl-C", flush=True)
    first = child.process.pid
    while supervisor.pause() and child.process.pid == first:
        child.kill_if_silent()
        child.restart_if_dead()
    child.silence_allowed = 60
    supervisor.run()
"""


def test_a_frozen_worker_is_replaced_and_the_work_goes_on(tmp_path):
    site = Site(tmp_path)
    site.start("--verbosity", "0", "--command", SUPERVISE, role="shell")
    try:
        frozen = site.child("worker")
        frozen.send_signal(signal.SIGSTOP)
        seen = site.query("SELECT seen_at FROM puzzles_heartbeat")
        wait_for(
            lambda: site.query("SELECT seen_at FROM puzzles_heartbeat") != seen, "a new worker"
        )
        assert not frozen.is_running()
        assert "The worker is frozen" in site.output
    finally:
        site.stop()
    assert list(site.data.glob("queue/*.pulse")) == []


def test_the_pulse_stops_while_a_job_overruns(tmp_path):
    file = tmp_path / "pulse"
    file.touch()
    os.utime(file, (0, 0))
    pulse = Pulse(str(file), longest_job=0)
    pulse.begin_job()
    pulse.beat()
    assert file.stat().st_mtime == 0
    pulse.end_job()
    pulse.beat()
    assert file.stat().st_mtime > time.time() - 60
