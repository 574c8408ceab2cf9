; A write through sret must reach the caller.
; UNCHANGED

define void @f(ptr sret([4 x i32]) %s) {
  store i32 1, ptr %s
  ret void
}
