; Two negative addends can wrap to a heap address, and a product of two words can exceed 2^53.
; UNCHANGED
; OPTIONS: target="js"

define i32 @f(i32 %x, i32 %y) {
  %sum = add nsw i32 %x, %y
  %product = mul nsw i32 %x, %y
  %less = ult i32 %sum, %product
  ret i32 %less
}
