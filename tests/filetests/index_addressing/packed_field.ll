; An access that claims less than its natural alignment would often fail a check, so it stays with the `DataView`.
; OPTIONS: target="js"
; UNCHANGED

define i32 @f(i32 %p) {
  %x = heap_load may_be_misaligned likely_misaligned i32 i32 %p
  ret i32 %x
}
