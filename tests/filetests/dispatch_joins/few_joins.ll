; Joins within the nesting limit need no dispatch block.
; UNCHANGED

define void @f(i32 %x) {
entry:
  switch i32 %x, label %case0 [
;% for i in range(3)
  i32 ${i}, label %case${i}
;% endfor
  ]
;% for i in range(3)
case${i}:
  br label %case${i + 1}
;% endfor
case3:
  ret void
}
