; The callee writes to its own copy.

define void @f(ptr byval([4 x i32]) %s) {
  store i32 1, ptr %s
  ret void
}

; CHECK: @f(ptr %s)
; CHECK: [[COPY:%[a-z0-9]+]] = alloca [4 x i32]
; CHECK: @llvm.memcpy{{.*}} [[COPY]], ptr align 4 %s, i32 16
; CHECK: store i32 1, ptr [[COPY]]
