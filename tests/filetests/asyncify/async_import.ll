; The callers of an asynchronous import are numbered, and those of one signature are resumed through a table.
; OPTIONS: async_imports=["wait"]

declare void @wait()

define i32 @inner(i32 %x) {
  call void @wait()
  ret i32 %x
}

define i32 @outer(i32 %x) {
  %result = call i32 @inner(i32 %x)
  ret i32 %result
}

define void @unrelated() {
  ret void
}

; CHECK: call void @wait.suspending()
; CHECK: void @__ll2js_resume(i32 %
; CHECK: call_indirect i32 table 0(
; CHECK: table 0 = i32 (i32) [@inner, @outer]
; CHECK: field @inner may_suspend = true
; CHECK: field @inner frame_identifier = 1
; CHECK: field @outer frame_identifier = 3
; CHECK-NOT: field @unrelated
