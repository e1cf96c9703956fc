"""What the first release stored opens today. format_1.zip is never recorded again."""

import json
import shutil
from pathlib import Path

import pandas
import pytest

import evenhand


@pytest.fixture
def stored(here):
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"))
    return here


def test_a_run_folder(stored):
    run = evenhand.open_run("run")
    assert run.is_finished
    assert run.tables == ["cells", "games", "seats", "cards", "market", "progress", "totals"]
    for name in run.tables:
        assert run.table(name).shape == pandas.read_parquet(f"run/{name}").shape
    seats = pandas.read_parquet("run/seats")
    (estimate,) = run.estimates().filter(metric="win_share.strategy.Año")["estimate"]
    assert estimate == seats[seats.strategy == "Año"].win.mean()
    assert "cards.Postdoc.cost_money = 5" in evenhand.report(run).read_text(encoding="utf-8")


def test_an_audit(stored):
    def estimates():
        found = json.loads(Path("audit/findings.json").read_text(encoding="utf-8"))
        return {it["key"]: it["estimate"] for it in found["fine"] + found["undecided"]}

    then = estimates()
    Path("audit/findings.json").unlink()
    assert "rules.goal went from 100 to 20" in evenhand.report("audit").read_text(encoding="utf-8")
    assert then and estimates() == pytest.approx(then)


def test_an_audit_is_shown_as_it_was_found(stored):
    findings, first = Path("audit/findings.json"), "<p>The page as it was first made.</p>"
    found = json.loads(findings.read_text(encoding="utf-8"))
    findings.write_text(json.dumps(found | {"verdict": "Only the file says <this>."}))
    kept = findings.read_bytes()
    Path("audit/report.html").write_text(first)
    Path("audit/plots").mkdir()
    Path("audit/plots/01-a-plot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg"><g onload="x"/><script>1</script></svg>'
    )
    manifest = Path("audit/plain/run.json")
    manifest.write_text(manifest.read_text().replace('"goal":', '"since_gone": 1, "goal":', 1))

    evenhand.report("audit")
    page = evenhand.report("audit").read_text(encoding="utf-8")
    assert "Only the file says &lt;this&gt;." in page and "made by an earlier method" in page
    assert 'aria-label="a plot"' in page and "onload" not in page
    assert page.count("<script") == 1 and "<script>1" not in page  # only the page's own
    assert findings.read_bytes() == kept
    assert Path("audit/report-as-first-made.html").read_text() == first
