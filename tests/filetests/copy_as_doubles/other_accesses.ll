; The value is used again, the source changes before the store, or the copy is aligned only for words.
; OPTIONS: target="js"
; UNCHANGED

define i64 @f(ptr %p, ptr %q) {
  %used = load may_be_misaligned likely_misaligned i64, ptr %p, align 1
  store may_be_misaligned likely_misaligned i64 %used, ptr %q, align 1
  %stale = load may_be_misaligned likely_misaligned i64, ptr %p, align 1
  store i8 0, ptr %p, align 1
  store may_be_misaligned likely_misaligned i64 %stale, ptr %q, align 1
  %aligned = load i64, ptr %p, align 4
  store i64 %aligned, ptr %q, align 4
  ret i64 %used
}
