; A constant branch is folded, and the remaining blocks are merged.

define i32 @f(i32 %x) {
entry:
  br i32 1, label %a, label %b
a:
  br label %c
b:
  ret i32 0
c:
  ret i32 %x
}

; CHECK: entry:
; CHECK-NEXT: ret i32 %x
; CHECK-NEXT: }
