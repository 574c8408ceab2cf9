; The comparison reaches the result through an `or`, so both must be numbers.
; OPTIONS: target="js"
; UNCHANGED

define i32 @f(i32 %a, i32 %b) {
  %less = slt i32 %a, %b, possibly_set_bits u0x1
  %zero = eq i32 %a, 0, possibly_set_bits u0x1
  %either = or i32 %less, %zero, possibly_set_bits u0x1
  %result = select i32 %less, i32 %either, i32 7
  ret i32 %result
}
