; A float that is only moved is carried as an integer.

define void @f(ptr %p, ptr %q) {
  %x = load float, ptr %p
  store float %x, ptr %q
  ret void
}

; CHECK: load i32, ptr %p
; CHECK: store i32 {{.*}}, ptr %q
