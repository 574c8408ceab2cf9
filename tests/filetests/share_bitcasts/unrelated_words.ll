; The first two words are of different doubles, and the call could overwrite the slot between the last two.
; UNCHANGED

declare void @g()

define void @f(double %x, double %y) {
  %a = to_bits 0 double %x to i32
  %b = to_bits 1 double %y to i32
  %c = to_bits 0 double %x to i32
  call_direct void @g()
  %d = to_bits 1 double %x to i32
  ret void
}
