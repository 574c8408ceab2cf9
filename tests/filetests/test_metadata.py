import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ll2js.ir.metadata import InstMetadata
from ll2js.ir.values import Location
from ll2js.parse import parse_module
from ll2js.parse.metadata import MetadataReader
from tests.filetests.round_trip import assert_round_trips

MODULE = """
define void @f(ptr %p, i1 %c) {
  %a = load i32, ptr %p, !tbaa !4
  store i32 %a, ptr %p, !tbaa !4
  %b = load i8, ptr %p, !range !{i8 -2, i8 3, i8 10, i8 20}
  call void @f(ptr %p, i1 %c), !prof !{!"branch_weights", i32 7}
  br i1 %c, label %exit, label %exit, !prof !5
exit:
  ret void
}
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!3 = !{!"pair, (of) ints", !1, i64 0, !1, i64 4}
!4 = !{!3, !1, i64 4}
!5 = !{!"branch_weights", !"expected", i32 -1, i32 1}
"""


def test_attachments_are_parsed_and_shared():
    module = parse_module(MODULE, "t.ll")
    load, store, ranged_load, call, branch, _ = module.globals["f"].iterate_instructions()
    assert load.metadata is store.metadata
    tag = load.metadata.tbaa
    assert (tag.base_type.name, tag.access_type.name, tag.offset) == ("pair, (of) ints", "int", 4)
    assert tag.base_type.members == ((tag.access_type, 0), (tag.access_type, 4))
    assert ranged_load.metadata.value_ranges == ((254, 3), (10, 20))
    assert branch.metadata.branch_weights == (0xFFFFFFFF, 1)
    assert call.metadata.branch_weights == ()
    assert_round_trips(module)


def read_node(text):
    reader = MetadataReader({"!0": text, "!1": '!DIFile(directory: "/src", filename: "line: 9.c")'})
    return reader.get_inst_metadata((("tbaa", "!0"), ("range", "!0"), ("prof", "!0"))), reader.find_location("!0")


def test_fields_are_read_by_name_and_not_inside_strings_or_inline_nodes():
    _, location = read_node('distinct !DISubprogram(name: " line: 1", type: !DIType(line: 2), file: !1, line: 3)')
    assert location == Location("/src/line: 9.c", 3)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "!{",
        "!{})",
        "!{i32 1}",
        "!{i32 1, i32 1}",
        "!{i32 1, ptr @f}",
        "!{i99999999999 1, i99999999999 2}",
        '!{!"contains itself", !0, i64 0}',
        '!{!"branch_weights", i32 1, null}',
        "!{!9, !9, i64 0}",
        "!DILocation(line: x, scope: !1)",
        "!DILocation(line: !{}, scope: !1)",
        "!DILocation(line: 1, scope: !0)",
        pytest.param("!{" * 10_000 + "}" * 10_000, id="deep"),
    ],
)
def test_malformed_nodes_are_ignored(text):
    metadata, location = read_node(text)
    assert (metadata.tbaa, metadata.value_ranges, metadata.branch_weights, location) == (None, (), (), None)


@settings(derandomize=True)
@given(st.lists(st.sampled_from([*'!{ !D( } ) , : " ! !0 !1 !"a" line: file: scope: 7 null'.split(), "i32 1"])))
def test_any_token_sequence_is_read_without_an_exception(tokens):
    assert isinstance(read_node("!{" + " ".join(tokens) + "}")[0], InstMetadata)
