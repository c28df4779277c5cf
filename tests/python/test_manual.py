"""The manual's Python runs as it is printed."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_the_manual_s_blocks_run_in_order(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("reviews.csv").write_bytes(subprocess.check_output(["awk", "-f", ROOT / "examples/manual/walks/reviews.awk"]))
    names = {}
    for page in "examples/manual/python.md", "README.md":
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
        assert blocks
        exec("\n".join(blocks), names)
        names["texts"] = names["reviews"]["review"]
    assert "battery" in names["seeded"].top_words()[0]
    assert names["effects"].findings
    assert names["loaded"].transform(names["new"]).max() == pytest.approx(1, abs=0.3)
    assert "nan" not in capsys.readouterr().out.split()
