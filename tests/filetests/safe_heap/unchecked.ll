; Without the option there are no checks.
; UNCHANGED

define void @f(ptr %p) {
  store i32 0, ptr %p
  ret void
}
