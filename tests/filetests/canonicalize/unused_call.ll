; A call stays even if its result is unused.
; UNCHANGED

define void @f() {
  %unused = call_direct i32 @g()
  ret void
}

declare i32 @g()
