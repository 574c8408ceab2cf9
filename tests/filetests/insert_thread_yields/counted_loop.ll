; A loop that ends by counting waits for no thread, whatever it reads.
; UNCHANGED

define void @__ll2js_yield_thread() {
  ret void
}

define void @__ll2js_poll_threads() {
  ret void
}

define void @copy(ptr %source, ptr %target, i32 %count) {
entry:
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %value = load volatile i32, ptr %source
  store i32 %value, ptr %target
  %next = add i32 %index, 1
  %has_more = icmp ult i32 %next, %count
  br i1 %has_more, label %loop, label %exit
exit:
  ret void
}
