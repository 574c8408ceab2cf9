; OPTIONS: target="js"
; UNCHANGED

define void @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %i, 1
  %more = slt i32 %next, %n
  br i32 %more, label %loop, label %exit
exit:
  ret void
}
