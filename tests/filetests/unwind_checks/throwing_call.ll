; Only the call that can throw is followed by a check.

define void @throw() {
  ret void
}

define void @plain() {
  ret void
}

define void @f() {
  call void @throw()
  call void @plain()
  call void @plain()
  ret void
}

field @throw unwind_kind = 1

; CHECK: call void @throw()
; CHECK-NEXT: load i32, ptr 1028
; CHECK: call void @plain()
; CHECK-NEXT: call void @plain()
