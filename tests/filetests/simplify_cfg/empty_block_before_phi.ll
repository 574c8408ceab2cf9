; The empty block distinguishes two edges into the phi.
; UNCHANGED

define i32 @f(i32 %x) {
entry:
  br i32 %x, label %a, label %b
a:
  br label %b
b:
  %p = phi i32 [1, %entry], [2, %a]
  %r = add i32 %p, %x
  ret i32 %r
}
