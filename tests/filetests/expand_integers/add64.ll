; A 64-bit addition propagates a carry, and returns its high word in memory.

define i64 @f(i64 %a, i64 %b) {
  %r = add i64 %a, %b
  ret i64 %r
}

; CHECK: define i32 @f(i32 {{[^,]*}}, i32 {{[^,]*}}, i32 {{[^,]*}}, i32 {{[^,]*}})
; CHECK: [[LOW:%[a-z0-9]+]] = add i32 %a, %b
; CHECK: add i32 %a.{{[0-9]+}}, %b.
; CHECK: heap_store i32 i32 {{.*}}, i32 1600
; CHECK-NEXT: ret i32 [[LOW]]
