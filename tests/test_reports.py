import html.parser
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ll2js
from ll2js.reports import dump, size, treemap

MARKUP_NAME = "</pre><script>x</script>'&"
CHAIN = f"""
@state = global i32 0
define i32 @"{MARKUP_NAME}"(i32 %x) noinline {{
  store volatile i32 %x, ptr @state
  %y = load volatile i32, ptr @state
  ret i32 %y
}}
define i32 @middle(i32 %x) noinline {{
  %y = call i32 @"{MARKUP_NAME}"(i32 %x)
  %z = call i32 @"{MARKUP_NAME}"(i32 %y)
  ret i32 %z
}}
define i32 @entry(i32 %x) {{
  %y = call i32 @middle(i32 %x)
  ret i32 %y
}}
"""


class Page(html.parser.HTMLParser):
    """Each element's tag and the text that directly follows its start."""

    def __init__(self, text):
        super().__init__()
        self.elements = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.elements.append([tag, None])

    def handle_data(self, data):
        if self.elements and self.elements[-1][1] is None:
            self.elements[-1][1] = data

    def get_texts(self, tag):
        return [text for name, text in self.elements if name == tag]


@pytest.fixture(scope="module")
def result():
    return ll2js.translate([ll2js.Source("chain.ll", CHAIN)], exports=["entry"])


def test_the_table_accounts_for_every_byte(result):
    headline, parts, _ = size.format_table(result).split("\n\n")
    total = len(result.js.encode())
    assert headline.startswith(f"{total:,} bytes")
    assert sum(int(row.split()[0].replace(",", "")) for row in parts.splitlines()[1:]) == total


def test_the_table_shows_what_retains_a_function(result):
    (row,) = (row for row in size.format_table(result).splitlines() if MARKUP_NAME in row)
    assert "used by middle < entry" in row


def test_treemap_escapes_names(result):
    page = Page(size.render_html(result, MARKUP_NAME))
    assert MARKUP_NAME in page.get_texts("td")
    assert page.get_texts("h1") == [MARKUP_NAME]
    assert page.get_texts("script") == []


def test_dump_marks_new_lines_and_collapses_unchanged_passes():
    page = Page(dump.render_html(MARKUP_NAME, [("parse", "a\nb"), ("idle", "a\nb"), ("rewrite", f"a\n{MARKUP_NAME}")]))
    assert page.get_texts("summary") == ["parse", "idle", "rewrite"]
    assert page.get_texts("pre")[1] == "No change."
    assert page.get_texts("mark") == [MARKUP_NAME]
    assert page.get_texts("script") == []


@given(st.lists(st.integers(1, 10**6), max_size=30))
def test_tiles_have_their_areas_and_do_not_overlap(sizes):
    sizes.sort(reverse=True)
    tiles = treemap.compute_layout(sizes, 160, 90)
    areas = [tile.width * tile.height for tile in tiles]
    assert areas == pytest.approx([160 * 90 * part / sum(sizes) for part in sizes])
    assert all(tile.x + tile.width < 160.001 and tile.y + tile.height < 90.001 for tile in tiles)
    for a, b in itertools.combinations(tiles, 2):
        assert min(a.x + a.width - b.x, b.x + b.width - a.x, a.y + a.height - b.y, b.y + b.height - a.y) < 0.001
