; The load must see the old value.
; UNCHANGED

define i64 @f(ptr %p, i1 %is_float, double %d, i64 %n) {
entry:
  br i1 %is_float, label %float, label %join
float:
  %bits = bitcast double %d to i64
  br label %join
join:
  %value = phi i64 [%bits, %float], [%n, %entry]
  %old = load i64, ptr %p, align 8
  store i64 %value, ptr %p, align 8
  ret i64 %old
}
