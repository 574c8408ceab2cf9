; The argument of a phi occupies a variable anyway.
; UNCHANGED

define void @f(i32 %start) {
entry:
  br label %loop
loop:
  %p = phi i32 [%start, %entry], [%next, %loop]
  %next = add i32 %p, 4
  heap_store i32 i32 0, i32 %next
  br label %loop
}
