; A scaled index is used unscaled, unless its shift may lose bits.
; OPTIONS: target="js"

define void @f(i32 %p, i32 %i) {
  %exact_offset = shl no_overflow i32 %i, 2
  %exact = add no_overflow i32 %p, %exact_offset
  %x = heap_load i32 i32 %exact
  %wrapping_offset = shl i32 %x, 2
  %wrapping = add no_overflow i32 %p, %wrapping_offset
  heap_store i32 i32 0, i32 %wrapping
  ret void
}

; CHECK: [[BASE:%[a-z0-9.]+]] = ashr element_index i32 %p, 2
; CHECK-NEXT: [[EXACT:%[a-z0-9.]+]] = add no_overflow element_index i32 [[BASE]], %i
; CHECK-NEXT: %x = element_load i32 i32 [[EXACT]]
; CHECK: [[WRAPPING:%[a-z0-9.]+]] = ashr element_index i32 %wrapping, 2
; CHECK-NEXT: element_store i32 i32 0, i32 [[WRAPPING]]
