; Checks precede accesses and divisions.
; OPTIONS: checked=true

define void @f(ptr %p, i32 %n) {
  %q = udiv i32 1, %n
  store i32 %q, ptr %p
  ret void
}

; CHECK: call void @__ll2js_check_divisor(
; CHECK-NEXT: udiv
; CHECK: call void @__ll2js_check_access(ptr %p,
; CHECK-NEXT: store
