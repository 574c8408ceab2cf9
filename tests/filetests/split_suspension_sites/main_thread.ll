; A function without a frame identifier is never resumed.
; UNCHANGED

define i32 @wait() {
  ret i32 0
}

define i32 @f() {
  %result = call_direct i32 @wait()
  ret i32 1
}

field @wait may_suspend = true
