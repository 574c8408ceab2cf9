; A direct call does not take its callee's address.

define void @f() {
  call void @f()
  ret void
}

; CHECK: call void @f()
; CHECK-NOT: table 0
