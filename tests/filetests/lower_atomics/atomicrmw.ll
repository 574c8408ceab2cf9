; A read-modify-write returns the old value.

define i32 @f(ptr %p, i32 %n) {
  %old = atomicrmw add ptr %p, i32 %n seq_cst, align 4
  fence seq_cst
  ret i32 %old
}

; CHECK: [[OLD:%[a-z0-9]+]] = load i32, ptr %p
; CHECK-NEXT: [[NEW:%[a-z0-9]+]] = add i32 [[OLD]], %n
; CHECK-NEXT: store i32 [[NEW]], ptr %p
; CHECK-NEXT: ret i32 [[OLD]]
