"""An analyst's script, written for release 0.1.0; never edited. It writes answers.json."""

import json
from pathlib import Path

import evenhand

STUDY = "study.toml"
answers = {"conform": evenhand.conform("ferry.py", games=1)}

swept = evenhand.sweep(STUDY, {"rules.capacity": "8..12:4"}, jobs=1, out="swept")
answers["sweep"] = evenhand.open_run("swept").estimates().to_dicts()
answers["tips"] = int(swept.table("mishaps", pandas=True).tips.sum())
compared = evenhand.compare(STUDY, change={"crates.Wool.fare": 9}, seed=5, jobs=1)
answers["compare"] = compared.differences().sort("metric").to_dicts()
ranked = evenhand.tournament(STUDY, set={"strategies.steady.margin": 4}, jobs=1)
answers["tournament"] = ranked.ratings().to_dicts()
tuned = evenhand.tune(STUDY, {"rules.crossings": [1, 2]}, games=600, jobs=1)
answers["tune"] = {"is_confirmed": tuned.is_confirmed, "settings": tuned.settings}

if not Path("ferry.json").exists():
    evenhand.baseline(STUDY, "ferry.json", jobs=1)
verdict = evenhand.check(STUDY, "ferry.json", jobs=1)
answers["check"] = [bool(verdict), verdict.verdict, verdict.status, verdict.as_json()["games"]]

Path("answers.json").write_text(json.dumps(answers, indent=1))
