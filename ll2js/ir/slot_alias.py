"""A second name, with a type of its own, for a slot of a class."""

from types import MemberDescriptorType
from typing import TYPE_CHECKING


class SlotAlias[T]:
    """It replaces itself by the descriptor of the slot `slot_name`, so it costs neither memory nor a call."""

    def __init__(self, slot_name: str) -> None:
        self._slot_name = slot_name

    def __set_name__(self, owner: type, name: str) -> None:
        # attrs creates the class twice, and only the second has slots.
        if isinstance(slot := vars(owner).get(self._slot_name), MemberDescriptorType):
            setattr(owner, name, slot)

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: type) -> T: ...
        def __set__(self, instance: object, value: T) -> None: ...
