; The limit is converted before the loop, and the cursor inside it.
; OPTIONS: target="js"

define void @f(i32 %start, i32 %end) {
entry:
  br label %loop
loop:
  %p = phi i32 [%start, %entry], [%next, %loop]
  %next = add i32 %p, 4
  %less = ult i32 %next, %end
  br i32 %less, label %loop, label %exit
exit:
  ret void
}

; CHECK: entry:
; CHECK-NEXT: [[LIMIT:%[a-z0-9.]+]] = uitofp i32 %end to double
; CHECK: loop:
; CHECK: [[CURSOR:%[a-z0-9.]+]] = uitofp i32 %next to double
; CHECK-NEXT: %less = flt double [[CURSOR]], [[LIMIT]]
