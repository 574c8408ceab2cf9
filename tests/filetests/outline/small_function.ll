; A call would only slow a small function.
; UNCHANGED

define void @f(i32 %p) {
entry:
  br i32 %p, label %body, label %exit
body:
  heap_store i32 i32 0, i32 %p
  br label %exit
exit:
  ret void
}
