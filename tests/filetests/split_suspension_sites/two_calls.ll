; The first call gets a resume block. The second is followed only by the return of its result.

define i32 @wait() {
  ret i32 0
}

define i32 @f() {
  %first = call_direct i32 @wait()
  heap_store i32 i32 %first, i32 4096
  %second = call_direct i32 @wait()
  ret i32 %second
}

field @wait may_suspend = true
field @f frame_identifier = 1

; CHECK: call_direct suspension_site i32 @wait()
; CHECK-NEXT: br label %resumed
; CHECK: call_direct i32 @wait()
; CHECK-NEXT: ret i32
