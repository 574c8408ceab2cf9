; In a loop, an index whose shift may lose bits is added to the base's hoisted index, and masked.
; OPTIONS: target="js"

define void @f(i32 %p, i32 %start) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %offset = shl i32 %i, 2
  %address = add i32 %p, %offset
  %next = heap_load i32 i32 %address
  br i32 %next, label %loop, label %exit
exit:
  ret void
}

; CHECK: [[BASE:%[a-z0-9.]+]] = ashr element_index i32 %p, 2
; CHECK: loop:
; CHECK: [[SUM:%[a-z0-9.]+]] = add no_overflow element_index i32 [[BASE]], %i
; CHECK-NEXT: [[INDEX:%[a-z0-9.]+]] = and i32 [[SUM]], 1073741823
; CHECK-NEXT: %next = element_load i32 i32 [[INDEX]]
