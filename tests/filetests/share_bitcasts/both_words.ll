; One store serves both words.

define i32 @f(double %x) {
  %low = to_bits 0 double %x to i32
  %high = to_bits 1 double %x to i32
  %result = xor i32 %low, %high
  ret i32 %result
}

; CHECK: heap_store f64 double %x, i32 34360
; CHECK-NEXT: %low = heap_load i32 i32 34360
; CHECK-NEXT: %high = heap_load i32 i32 34364
