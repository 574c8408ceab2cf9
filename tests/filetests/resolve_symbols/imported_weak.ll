; A weak symbol that the host supplies is not null.
; UNCHANGED
; OPTIONS: imports=["weak"]

declare extern_weak void @weak()

define ptr @f() {
  ret ptr @weak
}
