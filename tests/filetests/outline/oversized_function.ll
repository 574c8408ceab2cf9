; Regions of an oversized function become functions.

define void @f(i32 %p) {
;% for block in range(4)
test${block}:
  br i32 %p, label %body${block}, label %test${block + 1}
body${block}:
;% for i in range(400)
  heap_store may_be_misaligned i32 i32 ${i}, i32 %p
;% endfor
  br label %test${block + 1}
;% endfor
test4:
  ret void
}

; CHECK: call_direct {{.*}} @f.part{{[0-9]+}}(
; CHECK: define internal {{.*}} @f.part1(
; CHECK: field @f outlined_functions = [@f.part1
