"""Only the keyboard's end of input is a way of leaving."""

import io
import pickle
import sys

import pytest

from mastermind.cli.app import main
from mastermind.engine import compiling
from mastermind.session import jobs


@pytest.mark.parametrize("command", [["solve", "1234=0,0"], ["--plain"]])
def test_data_that_ends_early_is_reported_as_such(command, monkeypatch, tmp_path, capsys):
    for job in ("solution", "hint"):
        monkeypatch.setattr(jobs, job, lambda *_: pickle.loads(b""))
    monkeypatch.setattr(compiling, "listeners", [])
    monkeypatch.setenv("MASTERMIND_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "stdin", io.StringIO("hint\n"))
    monkeypatch.setattr(sys, "argv", ["mastermind", *command])
    with pytest.raises(SystemExit, match=r"ended early.*Ran out of input"):
        main()
    assert "Aborted" not in capsys.readouterr().err
