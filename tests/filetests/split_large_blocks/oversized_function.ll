; A long block of an oversized function becomes a chain.

define void @f(i32 %p) {
;% for i in range(2000)
  heap_store may_be_misaligned i32 i32 ${i}, i32 %p
;% endfor
  ret void
}

; CHECK: heap_store
; CHECK: br label
; CHECK: heap_store
; CHECK: br label
; CHECK: ret void
