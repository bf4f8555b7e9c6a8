"""Faults of the machine: each is told in one line, loses nothing, and the next run works."""

import os
import shutil
import subprocess

import pytest

COUNT = "SELECT count(bias) AS scored FROM headlines"


def import_one(slant, folder, text, **options):
    (folder / "one.txt").write_text(text)
    arguments = [folder / "one.txt", "--outlet", "Example Times", "--day", "2026-01-05"]
    return slant("headlines", "import", *arguments, **options)


def skip_unless_it_runs(*command):
    if not shutil.which(command[0]) or subprocess.run(command, capture_output=True).returncode:
        pytest.skip(f"`{command[0]}` is not available here")


def test_a_full_disk_and_a_read_only_home(slant, home, tmp_path, prefect_api):
    import_one(slant, tmp_path, "Rain is due on Tuesday")

    skip_unless_it_runs("unshare", "--map-root-user", "--mount", "true")
    own_mounts = ("unshare", "--map-root-user", "--mount", "sh", "-c")
    fill = 'mount -t tmpfs -o size=4k none "$0" && head -c 4096 /dev/zero >"$0/filler" && exec "$@"'
    slant.wrapper = (*own_mounts, fill, home.store.path / "sightings")
    message = import_one(slant, tmp_path, "Sun is due on Friday", status=1).stderr
    assert "No space left on device. Free some space" in message.splitlines()[-1]

    slant.wrapper = (*own_mounts, 'mount --bind -o ro "$0" "$0" && exec "$@"', home.path)
    assert slant.rows("sql", COUNT) == [{"scored": 1}]
    assert len(slant.rows("score", "Rain is due")) == 1
    del slant.env["PREFECT_API_URL"]
    [message] = import_one(slant, tmp_path, "Sun is due on Friday", status=1).stderr.splitlines()
    assert "Read-only file system" in message

    slant.wrapper, slant.env["PREFECT_API_URL"] = (), prefect_api.url
    import_one(slant, tmp_path, "Sun is due on Friday")
    assert slant.rows("sql", COUNT) == [{"scored": 2}]


def test_a_reader_that_stops_early_causes_no_error_message(slant):
    reading, writing = os.pipe()
    os.close(reading)
    assert slant("sql", "FROM range(100000)", stdout=writing, status=None).stderr == ""
    os.close(writing)


def test_output_is_utf_8_in_any_locale(slant):
    slant.env |= {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert slant.rows("sql", "SELECT chr(8364) AS sign") == [{"sign": "€"}]
