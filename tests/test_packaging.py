"""The package works from a wheel and from a git URL, away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def source(kind, folder):
    copy = folder / "source"
    ignored = shutil.ignore_patterns(
        ".venv", ".git", ".tools", "tests", "docs", "__pycache__", ".*_cache"
    )
    shutil.copytree(ROOT, copy, ignore=ignored)
    if kind == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, copy)
        return next(folder.glob("*.whl"))
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], [*who, "commit", "-m", "All"]):
        run("git", *words, cwd=copy)
    return f"git+{copy.as_uri()}"


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_installed_package_serves_the_table_and_fills_a_drive(kind, tmp_path):
    site, drive = tmp_path / "site", tmp_path / "drive"
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    run(*pip, "--target", site, source(kind, tmp_path))
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    where = run(
        sys.executable, "-c", "import birdtable, host_tools; print(birdtable, host_tools)", **away
    )
    assert where.count(str(site)) == 2
    drive.mkdir()
    run(site / "bin/birdtable", "install", "--drive", drive, **away)
    assert all((drive / name).exists() for name in ("boot.py", "code.py", "decks/birds.deck"))
    command = [site / "bin/birdtable", "sim", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **away) as server:
        try:
            address = next(filter(None, map(re.compile(r"http://127\S+").search, server.stdout)))[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            page = direct.open(address).read().decode()
            script = re.search(r'src="/?([^"]+\.js)"', page)[1]
            assert "Birdtable" in page and direct.open(address + script).read()
        finally:
            server.terminate()
