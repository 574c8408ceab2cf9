; A short memmove loads before it stores, and a variable length needs a call.

define void @f(ptr %a, ptr %b, i32 %n) {
  call void @llvm.memmove.p0.p0.i32(ptr align 4 %a, ptr align 4 %b, i32 8, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr %a, ptr %b, i32 %n, i1 false)
  ret void
}

; CHECK: load i64, ptr %b
; CHECK-NEXT: store i64 {{.*}}, ptr %a
; CHECK-NEXT: call void @__ll2js_memcpy(ptr %a, ptr %b, i32 %n)
