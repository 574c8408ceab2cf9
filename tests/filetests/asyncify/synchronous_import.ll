; A synchronous import cannot suspend.
; UNCHANGED

declare void @wait()

define i32 @f(i32 %x) {
  call void @wait()
  ret i32 %x
}
