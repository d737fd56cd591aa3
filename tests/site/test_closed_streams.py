import subprocess

import pytest

from tests.support.server import NIMMT, ROOT, site_environment

EMPTY = "standard input: There is nothing to read: the text is empty."
ENDED = "nimmt: Standard input ended before the question was answered."


@pytest.mark.parametrize(
    ("command", "status", "error"),
    [
        ("replay - <&-", 1, EMPTY),
        ("review - <&-", 1, EMPTY),
        ("bot easy <&-", 0, ""),
        ("flush <&-", 1, ENDED),
        ("replay tests/release/1.0/records/flip.json >&-", 0, ""),
        ("replay - <&- >&- 2>&-", 1, ""),
    ],
)
def test_a_closed_stream_counts_as_empty(tmp_path, command, status, error):
    done = subprocess.run(
        ["sh", "-c", f'"$@" {command}', "sh", *NIMMT],
        cwd=ROOT,
        env=site_environment(tmp_path),
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in done.stderr
    assert (done.returncode, done.stderr.strip().rpartition("\n")[2]) == (status, error)
