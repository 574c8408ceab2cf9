; Unreachable blocks and unused values are removed.

define void @f(i32 %a) {
entry:
  %unused = add i32 %a, 1
  br label %exit
dead:
  br label %exit
exit:
  ret void
}

; CHECK: entry:
; CHECK-NEXT: br label %exit
; CHECK-NEXT: exit:
