; A cursor that moves by whole elements is checked once, before its loop.
; OPTIONS: target="js"

define void @f(i32 %start) {
entry:
  br label %loop
loop:
  %p = phi i32 [%start, %entry], [%next, %loop]
  %x = heap_load may_be_misaligned i32 i32 %p
  %next = add i32 %p, 4
  br i32 %x, label %loop, label %exit
exit:
  ret void
}

; CHECK: entry:
; CHECK-NEXT: [[VIEW:%[a-z0-9.]+]] = checked_view i32 i32 %start
; CHECK: loop:
; CHECK: %x = element_load i32 i32 %{{[a-z0-9.]+}}, view [[VIEW]]
