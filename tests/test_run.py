"""run.py's advice. Installing for real is tried by `python -m tests.windows`."""

import pytest

import run


@pytest.mark.parametrize(
    ("pip_errors", "advice"),
    [
        (
            "WARNING: Retrying after NewConnectionError\nERROR: No matching distribution found for trio",
            "internet",
        ),
        (
            "ERROR: No matching distribution found for btclib-secp256k1==0.8.0.13",
            "has no build for Python 3.",
        ),
        ("ERROR: [Errno 28] No space left on device", "the reason above"),
    ],
)
def test_the_internet_is_blamed_only_when_it_failed(pip_errors, advice):
    assert advice in run.explain(pip_errors)


def test_32_bit_windows_python_is_named_before_anything_is_installed(monkeypatch, tmp_path):
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run.sysconfig, "get_platform", lambda: "win32")
    with pytest.raises(SystemExit, match="32-bit"):
        run.install("")
    assert not list(tmp_path.iterdir())
