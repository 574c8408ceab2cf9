; A power of two is a shift, and any other divisor needs a call.

define i64 @f(i64 %a, i64 %b) {
  %q = udiv i64 %a, 8
  %r = srem i64 %q, %b
  ret i64 %r
}

; CHECK: lshr i64 %a, 3
; CHECK-NEXT: call i64 @__ll2js_srem64(
