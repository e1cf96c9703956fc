from html.parser import HTMLParser
from pathlib import Path

import evenhand as eh
from reports.measure.intervals import Estimate

NAME = "<b onclick=x>$5 & $6</b>"
PIG = {
    "game": "pig",
    "players": 2,
    "rules": {"goal": 20},
    "strategies": [{"name": "hold", "label": NAME}, "random"],
}


class Shown(HTMLParser):
    def __init__(self, result):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(result._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *(name for name, _ in attributes if name.startswith("on"))}

    def handle_data(self, data):
        self.text += data


def assert_shown(result, *texts):
    shown = Shown(result)
    assert {"table", "svg"} <= shown.tags
    assert not {"script", "onclick", "html"} & shown.tags
    assert [text for text in texts if text not in shown.text] == []


def test_a_run_and_an_audit(here):
    assert_shown(eh.run(PIG, games=200, jobs=1), NAME)
    audit = eh.audit(PIG, games=60, only="length", jobs=1)
    assert_shown(audit, NAME, audit.verdict)


def test_a_verdict(here):
    study = PIG | {"check": {"tolerance": 0.2}}
    baseline = eh.baseline(study, "base.json", jobs=1)
    assert_shown(eh.check(study, baseline, set={"rules.goal": 3}, jobs=1), "win_share.seat.1")


def test_a_search(here):
    found = eh.exploit(PIG, games=200, trials=2, jobs=1)
    assert_shown(found, str(found))


def test_training():
    share = Estimate(0.6, 100, 100, error=0.05, effective_deals=100)
    trained = eh.Trained(Path("pig.weights"), 1000, share, NAME, [], "round")
    assert_shown(trained, NAME, str(share))
