; A later pass lowers memcpy.
; UNCHANGED

define void @f(ptr %a, ptr %b) {
  call void @llvm.memcpy.p0.p0.i32(ptr %a, ptr %b, i32 8, i1 false)
  ret void
}
