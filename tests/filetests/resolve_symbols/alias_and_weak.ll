; An alias becomes its target, and an undefined weak symbol becomes null.

@alias = alias void (), ptr @f
declare extern_weak void @weak()

define void @f() {
  ret void
}

define ptr @g() {
  call void @alias()
  ret ptr @weak
}

; CHECK: call void @f()
; CHECK-NEXT: ret ptr null
