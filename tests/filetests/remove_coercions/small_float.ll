; A `float` holds every 16-bit integer, but not every word.
; OPTIONS: target="js"

define void @f(i32 %p, i32 %n) {
  %halfword = heap_load i16 i32 %p
  %exact = sitofp i32 %halfword to float
  %rounded = sitofp i32 %n to float
  heap_store f32 float %exact, i32 %p
  heap_store f32 float %rounded, i32 %p
  ret void
}

; CHECK: %exact = sitofp no_rounding i32 %halfword to float
; CHECK-NEXT: %rounded = sitofp i32 %n to float
