; No function tests the unwinding flag, so only the stack pointer is copied.
; OPTIONS: target="js"

declare void @import()

define void @f() {
  call_direct void @import()
  ret void
}

; CHECK: heap_store i32 i32 {{.*}}, i32 1024
; CHECK-NEXT: call_direct void @import()
; CHECK: slot_store i32 i32 {{.*}}, i32 1024
; CHECK-NEXT: ret void
