; A loop with one entry is reducible.
; UNCHANGED

define void @f(i32 %c) {
entry:
  br label %loop
loop:
  br i32 %c, label %loop, label %exit
exit:
  ret void
}
