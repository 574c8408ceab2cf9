; The stack pointer becomes a variable, which a call within the module leaves there.
; OPTIONS: target="js"

define void @f() {
  %top = heap_load i32 i32 1024
  call_direct void @f()
  heap_store i32 i32 %top, i32 1024
  ret void
}

; CHECK: %top = slot_load i32 i32 1024
; CHECK-NEXT: call_direct void @f()
; CHECK-NEXT: slot_store i32 i32 %top, i32 1024
