; JavaScript adds doubles itself.
; UNCHANGED

define double @f(double %a, i128 %unused) {
  %r = fadd double %a, %a
  ret double %r
}
