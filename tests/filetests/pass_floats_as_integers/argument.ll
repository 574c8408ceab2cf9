; The bits of a loaded NaN reach the callee's store.

define void @put(double %x, ptr %q) {
  store double %x, ptr %q
  ret void
}

define void @f(ptr %p) {
  %x = load double, ptr %p
  call void @put(double %x, ptr %p)
  ret void
}

; CHECK: define void @put(
; CHECK: store i64 {{.*}}, ptr %q
; CHECK: define void @f(
; CHECK: load i64, ptr %p
