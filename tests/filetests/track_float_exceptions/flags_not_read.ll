; A program that does not read the flags has no checks.
; UNCHANGED

define double @f(double %a, double %b) {
  %q = fdiv double %a, %b
  ret double %q
}
