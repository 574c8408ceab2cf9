; A function without allocas has no frame.
; UNCHANGED

define void @f() {
  call void @f()
  ret void
}
