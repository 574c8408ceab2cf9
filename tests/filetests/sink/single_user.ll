; An instruction moves to the only successor that uses it.

define i32 @f(i32 %x) {
entry:
  %y = add i32 %x, 1
  br i32 %x, label %a, label %b
a:
  ret i32 %y
b:
  ret i32 0
}

; CHECK: entry:
; CHECK-NEXT: br i32 %x
; CHECK-NEXT: a:
; CHECK-NEXT: %y = add
