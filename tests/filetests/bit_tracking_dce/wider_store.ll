; A 16-bit store demands bits that the mask clears.
; UNCHANGED

define void @f(i32 %x, i32 %p) {
  %m = and i32 %x, 255, possibly_set_bits u0xFF
  heap_store u16 i32 %m, i32 %p
  ret void
}
