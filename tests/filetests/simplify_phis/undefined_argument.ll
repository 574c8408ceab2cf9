; Beside undef, an instruction need not dominate the phi.
; UNCHANGED

define i32 @f(i32 %c) {
entry:
  br i32 %c, label %a, label %b
a:
  %x = add i32 %c, 1
  br label %b
b:
  %p = phi i32 [undef, %entry], [%x, %a]
  ret i32 %p
}
