; A comparison, an index and a result need the wrapped value, and a sum without `nsw` probably overflows.
; OPTIONS: target="js"
; UNCHANGED

define i32 @f(i32 %a, i32 %b) {
  %compared = add nsw i32 %a, %b
  %less = slt i32 %compared, %a
  %index = sub nsw i32 %a, %b
  %byte = element_load u8 i32 %index
  %hash = add i32 %byte, %b
  %mixed = xor i32 %hash, %less
  %result = add nsw i32 %mixed, 1
  ret i32 %result
}
