; An import finds the stack pointer and the unwinding flag in memory, and may change both.
; OPTIONS: target="js"

declare void @import()

define void @f() {
  call_direct void @import()
  ret void
}

field has_unwind_checks = true

; CHECK: [[TOP:%[a-z0-9]+]] = slot_load i32 i32 1024
; CHECK-NEXT: heap_store i32 i32 [[TOP]], i32 1024
; CHECK-NEXT: [[FLAG:%[a-z0-9]+]] = slot_load i32 i32 1028
; CHECK-NEXT: heap_store i32 i32 [[FLAG]], i32 1028
; CHECK-NEXT: call_direct void @import()
; CHECK-NEXT: [[NEW_TOP:%[a-z0-9]+]] = heap_load i32 i32 1024
; CHECK-NEXT: slot_store i32 i32 [[NEW_TOP]], i32 1024
; CHECK-NEXT: [[NEW_FLAG:%[a-z0-9]+]] = heap_load i32 i32 1028
; CHECK-NEXT: slot_store i32 i32 [[NEW_FLAG]], i32 1028
