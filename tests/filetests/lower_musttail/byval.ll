; A byval copy in the caller's frame would not outlive the return.
; UNCHANGED

define void @f(ptr byval(i32) %p) {
  musttail call void @f(ptr byval(i32) %p)
  ret void
}
