; A small dense switch stays one switch.

define i32 @f(i32 %x) {
entry:
  switch i32 %x, label %default [
;% for i in range(5)
  i32 ${i}, label %case${i}
;% endfor
  ]
;% for i in range(5)
case${i}:
  ret i32 ${i}
;% endfor
default:
  ret i32 -1
}

; CHECK: entry:
; CHECK-NEXT: switch switch_search i32 %x, label %default
; CHECK-NOT: switch
