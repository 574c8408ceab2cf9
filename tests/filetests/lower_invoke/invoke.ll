; An invoke becomes a call and a branch.

declare void @g()

define void @f() personality ptr @g {
  invoke void @g() to label %next unwind label %pad
next:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

; CHECK: call invoked void @g()
; CHECK: br i1 {{.*}}, label %pad, label %next
; CHECK-NOT: landingpad
