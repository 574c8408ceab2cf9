; The result of arithmetic has no payload to preserve.
; UNCHANGED

define void @f(ptr %p) {
  %x = load float, ptr %p
  %y = fadd float %x, %x
  store float %y, ptr %p
  ret void
}
