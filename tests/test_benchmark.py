"""The benchmark's run order and statistics, on fixed samples."""

import re
from pathlib import Path

import pytest

from bench import report, timing
from bench.builds import Variant
from bench.measure import BASELINE, EMPTY_SCRIPT, Measurements
from bench.summary import summarize_samples
from devkit.engines import Engine
from devkit.process import ProcessResult


def test_rounds_rotate_and_a_wrong_build_gets_no_samples(workspace):
    log = workspace.directory / "order"
    scripts = {
        name: workspace.write_file(f"{name}.sh", f"printf {name} >> '{log}'; echo {output}")
        for name, output in (("a", "$1"), ("b", "$1"), ("c", "wrong"))
    }
    samples, errors = timing.time_builds(scripts, Engine("sh", "sh"), 7, ProcessResult(0, b"7\n"), 3)
    assert log.read_text() == "abc" + "ba" + "ab"
    assert {name: len(seconds) for name, seconds in samples.items()} == {"a": 3, "b": 3}
    assert len(errors) == 1 and "wrong" in errors[0]


def test_summary_is_the_geometric_mean_of_medians():
    summary = summarize_samples([[1, 2, 50], [1, 8, 8]])
    assert (summary.center, summary.minimum, summary.maximum) == pytest.approx((4, 1, 20))


def test_report_shows_ranges_worst_programs_and_missing_results():
    variant, other = Variant("wasm32", "js", "2"), Variant("wasm32", "js", "2", Path("/other"))
    samples = {BASELINE: [8, 16, 8], str(variant): [2, 4, 1], str(other): [3, 6, 3]}
    load_samples = {EMPTY_SCRIPT: [0.001] * 3, BASELINE: [0.01, 0.02, 0.09], str(variant): [0.005] * 3}
    results = [
        Measurements("fast", False, {"qjs": samples}, {"qjs": load_samples}),
        Measurements("slow", False, {"qjs": {BASELINE: [1, 1, 1], str(variant): [1, 1, 1]}}),
        Measurements("failed", True, {"qjs": {BASELINE: [1, 1, 1]}}),
    ]
    lines = re.sub(" +", " ", report.format_markdown(results, [variant, other], ["qjs"])).splitlines()
    for expected in (
        "| fast | 4.00x (4.00-8.00) |",
        "| failed † | - |",
        "| **tuned** | 2.00x (2.00-2.83) |",
        "| **tuned, worst** | 1.00x slow |",
        "| **all** | 2.00x (2.00-2.83), 2 of 3 |",
        "| fast | 1.50x (1.50-3.00) |",
        "| qjs | 1 (1-1) | 20 (10-90) | 5 (5-5) | - |",
    ):
        assert expected in lines
    assert ">2.00x<" in report.render_chart(results, variant, ["qjs"])
