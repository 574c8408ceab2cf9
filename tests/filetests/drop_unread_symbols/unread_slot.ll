@vtable = constant i32 0

declare void @llvm.lifetime.start.p0(ptr)

define void @f() {
  %closure = alloca { ptr, ptr }
  call void @llvm.lifetime.start.p0(ptr %closure)
  %field = getelementptr i8, ptr %closure, i32 4
  store ptr @vtable, ptr %field
  ret void
}

; CHECK: @f(
; CHECK-NOT: @vtable
