"""A pytest plugin whose `--fail-on-skip` option reports each skipped test or module as a failure."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="report skipped tests as failures")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return _convert_skip_to_failure((yield), item.config)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    return _convert_skip_to_failure((yield), collector.config)


def _convert_skip_to_failure(report, config):
    # pytest also reports an expected failure as skipped.
    if report.skipped and not hasattr(report, "wasxfail") and config.getoption("--fail-on-skip"):
        _, _, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"--fail-on-skip: {reason}"
    return report
