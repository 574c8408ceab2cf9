; A call of a function that is not variadic needs no buffer.
; UNCHANGED

declare void @g(ptr, i32)

define void @f(ptr %s, i32 %n) {
  call void @g(ptr %s, i32 %n)
  ret void
}
