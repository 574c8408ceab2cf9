; A double is not split.

define double @f(ptr %p) {
  %x = load double, ptr %p, align 8
  %y = fadd double %x, %x
  ret double %y
}

; CHECK: %x = heap_load f64 i32
; CHECK-NEXT: %y = fadd double %x, %x
