; The store to the next field changes neither the load nor the overwritten store.
; OPTIONS: target="js"

define i32 @f(i32 %p, i32 %a, i32 %b) {
entry:
  heap_store i32 i32 %a, i32 %p
  %field = add i32 %p, 4
  heap_store i32 i32 %b, i32 %field
  %old = heap_load i32 i32 %p
  %new = add i32 %old, 1
  heap_store i32 i32 %new, i32 %p
  br i32 %a, label %next, label %exit
next:
  %again = heap_load i32 i32 %field
  ret i32 %again
exit:
  ret i32 0
}

; CHECK: entry:
; CHECK-NEXT: %field = add
; CHECK-NEXT: heap_store i32 i32 %b, i32 %field
; CHECK-NEXT: %new = add i32 %a, 1
; CHECK: next:
; CHECK-NEXT: ret i32 %b
