"""The flags of an instruction. Each member's value is its keyword in IR text."""

import enum


class Flag(enum.Enum):
    NUW = "nuw"
    NSW = "nsw"
    NUSW = "nusw"
    EXACT = "exact"
    DISJOINT = "disjoint"
    NNEG = "nneg"
    SAMESIGN = "samesign"
    INBOUNDS = "inbounds"

    FAST = "fast"
    NNAN = "nnan"
    NINF = "ninf"
    NSZ = "nsz"
    ARCP = "arcp"
    CONTRACT = "contract"
    AFN = "afn"
    REASSOC = "reassoc"

    VOLATILE = "volatile"
    ATOMIC = "atomic"
    WEAK = "weak"
    INALLOCA = "inalloca"
    SWIFTERROR = "swifterror"
    CLEANUP = "cleanup"

    UNORDERED = "unordered"
    MONOTONIC = "monotonic"
    ACQUIRE = "acquire"
    RELEASE = "release"
    ACQ_REL = "acq_rel"
    SEQ_CST = "seq_cst"

    TAIL = "tail"
    MUSTTAIL = "musttail"
    NOTAIL = "notail"

    # The rest are set by passes, and do not exist in LLVM.
    INVOKED = "invoked"
    """The call was an `invoke`."""
    MAY_BE_MISALIGNED = "may_be_misaligned"
    """The access checks its address at run time."""
    LIKELY_MISALIGNED = "likely_misaligned"
    """The access claims less than its natural alignment, so a check would often fail."""
    LIKELY_DOUBLE_ALIGNED = "likely_double_aligned"
    """The access of an i64 claims the alignment of a double, which is not proven."""
    BIG_ENDIAN = "big_endian"
    """The access reverses its bytes. It goes through the `DataView`, so it also has `MAY_BE_MISALIGNED`."""
    NO_OVERFLOW = "no_overflow"
    """The exact result is proven to be a signed word, and not -0. `nsw` only claims that."""
    NO_WRAP_INTO_HEAP = "no_wrap_into_heap"
    """If the sum overflows, it is not an address in the heap, whether it wraps or not."""
    EXACT_PRODUCT = "exact_product"
    """A double holds the product exactly, and it is unlikely to overflow a word."""
    NO_ROUNDING = "no_rounding"
    """The integer that is converted to a `float` is proven to be one exactly."""
    UNWRAPPED = "unwrapped"
    """The exact result is not reduced to a word, because every user does that itself."""
    CONDITION_ONLY = "condition_only"
    """Only the truth of the result is used, so it may be a JavaScript boolean."""
    LEFT_NON_NEGATIVE = "left_non_negative"
    RIGHT_NON_NEGATIVE = "right_non_negative"
    ELEMENT_INDEX = "element_index"
    """The result indexes a view. The left operand of such a sum may be a key from `checked_index`, so it must be
    emitted as an addition."""
    FRAME_POINTER = "frame_pointer"
    """The subtraction allocates the function's frame, so its result is a multiple of `abi.STACK_ALIGNMENT`."""
    SWITCH_SEARCH = "switch_search"
    """The terminator is one step of the binary search that a `switch` was lowered to."""
    SUSPENSION_SITE = "suspension_site"
    """The function can be resumed after the call, in the block that follows it."""

    __hash__ = object.__hash__


Flags = tuple[Flag, ...]
"""In source order, since `cmpxchg` has two orderings."""

ORDERINGS = frozenset((Flag.UNORDERED, Flag.MONOTONIC, Flag.ACQUIRE, Flag.RELEASE, Flag.ACQ_REL, Flag.SEQ_CST))
CALL_PREFIXES = frozenset((Flag.TAIL, Flag.MUSTTAIL, Flag.NOTAIL))
WRAP_FLAGS = frozenset((Flag.NUW, Flag.NSW, Flag.NUSW, Flag.INBOUNDS, Flag.EXACT, Flag.DISJOINT))
"""The claims about an integer operation's operands. They hold only while those operands are unchanged."""
