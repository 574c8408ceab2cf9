; A program's own function named setjmp is an ordinary function.
; UNCHANGED

define i32 @setjmp(ptr %p) {
  ret i32 0
}

define i32 @f(ptr %p) {
  %r = call i32 @setjmp(ptr %p)
  ret i32 %r
}
