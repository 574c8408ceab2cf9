; The distance is 4 on one edge and 8 on the other.
; UNCHANGED

define i32 @f(i32 %a, i32 %b) {
entry:
  %a4 = add i32 %a, 4
  br i32 %a, label %other, label %join
other:
  %b8 = add i32 %b, 8
  br label %join
join:
  %pc = phi i32 [%a, %entry], [%b, %other]
  %next = phi i32 [%a4, %entry], [%b8, %other]
  %result = xor i32 %pc, %next
  ret i32 %result
}
