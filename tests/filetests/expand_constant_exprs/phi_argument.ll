; The argument of a phi is computed in the predecessor.

@g = global [8 x i8] zeroinitializer

define ptr @f() {
entry:
  br label %next
next:
  %p = phi ptr [getelementptr (i8, ptr @g, i32 4), %entry]
  ret ptr %p
}

; CHECK: [[P:%[a-z0-9]+]] = getelementptr i8, ptr @g, i32 4
; CHECK-NEXT: br label %next
; CHECK: phi ptr [ [[P]], %entry ]
