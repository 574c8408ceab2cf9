"""Keep `volatile` and alias information when one memory access is replaced by others."""

from ll2js.ir.flags import Flag
from ll2js.ir.metadata import InstMetadata
from ll2js.ir.values import Inst


def copy_access_properties(source: Inst, access: Inst) -> Inst:
    """Give the new `access`, which covers all or part of `source`, its `volatile` and TBAA tag. Returns `access`."""
    if Flag.VOLATILE in source.flags:
        access.flags = (*access.flags, Flag.VOLATILE)
    if source.metadata and source.metadata.tbaa:
        access.metadata = InstMetadata(tbaa=source.metadata.tbaa)
    return access
