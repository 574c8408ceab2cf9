; A function that JavaScript cannot call keeps its types.
; UNCHANGED

define i8 @f(ptr %p) {
  %r = call i8 @f(ptr %p)
  ret i8 %r
}
