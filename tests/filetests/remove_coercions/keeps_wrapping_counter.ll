; A counter that may equal its limit can wrap, whatever `nsw` claims, and is then negative.
; OPTIONS: target="js"

define void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %half = lshr i32 %i, 1
  %next = add nsw i32 %i, 1
  %less = sle i32 %next, %n
  br i32 %less, label %loop, label %exit
exit:
  ret void
}

; CHECK: %half = lshr i32 %i, 1
; CHECK-NOT: no_overflow
; CHECK: ret void
