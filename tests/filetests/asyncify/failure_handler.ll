; A thread is pinned in a cold function that does not return, so its callers do not become resumable.

declare void @__ll2js_suspend_thread()

define void @panic() cold noreturn {
  call void @__ll2js_suspend_thread()
  unreachable
}

define void @__ll2js_start_thread() {
  call void @panic()
  unreachable
}

; CHECK: @panic(
; CHECK: call void @__ll2js_pin_thread(i32 1)
; CHECK-NOT: frame_identifier
