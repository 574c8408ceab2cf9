; A phi that only ever holds zero is folded into its user.

define i32 @f(i32 %c) {
entry:
  br label %loop
loop:
  %p = phi i32 [0, %entry], [%p, %loop]
  br i32 %c, label %loop, label %exit
exit:
  %r = or i32 %c, %p
  ret i32 %r
}

; CHECK-NOT: phi
; CHECK: ret i32 %c
