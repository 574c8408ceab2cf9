; Without the scheduler, a thread-local variable is an ordinary one.
; UNCHANGED

@number = thread_local global i32 7

define i32 @f() {
  %value = load i32, ptr @number
  ret i32 %value
}
