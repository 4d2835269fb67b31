import os

import pytest

from sixfour import files


def held_open(monkeypatch, times):
    """Makes `os.replace` fail as it does on Windows while a scanner has the file open."""
    real, refusals = os.replace, iter(range(times))

    def replace(source, target):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)


def test_a_write_waits_for_a_scanner_to_close_the_file(tmp_path, monkeypatch):
    held_open(monkeypatch, 3)
    files.write_private(tmp_path / "secrets", b"new")
    assert (tmp_path / "secrets").read_bytes() == b"new"


def test_a_file_that_stays_open_keeps_its_contents_and_no_draft_is_left(tmp_path, monkeypatch):
    (tmp_path / "secrets").write_bytes(b"old")
    held_open(monkeypatch, 100)
    with pytest.raises(PermissionError):
        files.write_private(tmp_path / "secrets", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_private_file_is_its_owners_alone_and_another_keeps_its_permissions(tmp_path):
    for name in ("secrets", "export"):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o664)
    files.write_private(tmp_path / "secrets", b"new")
    with files.replacing(tmp_path / "export") as draft:
        draft.write_bytes(b"new")
    modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()}
    assert modes == {"secrets": 0o600, "export": 0o664}
