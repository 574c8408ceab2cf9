; A declared longjmp gets a body that starts to unwind.

declare void @longjmp(ptr, i32)

; CHECK: void @longjmp({{.*}}) {
; CHECK: store i32 2, ptr 1028
; CHECK: field @longjmp unwind_kind = 2
