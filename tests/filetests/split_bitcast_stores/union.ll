target datalayout = "e-p:32:32-i64:64"

define void @f(ptr %p, i1 %is_float, double %d, i64 %n) {
entry:
  br i1 %is_float, label %float, label %join
float:
  %bits = bitcast double %d to i64
  br label %join
join:
  %value = phi i64 [%bits, %float], [%n, %entry]
  store i64 %value, ptr %p, align 8
  ret void
}

; CHECK: float:
; CHECK: store double %d, ptr %p
; CHECK: join:
; CHECK-NEXT: ret void
; CHECK: store i64 %n, ptr %p
; CHECK-NEXT: br label %join
