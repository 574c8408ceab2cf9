"""Format the measurements as Markdown tables, which are also aligned for a terminal, and as an SVG chart."""

import contextlib
import statistics
from collections.abc import Callable, Sequence

import attrs
import jinja2

from bench.builds import Variant
from bench.measure import BASELINE, EMPTY_SCRIPT, NATIVE, WASM, Measurements
from bench.summary import compute_ratios, summarize_samples
from devkit.cache import ROOT

_LEGEND = """\
A cell is a median, with the range over the rounds in parentheses. A ratio is taken within each round. The bold rows are
geometric means of the medians, and the worst program of each group. † marks a program that is held out of tuning.
"""


@attrs.frozen
class Column:
    title: str
    read_samples: Callable[[Measurements], Sequence[float]]
    """Raises `KeyError` for a program that lacks the measurement."""
    precision: int = 2
    unit: str = ""

    def collect_samples(self, results: Sequence[Measurements]) -> dict[str, Sequence[float]]:
        """Return the samples of each program in `results` that has them."""
        samples = {}
        for result in results:
            with contextlib.suppress(KeyError):
                samples[result.program] = self.read_samples(result)
        return samples

    def format_summary(self, results: Sequence[Measurements]) -> str:
        """Format the summary of `results`, and say if it omits some of those programs."""
        programs = list(self.collect_samples(results).values())
        if not programs:
            return "-"
        summary = summarize_samples(programs)
        text = f"{summary.center:.{self.precision}f}{self.unit}"
        if len(programs[0]) > 1:
            text += f" ({summary.minimum:.{self.precision}f}-{summary.maximum:.{self.precision}f})"
        return text if len(programs) == len(results) else f"{text}, {len(programs)} of {len(results)}"

    def format_minimum(self, results: Sequence[Measurements]) -> str:
        """Format the lowest median in `results`, with the name of its program."""
        medians = [(statistics.median(samples), name) for name, samples in self.collect_samples(results).items()]
        if not medians:
            return "-"
        median, program = min(medians)
        return f"{median:.{self.precision}f}{self.unit} {program}"


def format_markdown(results: Sequence[Measurements], variants: Sequence[Variant], engines: Sequence[str]) -> str:
    """Return every table of `results`, with columns for `variants` and `engines`."""
    names = list(map(str, variants))
    sections = [_LEGEND]
    for engine in engines:
        builds = [NATIVE, *([WASM] if engine == "node" else []), BASELINE, *names]
        columns = [_make_seconds_column(engine, build) for build in builds]
        sections.append(_format_program_table(f"Seconds in {engine}", columns, results))
    columns = [_make_size_column(BASELINE)]
    columns += [make(name) for name in names for make in (_make_size_column, _make_size_ratio_column)]
    sections.append(_format_program_table("Gzipped kB, and the ratio to Emscripten's -Os", columns, results))
    columns = [column for name in names for column in _make_translation_columns(name)]
    title = "CPU seconds to translate, and the ratio to clang making the IR"
    sections.append(_format_program_table(title, columns, results))
    sections += [_format_load_table(result, names) for result in results if result.load_seconds]
    comparisons = [(str(variant), BASELINE) for variant in variants]
    comparisons += [
        (str(attrs.evolve(other, checkout=ROOT)), str(other)) for other in variants if other.checkout != ROOT
    ]
    for build, reference in comparisons if engines else ():
        columns = [_make_speedup_column(engine, build, reference) for engine in engines]
        sections.append(
            _format_program_table(f"Speedup of {build} over {reference}", columns, results, show_worst=True)
        )
    return "\n".join(sections)


def _group_results(results: Sequence[Measurements]) -> dict[str, Sequence[Measurements]]:
    return {
        "tuned": [result for result in results if not result.held_out],
        "held-out": [result for result in results if result.held_out],
        "all": results,
    }


def _format_program_table(
    title: str, columns: Sequence[Column], results: Sequence[Measurements], *, show_worst: bool = False
) -> str:
    rows = [["Program", *(column.title for column in columns)]]
    for result in results:
        rows.append([result.program + " †" * result.held_out, *(column.format_summary([result]) for column in columns)])
    for name, group in _group_results(results).items():
        if group and len(results) > 1:
            rows.append([f"**{name}**", *(column.format_summary(group) for column in columns)])
            if show_worst:
                rows.append([f"**{name}, worst**", *(column.format_minimum(group) for column in columns)])
    return _format_table(title, rows)


