; A function within the size limit is not split.
; UNCHANGED

define void @f(i32 %p) {
;% for i in range(100)
  heap_store i32 i32 ${i}, i32 %p
;% endfor
  ret void
}
