; An aligned base is shifted once for all of its fields.
; OPTIONS: target="js"

define void @f(i32 %p) {
  %x = heap_load i32 i32 %p
  %field = add i32 %p, 8
  heap_store i32 i32 %x, i32 %field
  ret void
}

; CHECK: [[BASE:%[a-z0-9.]+]] = ashr element_index i32 %p, 2
; CHECK-NEXT: %x = element_load i32 i32 [[BASE]]
; CHECK-NEXT: [[INDEX:%[a-z0-9.]+]] = add no_overflow element_index i32 [[BASE]], 2
; CHECK-NEXT: element_store i32 i32 %x, i32 [[INDEX]]