def _format_load_table(result: Measurements, variant_names: Sequence[str]) -> str:
    builds = [EMPTY_SCRIPT, BASELINE, *variant_names]
    rows = [["Engine", *builds]]
    for engine in result.load_seconds:
        rows.append([engine, *(_make_load_column(engine, build).format_summary([result]) for build in builds)])
    return _format_table(f"Milliseconds to start the engine, and load and instantiate {result.program}", rows)


def _format_table(title: str, rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows = [rows[0], ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])], *rows[1:]]
    lines = [" | ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:], strict=True)]) for row in rows]
    return f"### {title}\n\n" + "".join(f"| {line} |\n" for line in lines)


def _make_speedup_column(engine: str, build: str, reference: str) -> Column:
    def read_speedups(result: Measurements) -> list[float]:
        return compute_ratios(result.run_seconds[engine][reference], result.run_seconds[engine][build])

    return Column(engine, read_speedups, unit="x")


def _make_seconds_column(engine: str, build: str) -> Column:
    return Column(build, lambda result: result.run_seconds[engine][build])


def _make_load_column(engine: str, build: str) -> Column:
    return Column(build, lambda result: [seconds * 1000 for seconds in result.load_seconds[engine][build]], precision=0)


def _make_size_column(build: str) -> Column:
    return Column(build, lambda result: [result.gzipped_bytes[build] / 1000], precision=1)


def _make_size_ratio_column(build: str) -> Column:
    return Column("ratio", lambda result: [result.gzipped_bytes[build] / result.gzipped_bytes[BASELINE]])


def _make_translation_columns(build: str) -> list[Column]:
    return [
        Column(build, lambda result: [result.translation_seconds[build]]),
        Column("ratio", lambda result: [result.translation_seconds[build] / result.clang_seconds[build]]),
    ]


_CHART = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 {{ height }}" font-family="sans-serif" font-size="13">
<rect width="680" height="{{ height }}" fill="#fff"/>
<text x="16" y="24" font-size="15" font-weight="bold">Times as fast as Emscripten's JavaScript ({{ variant }})</text>
{% for group, color in colors.items() -%}
<rect x="{{ 150 + 170 * loop.index0 }}" y="37" width="12" height="12" fill="{{ color }}"/>
<text x="{{ 148 + 170 * loop.index0 }}" y="48">{{ group }} programs</text>
{% endfor -%}
{% for engine, means in rows.items() -%}
{% set top = 64 + 46 * loop.index0 -%}
<text x="140" y="{{ top + 22 }}" text-anchor="end">{{ engine }}</text>
{% for group, mean in means.items() -%}
{% set y, width = top + 18 * loop.index0, (mean * unit) | round(1) -%}
<rect x="150" y="{{ y }}" width="{{ width }}" height="16" fill="{{ colors[group] }}"/>
<text x="{{ 156 + width }}" y="{{ y + 13 }}">{{ "%.2f" % mean }}x</text>
{% endfor -%}
{% endfor -%}
<path d="M{{ 150 + unit }} 58V{{ height - 28 }}" stroke="#222" stroke-dasharray="4 3"/>
<text x="{{ 150 + unit }}" y="{{ height - 12 }}" text-anchor="middle">Emscripten</text>
</svg>
"""


def render_chart(results: Sequence[Measurements], variant: Variant, engines: Sequence[str]) -> str:
    """Return an SVG bar chart of the mean speedup of `variant` in `results`, with a row for each of `engines`."""
    colors = {"tuned": "#2b6cb0", "held-out": "#ed9b40"}
    groups = _group_results(results)
    rows = {
        engine: {
            group: summarize_samples(list(samples.values())).center
            for group in colors
            if (samples := _make_speedup_column(engine, str(variant), BASELINE).collect_samples(groups[group]))
        }
        for engine in engines
    }
    unit = round(460 / max([1, *(mean for means in rows.values() for mean in means.values())]))
    template: jinja2.Template = jinja2.Template(_CHART, autoescape=True, keep_trailing_newline=True)
    return template.render(variant=variant, rows=rows, colors=colors, unit=unit, height=92 + 46 * len(rows))
