; The frame is rounded up to the stack alignment, and checked for overflow.

declare void @g(ptr)

define void @f() {
  %a = alloca [10 x i32]
  call void @g(ptr %a)
  ret void
}

; CHECK: [[TOP:%[a-z0-9]+]] = load i32, ptr 1024
; CHECK: [[FRAME:%[a-z0-9]+]] = sub frame_pointer i32 [[TOP]], 48
; CHECK: store i32 [[FRAME]], ptr 1024
; CHECK-NOT: alloca
; CHECK: call void @g(
; CHECK-NEXT: add i32 [[FRAME]], 48
; CHECK-NEXT: store i32 {{.*}}, ptr 1024
; CHECK: call void @__ll2js_trap(i32 1)
