"""Running a command line in this process, which saves starting another."""

import pytest

from tokenflip_site import cli


def refusal(capsys, *arguments, status=2):
    """The one line with which the command refuses, having printed nothing else."""
    with pytest.raises(SystemExit) as ending:
        cli.run(["tokenflip", *map(str, arguments)])
    printed = capsys.readouterr()
    assert (ending.value.code, printed.out) == (status, "")
    (line,) = printed.err.splitlines()
    return line
