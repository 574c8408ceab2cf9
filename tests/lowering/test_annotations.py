"""Flags and metadata reach word form wherever they are still true."""

from ll2js.ir.flags import Flag
from ll2js.ir.metadata import InstMetadata, TbaaTag, TbaaType
from ll2js.ir.opcodes import Op
from ll2js.legalize.aggregates import scalarize
from ll2js.legalize.integers import expand_integers
from ll2js.options import Options
from ll2js.parse import parse_module

TAG = TbaaTag(TbaaType("int"), TbaaType("int"), 0)


def expand_to_words(body, metadata=None):
    """The word form of `body`, whose first instruction gets `metadata`."""
    text = f'target datalayout = "e-p:32:32"\ndefine void @f(i32 %a, i32 %b, ptr %p, i1 %c) {{\n{body}\nret void\n}}'
    module = parse_module(text, "test.ll")
    function = module.globals["f"]
    function.blocks[0].insts[0].metadata = metadata
    for legalize_pass in (scalarize, expand_integers):
        legalize_pass.run(module, function, Options())
    return list(function.iterate_instructions())


def get_flags(body, op):
    return [set(inst.flags) for inst in expand_to_words(body) if inst.op is op]


def test_unchanged_operations_keep_their_flags():
    assert get_flags("%x = add nuw nsw i32 %a, %b", Op.ADD) == [{Flag.NUW, Flag.NSW}]
    assert get_flags("%x = sdiv exact i32 %a, %b", Op.SDIV) == [{Flag.EXACT}]
    assert get_flags("%x = getelementptr inbounds i32, ptr %p, i32 %a", Op.ADD) == [{Flag.INBOUNDS}]


def test_merged_operations_keep_only_common_flags():
    assert get_flags("%x = add nuw nsw i32 %a, %b\n%y = add nsw i32 %a, %b", Op.ADD) == [{Flag.NSW}]
    assert get_flags("%x = add nsw i32 %a, %b\n%y = add i32 %a, %b", Op.ADD) == [set()]
    assert get_flags("%x = add i32 %a, %b\n%y = add nsw i32 %a, %b", Op.ADD) == [set()]


def test_reassociated_and_resized_operations_lose_their_flags():
    assert get_flags("%x = add i32 %a, 1\n%y = add nsw i32 %x, 2", Op.ADD) == [set(), set()]
    assert get_flags("%x = trunc i32 %a to i8\n%y = add nsw i8 %x, 2", Op.ADD) == [set()]
    assert not any(get_flags("%x = zext i32 %a to i64\n%y = add nuw i64 %x, 2", Op.ADD))


def test_every_part_of_an_access_is_volatile_and_tagged():
    body = "%v = load volatile <2 x i64>, ptr %p, align 8\nstore <2 x i64> %v, ptr null"
    loads = [inst for inst in expand_to_words(body, InstMetadata(tbaa=TAG)) if inst.op is Op.HEAP_LOAD]
    assert [(inst.flags, inst.metadata.tbaa) for inst in loads] == [((Flag.VOLATILE,), TAG)] * 4


def test_a_range_is_kept_only_on_a_whole_load():
    def get_metadata(type):
        insts = expand_to_words(f"%x = load {type}, ptr %p, align 8", InstMetadata(value_ranges=((250, 5),)))
        return [inst.metadata for inst in insts if inst.op is Op.HEAP_LOAD]

    assert get_metadata("i8") == [InstMetadata(value_ranges=((250, 256), (0, 5)))]
    assert get_metadata("i32") == [InstMetadata(value_ranges=((250, 5),))]
    assert get_metadata("i64") == [None, None]


def test_branch_weights_are_kept():
    weights = InstMetadata(branch_weights=(1, 99))
    insts = expand_to_words("br i1 %c, label %x, label %y\nx:\nret void\ny:", weights)
    assert [inst.metadata for inst in insts if inst.op is Op.BR] == [weights]
