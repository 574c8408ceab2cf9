; A NaN is copied as bytes.
; OPTIONS: target="js"

define void @f(ptr %p, ptr %q) {
  %x = load may_be_misaligned likely_misaligned i64, ptr %p, align 1
  store may_be_misaligned likely_misaligned i64 %x, ptr %q, align 1
  ret void
}

; CHECK: [[NUMBER:%[a-z0-9.]+]] = load may_be_misaligned likely_misaligned double, ptr %p
; CHECK-NEXT: fcmp oeq double [[NUMBER]], [[NUMBER]]
; CHECK-DAG: store may_be_misaligned likely_misaligned double [[NUMBER]], ptr %q
; CHECK-DAG: heap_copy(ptr %q, ptr %p, i32 8)
