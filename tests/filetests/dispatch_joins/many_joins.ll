; Too many sibling joins are reached through a dispatch block.

define void @f(i32 %x) {
entry:
  switch i32 %x, label %case0 [
;% for i in range(130)
  i32 ${i}, label %case${i}
;% endfor
  ]
;% for i in range(130)
case${i}:
  br label %case${i + 1}
;% endfor
case130:
  ret void
}

; CHECK: phi i32
; CHECK-NEXT: switch i32
