; No checks are emitted if no function can unwind.
; UNCHANGED

declare void @g()

define void @f() {
  call void @g()
  call void @g()
  ret void
}
