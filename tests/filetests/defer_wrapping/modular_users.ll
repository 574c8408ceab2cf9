; A shift and a store reduce their operands to words.
; OPTIONS: target="js"

define i32 @f(i32 %a, i32 %b, i32 %q) {
  %product = mul nsw i32 %a, 40
  %sum = add nsw i32 %product, %b
  element_store i32 i32 %sum, i32 %q
  %result = ashr i32 %sum, 8
  ret i32 %result
}

; The second product could pass 2^53, so its operand stays wrapped.
define i32 @large(i32 %a) {
  %first = mul nsw i32 %a, 1000000
  %second = mul nsw i32 %first, 1000000
  %result = and i32 %second, 255
  ret i32 %result
}

; CHECK: %product = mul nsw unwrapped i32
; CHECK-NEXT: %sum = add nsw unwrapped i32
; CHECK: %first = mul nsw i32
