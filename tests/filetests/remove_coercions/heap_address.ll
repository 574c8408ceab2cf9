; An access bounds its address, but not before a call, which may never return.
; OPTIONS: target="js"

declare void @g()

define void @f(i32 %p) {
  %early = add i32 %p, 4
  call_direct void @g()
  %late = add i32 %p, 8
  heap_store i32 i32 0, i32 %p
  ret void
}

; CHECK: %early = add no_wrap_into_heap i32 %p, 4
; CHECK: %late = add no_overflow i32 %p, 8
