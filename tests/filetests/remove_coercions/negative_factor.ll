; A product with a negative factor may be -0, so it fits a word and still needs a coercion.
; OPTIONS: target="js"

define i32 @f(i32 %p) {
  %x = heap_load i8 i32 %p
  %product = mul i32 %x, %x
  ret i32 %product
}

; CHECK: %product = mul exact_product i32 %x, %x
