; A long function with few live values keeps them in variables.
; UNCHANGED

define void @f(ptr %p) {
;% for i in range(510)
  %x${i} = load i32, ptr %p
  store i32 %x${i}, ptr %p
;% endfor
  ret void
}
