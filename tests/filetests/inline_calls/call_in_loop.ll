; The returns become one phi, and a function with no remaining use is removed.
; OPTIONS: target="js"

define i32 @clamp(i32 %x) {
  %is_negative = icmp slt i32 %x, 0
  br i1 %is_negative, label %negative, label %other
negative:
  ret i32 0
other:
  ret i32 %x
}

define i32 @sum(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %clamped = call i32 @clamp(i32 %n)
  %next = add i32 %i, %clamped
  %is_done = icmp ugt i32 %next, 100
  br i1 %is_done, label %exit, label %loop
exit:
  ret i32 %next
}

; CHECK-NOT: @clamp
; CHECK: icmp slt i32 %n, 0
; CHECK: [[RESULT:%[a-z0-9.]+]] = phi i32
; CHECK-NEXT: %next = add i32 %i, [[RESULT]]
