; Empty assembly returns its tied input.

define i32 @f(i32 %x) {
  %y = call i32 asm "", "=r,0"(i32 %x)
  ret i32 %y
}

; CHECK-NOT: asm
; CHECK: ret i32 %x
