; A large switch becomes a binary search.

define i32 @f(i32 %x) {
entry:
  switch i32 %x, label %default [
;% for i in range(16)
  i32 ${i}, label %case${i}
;% endfor
  ]
;% for i in range(16)
case${i}:
  ret i32 ${i}
;% endfor
default:
  ret i32 -1
}

; CHECK: slt i32 %x, 8
; CHECK-NEXT: br switch_search
; CHECK: switch switch_search
; CHECK: switch switch_search
