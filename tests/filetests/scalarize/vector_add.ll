; Each lane becomes a parameter and an instruction.

define i32 @f(<2 x i32> %a, <2 x i32> %b) {
  %s = add <2 x i32> %a, %b
  %r = extractelement <2 x i32> %s, i32 1
  ret i32 %r
}

; CHECK: @f(i32 %a.0, i32 %a.1, i32 %b.0, i32 %b.1)
; CHECK: add i32 %a.1, %b.1
; CHECK-NEXT: ret i32
