; The check gets the operands and the result.

declare void @__ll2js_check_double(i32, double, double, double, double)

define double @f(double %a, double %b) {
  %q = fdiv double %a, %b
  ret double %q
}

; CHECK: %q = fdiv
; CHECK-NEXT: call void @__ll2js_check_double(i32 3, double %a, double %b, double %q,
