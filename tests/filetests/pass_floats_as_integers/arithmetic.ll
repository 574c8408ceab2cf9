; The result of arithmetic has no payload to preserve.
; UNCHANGED

define void @put(double %x, ptr %q) {
  store double %x, ptr %q
  ret void
}

define void @f(ptr %p) {
  %x = load double, ptr %p
  %y = fadd double %x, %x
  call void @put(double %y, ptr %p)
  ret void
}
