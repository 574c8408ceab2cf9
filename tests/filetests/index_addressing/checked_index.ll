; An unproven base is checked once, and its index stays valid across a call that may grow the heap.
; OPTIONS: target="js"

declare void @grow()

define void @f(i32 %p) {
  %x = heap_load may_be_misaligned i32 i32 %p
  call_direct void @grow()
  %field = add i32 %p, 8
  heap_store may_be_misaligned i32 i32 %x, i32 %field
  ret void
}

; CHECK: [[BASE:%[a-z0-9.]+]] = checked_index i32 i32 %p
; CHECK-NEXT: %x = element_load i32 i32 [[BASE]]
; CHECK-NEXT: call_direct void @grow()
; CHECK-NEXT: [[INDEX:%[a-z0-9.]+]] = add no_overflow element_index i32 [[BASE]], 2
; CHECK-NEXT: element_store i32 i32 %x, i32 [[INDEX]]
