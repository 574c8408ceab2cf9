; Variable arguments are stored in a buffer.

declare void @print(ptr, ...)

define void @f(ptr %s, i32 %n) {
  call void (ptr, ...) @print(ptr %s, i32 %n)
  ret void
}

; CHECK: alloca
; CHECK: store {{.*}}, ptr 1032
; CHECK: @print(ptr %s)
