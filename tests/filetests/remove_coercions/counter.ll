; A counter that stays below a signed limit cannot overflow, and is not negative.
; OPTIONS: target="js"

define void @f(i32 %n, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %below = ult i32 %i, %m
  %half = lshr i32 %i, 1
  %next = add i32 %i, 1
  %less = slt i32 %next, %n
  br i32 %less, label %loop, label %exit
exit:
  ret void
}

; CHECK: %below = ult left_non_negative i32 %i, %m
; CHECK: %half = ashr i32 %i, 1
; CHECK: %next = add no_overflow i32 %i, 1
