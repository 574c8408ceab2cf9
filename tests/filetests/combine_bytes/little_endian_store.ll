; OPTIONS: target="js"

define void @f(i32 %p, i32 %x) {
  heap_store u8 i32 %x, i32 %p
;% for i in range(1, 4)
  %address${i} = add i32 %p, ${i}
  %byte${i} = ashr i32 %x, ${8 * i}
  heap_store u8 i32 %byte${i}, i32 %address${i}
;% endfor
  ret void
}

; CHECK-NOT: heap_store u8
; CHECK: heap_store may_be_misaligned likely_misaligned i32 i32 %x, i32 %p
; CHECK-NEXT: ret void
