; An ordinary call is not assembly.
; UNCHANGED

declare void @nop()

define void @f() {
  call void @nop()
  ret void
}
