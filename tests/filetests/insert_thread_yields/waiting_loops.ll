; A loop that only reads yields at once. One that also works, or reads in a callee, polls every few iterations.

define void @__ll2js_yield_thread() {
  ret void
}

define void @__ll2js_poll_threads() {
  ret void
}

define void @spin(ptr %flag) {
  br label %loop
loop:
  %value = load atomic i32, ptr %flag acquire, align 4
  %is_clear = icmp eq i32 %value, 0
  br i1 %is_clear, label %loop, label %exit
exit:
  ret void
}

define i1 @is_clear(ptr %flag) {
  %value = load volatile i32, ptr %flag
  %is_clear = icmp eq i32 %value, 0
  ret i1 %is_clear
}

define void @ask(ptr %flag) {
  br label %loop
loop:
  %is_clear = call i1 @is_clear(ptr %flag)
  br i1 %is_clear, label %loop, label %exit
exit:
  ret void
}

define void @spin_with_fence(ptr %flag) {
  br label %loop
loop:
  fence seq_cst
  %is_set = load i1, ptr %flag
  br i1 %is_set, label %exit, label %loop
exit:
  ret void
}

; CHECK: @spin(
; CHECK: call void @__ll2js_yield_thread()
; CHECK: @ask(
; CHECK: phi i32 [ 32,
; CHECK: call void @__ll2js_poll_threads()
; CHECK: @spin_with_fence(
; CHECK: call void @__ll2js_yield_thread()
