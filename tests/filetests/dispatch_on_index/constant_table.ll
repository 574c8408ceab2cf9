; An entry without a case goes to the default, and a case without an entry is dropped.

@labels = constant [4 x i32] [i32 2, i32 1, i32 7, i32 2]

define i32 @f(i32 %opcode) {
  %address = getelementptr inbounds [4 x i32], ptr @labels, i32 0, i32 %opcode
  %target = load i32, ptr %address
  switch i32 %target, label %default [i32 1, label %a  i32 2, label %b  i32 3, label %c]
a:
  ret i32 1
b:
  ret i32 2
c:
  ret i32 3
default:
  ret i32 0
}

; CHECK: switch i32 %opcode, label %default [
; CHECK-NEXT: i32 0, label %b
; CHECK-NEXT: i32 1, label %a
; CHECK-NEXT: i32 3, label %b
; CHECK-NEXT: ]
