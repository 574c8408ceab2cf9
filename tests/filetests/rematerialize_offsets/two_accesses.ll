; Each access gets its own addition.

define void @f(i32 %p) {
  %field = add i32 %p, 8
  %x = heap_load i32 i32 %field
  heap_store i32 i32 %x, i32 %field
  ret void
}

; CHECK: %v{{[0-9]+}} = add i32 %p, 8
; CHECK-NEXT: heap_load i32 i32 %v
; CHECK-NEXT: add i32 %p, 8
; CHECK-NEXT: heap_store i32 i32 %x, i32 %v
