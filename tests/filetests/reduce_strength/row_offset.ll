; The product starts at `%start * %n`, and grows by `2 * %n`.

define void @f(i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [%next, %loop], [%start, %entry]
  %row = mul i32 %n, %i
  %x = heap_load i32 i32 %row
  %next = add i32 %i, 2
  br i32 %x, label %loop, label %exit
exit:
  ret void
}

; CHECK: entry:
; CHECK-NEXT: [[FIRST:%[a-z0-9.]+]] = mul i32 %n, %start
; CHECK-NEXT: [[STRIDE:%[a-z0-9.]+]] = shl i32 %n, 1
; CHECK: [[ROW:%[a-z0-9.]+]] = phi i32 [ [[FIRST]], %entry ]
; CHECK-NEXT: %x = heap_load i32 i32 [[ROW]]
; CHECK: = add i32 [[ROW]], [[STRIDE]]
