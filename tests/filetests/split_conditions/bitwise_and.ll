; Two nonzero integers can have no common bit.
; UNCHANGED

define i32 @f(i32 %a, i32 %b) {
  %c = and i32 %a, %b
  br i32 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}
