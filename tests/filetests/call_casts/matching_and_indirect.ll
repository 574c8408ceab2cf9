; A matching call needs no cast, and an indirect call has no known callee.
; UNCHANGED

define void @f(ptr %p) {
  call void @f(ptr %p)
  call void %p(i32 1)
  ret void
}
