; A byte store does not demand the bits that the mask clears.

define void @f(i32 %x, i32 %p) {
  %m = and i32 %x, 255, possibly_set_bits u0xFF
  heap_store u8 i32 %m, i32 %p
  ret void
}

; CHECK-NOT: and i32
; CHECK: heap_store u8 i32 %x, i32 %p
