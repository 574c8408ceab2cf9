; Only the address that is not proven aligned is tested, without its offset.
; OPTIONS: target="js"

define void @f(ptr %p, ptr %q) {
  %field = getelementptr i8, ptr %p, i32 16
  %x = load may_be_misaligned likely_double_aligned i64, ptr %field, align 1
  store i64 %x, ptr %q, align 8
  ret void
}

; CHECK: ptrtoint ptr %p to i64
; CHECK-NEXT: [[ADDRESS:%[a-z0-9.]+]] = trunc
; CHECK-NEXT: and i32 [[ADDRESS]], 7
; CHECK-DAG: [[NUMBER:%[a-z0-9.]+]] = load double, ptr %field, align 8
; CHECK-DAG: store double [[NUMBER]], ptr %q, align 8
; CHECK-DAG: heap_copy(ptr %q, ptr %field, i32 8)
