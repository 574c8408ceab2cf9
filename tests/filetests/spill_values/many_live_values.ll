; Values are kept in the frame if too many are live at once.

define void @f(ptr %p) {
;% for i in range(1100)
  %x${i} = load i32, ptr %p
;% endfor
;% for i in range(1100)
  store i32 %x${i}, ptr %p
;% endfor
  ret void
}

; CHECK: alloca i32
; CHECK: %x0 = load i32, ptr %p
; CHECK-NEXT: store i32 %x0, ptr %v
