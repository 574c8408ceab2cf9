; A key has no accessor for this offset, so the access needs a checked view, and another after the heap may have grown.
; OPTIONS: target="js"

declare void @grow()

define void @f(i32 %p) {
  %field = add i32 %p, 4096
  %x = heap_load may_be_misaligned i32 i32 %field
  call_direct void @grow()
  heap_store may_be_misaligned i32 i32 %x, i32 %field
  ret void
}

; CHECK: [[FIRST:%[a-z0-9.]+]] = checked_view i32 i32 %p
; CHECK: %x = element_load i32 i32 %{{[a-z0-9.]+}}, view [[FIRST]]
; CHECK-NEXT: call_direct void @grow()
; CHECK-NEXT: [[SECOND:%[a-z0-9.]+]] = checked_view i32 i32 %p
; CHECK: element_store i32 i32 %x, i32 %{{[a-z0-9.]+}}, view [[SECOND]]
