; Constructors run in order of priority.

@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 200, ptr @b, ptr null }, { i32, ptr, ptr } { i32 101, ptr @a, ptr null }]
declare void @a()
declare void @b()
declare void @__ll2js_constructors()

; CHECK-NOT: llvm.global_ctors
; CHECK: void @__ll2js_constructors() {
; CHECK: call void @a()
; CHECK-NEXT: call void @b()
