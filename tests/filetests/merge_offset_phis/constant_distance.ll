; `%next` is 4 more than `%pc` on both edges.

define i32 @f(i32 %a, i32 %b) {
entry:
  %a4 = add i32 %a, 4
  br i32 %a, label %other, label %join
other:
  %b4 = add i32 %b, 4
  %b8 = add i32 %b, 8
  br label %join
join:
  %next = phi i32 [%a4, %entry], [%b8, %other]
  %pc = phi i32 [%b4, %other], [%a, %entry]
  %result = xor i32 %pc, %next
  ret i32 %result
}

; CHECK: join:
; CHECK-NEXT: %pc = phi
; CHECK-NEXT: [[NEXT:%[a-z0-9.]+]] = add i32 %pc, 4
; CHECK-NEXT: %result = xor i32 %pc, [[NEXT]]
